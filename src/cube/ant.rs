//! The ant on the solved 3×3×3, as tables derived from the geometry.
//!
//! A look-up cannot start until the one before has given its state, so that chain sets the speed.
//! Long paths therefore take four commands a look-up, from a table small enough for the L1 cache.

use std::array;
use std::sync::LazyLock;

use super::{Ant, AntCommand, Error, Heading, Size};

/// A sticker's index times four, plus the heading.
type State = u8;
const STATES: usize = 54 * 4;

/// Bytes of a path that are checked, and then walked, together.
const BLOCK: usize = 2048;
/// A shorter path would not repay building [`STRIDES`].
const LONG_PATH: usize = 1 << 16;

static TRANSITIONS: LazyLock<[[State; 3]; STATES]> = LazyLock::new(|| {
    array::from_fn(|state| {
        let ant = Ant::new(Size::STANDARD, state / 4, Heading::ALL[state % 4]);
        AntCommand::ALL.map(|command| state_of(ant.after(command)))
    })
});

/// The index is four commands, read as a number in base 3 with the first command first.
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
    let is_long = path.len() >= LONG_PATH;
    let mut start = 0;
    while start < path.len() {
        let end = path.floor_char_boundary(start + BLOCK);
        let block = &path.as_bytes()[start..end];
        if is_long && all(block, is_command) {
            walker.stride(block);
        } else if is_long && all(block, |byte| is_command(byte) | byte.is_ascii_whitespace()) {
            walker.stride(without_spaces(block, &mut [0; BLOCK]));
        } else {
            for (offset, character) in path[start..end].char_indices() {
                if let Some(command) = AntCommand::read(path, start + offset, character)? {
                    walker.obey(command as usize);
                }
            }
        }
        start = end;
    }
    walker.colours.truncate(walker.length);
    walker.colours.shrink_to_fit();
    Ok(String::from_utf8(walker.colours).expect("colours are ASCII"))
}

/// This has no early exit, so that it compiles to vector instructions.
fn all(block: &[u8], test: impl Fn(u8) -> bool) -> bool {
    block.iter().fold(true, |all, &byte| all & test(byte))
}

fn is_command(byte: u8) -> bool {
    (byte == b'<') | (byte == b'>') | (byte == b'^')
}

fn without_spaces<'a>(block: &[u8], buffer: &'a mut [u8; BLOCK]) -> &'a [u8] {
    let mut length = 0;
    for &byte in block {
        buffer[length] = byte;
        length += usize::from(byte > b' ');
    }
    &buffer[..length]
}

/// `<`, `>` and `^` have none, one and both of bits 1 and 6 set, which gives their [`AntCommand`]s.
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
    fn obey(&mut self, command: usize) {
        self.state = TRANSITIONS[usize::from(self.state)][command];
        self.colours[self.length] = colour_under(self.state);
        self.length += usize::from(command == AntCommand::Step as usize);
    }

    /// `commands` holds nothing but `<`, `>` and `^`.
    fn stride(&mut self, commands: &[u8]) {
        let (strides, colours) = (&STRIDES[..], &mut self.colours[..]);
        let (mut state, mut length) = (self.state, self.length);
        let (fours, rest) = commands.as_chunks();
        for &four in fours {
            // The product's top byte is the sum of the digits, each times its power of 3.
            let weighted = digits(u32::from_le_bytes(four)).wrapping_mul(0x1b09_0301);
            let stride = &strides[(weighted >> 24) as usize];
            colours[length..length + 4].copy_from_slice(&stride.colours[usize::from(state)]);
            length += stride.steps;
            state = stride.next[usize::from(state)];
        }
        (self.state, self.length) = (state, length);
        for &command in rest {
            self.obey(digits(command.into()) as usize);
        }
    }
}

/// What four commands do from each state. With 256 entries, a look-up needs no bounds check.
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
            stride.steps += usize::from(command == AntCommand::Step as usize);
        }
        stride
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The second model knows nothing of space: it is the net, and how its edges are glued.
    /// Faces are U R F D L B; for each, the face and the side met over its top, right, bottom, left.
    const GLUED: [&str; 6] = [
        "Bt Rt Ft Lt",
        "Ur Bl Dr Fr",
        "Ub Rl Dt Lr",
        "Fb Rb Bb Lb",
        "Ul Fl Dl Br",
        "Ut Ll Db Rr",
    ];
    /// The stickers along each side of a face, clockwise.
    const SIDES: [[usize; 3]; 4] = [[0, 1, 2], [2, 5, 8], [8, 7, 6], [6, 3, 0]];

    fn step_on_net(sticker: usize, heading: usize) -> (usize, usize) {
        let Some(along) = SIDES[heading].iter().position(|&at| at == sticker % 9) else {
            return (sticker.strict_add_signed([-3, 1, 3, -1][heading]), heading);
        };
        let edge = &GLUED[sticker / 9][3 * heading..];
        let face = "URFDLB".find(&edge[..1]).unwrap();
        let side = "trbl".find(&edge[1..2]).unwrap();
        (9 * face + SIDES[side][2 - along], (side + 2) % 4)
    }

    #[test]
    fn all_648_transitions_match_the_glued_net() {
        for (state, next) in TRANSITIONS.iter().enumerate() {
            let (sticker, heading) = (state / 4, state % 4);
            let expected = [
                (sticker, (heading + 3) % 4),
                (sticker, (heading + 1) % 4),
                step_on_net(sticker, heading),
            ];
            let found = next.map(|next| (usize::from(next / 4), usize::from(next % 4)));
            assert_eq!(found, expected, "sticker {sticker}, heading {heading}");
        }
    }
}
