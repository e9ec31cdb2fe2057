//! The stickers of a cube at rest: by face, on the net and by piece.

use std::cmp::Reverse;
use std::iter;

use super::{Face, Size};

/// The solved cube, as the initials of its colours.
pub fn solved(size: Size) -> String {
    (Face::ALL.iter())
        .flat_map(|face| iter::repeat_n(face.colour(), size.stickers() / 6))
        .collect()
}

/// Whether every face is of one colour, however the cube is held.
pub fn is_solved<T: PartialEq>(size: Size, stickers: &[T]) -> bool {
    (stickers.chunks(size.stickers() / 6)).all(|face| face.iter().all(|other| *other == face[0]))
}

/// The rows of the unfolded cube. `None` is a blank to the left of U or D; no row ends in one.
pub fn net(size: Size) -> Vec<Vec<Option<usize>>> {
    let layers = size.layers();
    let mut rows = vec![Vec::new(); 3 * layers];
    for sticker in 0..size.stickers() {
        let (row, column) = size.place_on_net(sticker);
        let row = &mut rows[row];
        row.resize(row.len().max(column + 1), None);
        row[column] = Some(sticker);
    }
    rows
}

impl Size {
    /// A sticker's row and column on the net.
    pub fn place_on_net(self, sticker: usize) -> (usize, usize) {
        let (face, row, column) = self.locate(sticker);
        let (down, across) = face.place_on_net();
        (down * self.layers() + row, across * self.layers() + column)
    }
}

/// The stickers of each piece: corners, then edges, then centres.
///
/// As solvers have it, a piece starts with its sticker on U or D, or else on F or B, and a corner
/// goes on clockwise.
pub fn pieces(size: Size) -> Vec<Vec<usize>> {
    let mut pieces: Vec<Vec<usize>> = (0..size.stickers())
        .map(|sticker| (sticker, piece_with(size, sticker)))
        .filter_map(|(sticker, piece)| (piece[0] == sticker).then_some(piece))
        .collect();
    pieces.sort_by_key(|piece| Reverse(piece.len()));
    pieces
}

fn piece_with(size: Size, sticker: usize) -> Vec<usize> {
    let centre = size.centre_of(sticker);
    let core = centre - size.face_at(centre).normal();
    let mut normals: Vec<_> = [Face::U, Face::D, Face::F, Face::B, Face::R, Face::L]
        .into_iter()
        .map(Face::normal)
        .filter(|&normal| core.dot(normal) == size.radius() - 1)
        .collect();
    if let [first, second, third] = &mut normals[..]
        && first.cross(*second) == *third
    {
        std::mem::swap(second, third);
    }
    (normals.iter())
        .map(|&normal| size.sticker_at(core + normal))
        .collect()
}
