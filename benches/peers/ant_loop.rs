//! The ant as a plain loop: one table look-up a command, and no branch.

use std::io::{self, Read, Write};

type Vector = [i32; 3];

/// The cubie that the ant is on, its up and its heading.
type Ant = [Vector; 3];

fn after([place, up, ahead]: Ant, command: u8) -> Ant {
    let cross = |a: Vector, b: Vector| -> Vector {
        std::array::from_fn(|i| a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3])
    };
    let next: Vector = std::array::from_fn(|i| place[i] + ahead[i]);
    match command {
        b'<' => [place, up, cross(up, ahead)],
        b'>' => [place, up, cross(ahead, up)],
        _ if next.iter().all(|along| along.abs() <= 1) => [next, up, ahead],
        _ => [place, ahead, up.map(|along| -along)],
    }
}

fn main() -> io::Result<()> {
    // For a command and a state: the next state, a colour, and whether to keep the colour.
    let mut table = vec![[(0u8, 0u8, 0u8, 0u8); 256]; 256];
    let mut ants: Vec<Ant> = vec![[[0, 1, 0], [0, 1, 0], [0, 0, 1]]];
    for state in 0..216 {
        for command in *b"<>^" {
            let ant = after(ants[state], command);
            if !ants.contains(&ant) {
                ants.push(ant);
            }
            let next = ants.iter().position(|known| *known == ant).unwrap_or(0);
            let [right, up, front] = ant[1];
            let colour = b"oyg bwr"[(3 + right + 2 * up + 3 * front) as usize];
            table[usize::from(command)][state] = (next as u8, colour, u8::from(command == b'^'), 0);
        }
    }

    let mut path = Vec::new();
    io::stdin().read_to_end(&mut path)?;
    let mut colours = vec![0; path.len() + 1];
    let (mut state, mut length) = (0, 0);
    for &command in &path {
        let (next, colour, kept, _) = table[usize::from(command)][usize::from(state)];
        colours[length] = colour;
        (state, length) = (next, length + usize::from(kept));
    }
    colours[length] = b'\n';
    io::stdout().write_all(&colours[..=length])
}
