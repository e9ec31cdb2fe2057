//! The ant on the solved 3×3×3, as tables derived from the geometry.
//!
//! A look-up cannot start until the one before has given its state, so that chain sets the speed.
//! Long paths therefore take four commands a look-up, from a table small enough for the L1 cache.

use std::array;
use std::sync::LazyLock;

use super::{Ant, Command, Error, Heading, Size};

/// A sticker's index times four, plus the heading.
type State = u8;
const STATES: usize = 54 * 4;

/// Bytes of a path that are checked, and then walked, together.
const BLOCK: usize = 32;
/// A shorter path would not repay building [`STRIDES`].
const LONG_PATH: usize = 1 << 16;

static TRANSITIONS: LazyLock<[[State; 3]; STATES]> = LazyLock::new(|| {
    array::from_fn(|state| {
        let ant = Ant::new(Size::STANDARD, state / 4, Heading::ALL[state % 4]);
        Command::ALL.map(|command| state_of(ant.after(command)))
    })
});

/// By four commands, as a number in base 3 whose first digit is the first command.
static STRIDES: LazyLock<Vec<Stride>> = LazyLock::new(|| (0..81).map(Stride::new).collect());

fn state_of(ant: Ant) -> State {
    (ant.sticker() * 4 + ant.heading() as usize) as State
}

fn colour_under(state: State) -> u8 {
    Size::STANDARD.locate(usize::from(state / 4)).0.colour() as u8
}

/// The colours that the ant steps onto. Takes at most a byte of memory for each byte of `path`.
pub fn ant(path: &str) -> Result<String, Error> {
    let mut walker = Walker {
        state: state_of(Ant::start(Size::STANDARD)),
        colours: vec![0; path.len()],
        length: 0,
    };
    let strides = (path.len() >= LONG_PATH).then(|| &STRIDES[..]);
    let mut start = 0;
    while start < path.len() {
        start = match (strides, path.as_bytes()[start..].first_chunk()) {
            (Some(strides), Some(block)) if is_all_commands(block) => {
                walker.stride(strides, block);
                start + BLOCK
            }
            _ => walker.crawl(path, start)?,
        };
    }
    walker.colours.truncate(walker.length);
    walker.colours.shrink_to_fit();
    Ok(String::from_utf8(walker.colours).expect("colours are ASCII"))
}

/// With no early exit, so that it compiles to vector instructions.
fn is_all_commands(block: &[u8; BLOCK]) -> bool {
    (block.iter()).fold(true, |all, &byte| {
        all & ((byte == b'<') | (byte == b'>') | (byte == b'^'))
    })
}

/// `<`, `>` and `^` have none, one and both of bits 1 and 6 set, which gives their [`Command`]s.
fn digits(commands: u32) -> u32 {
    (commands >> 1 & 0x0101_0101) + (commands >> 6 & 0x0101_0101)
}

/// Colours are always written and then kept or not, since a branch on a step is unpredictable.
struct Walker {
    state: State,
    colours: Vec<u8>,
    length: usize,
}

impl Walker {
    fn stride(&mut self, strides: &[Stride], block: &[u8; BLOCK]) {
        let (mut state, mut length) = (usize::from(self.state), 0);
        let colours = &mut self.colours[self.length..][..BLOCK];
        for &commands in block.as_chunks().0 {
            // The product's top byte is the sum of the digits, each times its power of 3.
            let weighted = digits(u32::from_le_bytes(commands)).wrapping_mul(0x1b09_0301);
            let stride = &strides[(weighted >> 24) as usize];
            colours[length..length + 4].copy_from_slice(&stride.colours[state]);
            length += stride.steps;
            state = usize::from(stride.next[state]);
        }
        self.state = state as State;
        self.length += length;
    }

    /// Walks a block at most, and stops early after white space. Returns where it stopped.
    fn crawl(&mut self, path: &str, start: usize) -> Result<usize, Error> {
        let transitions = &*TRANSITIONS;
        let mut end = start;
        for character in path[start..].chars().take(BLOCK) {
            let command = Command::read(path, end, character)?;
            end += character.len_utf8();
            let Some(command) = command else { break };
            self.state = transitions[usize::from(self.state)][command as usize];
            self.colours[self.length] = colour_under(self.state);
            self.length += usize::from(command == Command::Step);
        }
        Ok(end)
    }
}

/// What four commands do from each state. Room for every byte spares the bounds checks.
struct Stride {
    next: [State; 256],
    colours: [[u8; 4]; 256],
    steps: usize,
}

impl Stride {
    fn new(number: usize) -> Self {
        let transitions = &*TRANSITIONS;
        let mut stride = Self {
            next: array::from_fn(|state| state as State),
            colours: [[0; 4]; 256],
            steps: 0,
        };
        for command in [27, 9, 3, 1].map(|power| number / power % 3) {
            for (state, colours) in stride.next[..STATES].iter_mut().zip(&mut stride.colours) {
                *state = transitions[usize::from(*state)][command];
                colours[stride.steps] = colour_under(*state);
            }
            stride.steps += usize::from(command == Command::Step as usize);
        }
        stride
    }
}
