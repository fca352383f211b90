//! What kind of board is drawn, and the proportions that follow from that.

use crate::engine::plan::Skin;
use crate::engine::tower::{MAX_DISKS, Peg, Puzzle, Rules};
use crate::player::Styling;
use crate::player::geometry::{Point, Size};

/// The size of the smallest item on a plate, as a share of the largest item's size.
const SMALLEST_ITEM: f32 = 0.42;
/// The height of the smallest piece's picture, as a share of the largest one's height.
const SMALLEST_PICTURE: f32 = 0.58;

/// Everything that a board's proportions depend on, apart from the room that the board has. Heights
/// are counted in places, and a place is the room for one piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub rules: Rules,
    pub pieces: u8,
    pub skin: Skin,
    /// The board is smaller than usual, so that a goal of the same size fits above it.
    pub has_large_goal: bool,
    /// The size of each piece's picture file, if the piece has a picture.
    pictures: [Option<Size>; MAX_DISKS as usize],
}

impl Shape {
    /// A shape with no pictures. A skin that does not suit the puzzle is replaced by the usual one.
    pub fn new(rules: Rules, pieces: u8, skin: Skin) -> Shape {
        let is_fit = skin.suits(rules.puzzle());
        Shape {
            rules,
            pieces,
            skin: if is_fit { skin } else { Skin::Disks },
            has_large_goal: false,
            pictures: Default::default(),
        }
    }

    pub fn styled(styling: &Styling, rules: Rules, pieces: u8) -> Shape {
        let mut shape = Shape::new(rules, pieces, styling.appearance.skin);
        shape.has_large_goal = styling.style.large_goal;
        if shape.skin == Skin::Pictures {
            for (size, name) in shape.pictures.iter_mut().zip(&styling.appearance.pictures) {
                *size = styling.picture_size(name);
            }
        }
        shape
    }

    pub fn has_plates(self) -> bool {
        self.skin == Skin::Plates
    }

    /// Whether a piece with no picture is drawn as a circle, as balls and items on plates are.
    pub fn is_round(self) -> bool {
        self.has_plates() || self.rules.puzzle() == Puzzle::London
    }

    pub fn has_picture(self, piece: u8) -> bool {
        self.pictures[usize::from(piece) - 1].is_some()
    }

    /// Whether the pieces are flat disks, which differ only in width.
    pub(super) fn has_disks(self) -> bool {
        self.rules.puzzle() == Puzzle::Hanoi && matches!(self.skin, Skin::Disks | Skin::Reversed)
    }

    /// How many places high and wide the fullest peg or plate is.
    pub(super) fn places(self) -> (u8, u8) {
        if !self.has_plates() {
            let tallest = self.rules.capacities().map(|each| each.largest());
            return (tallest.unwrap_or(self.pieces), 1);
        }
        let across = match self.pieces {
            ..=3 => self.pieces,
            4 => 2,
            5..=9 => 3,
            _ => 4,
        };
        (self.pieces.div_ceil(across), across)
    }

    /// A pole's height, in places. In London a pole is exactly as tall as the balls that it can
    /// hold.
    pub(super) fn pole(self, peg: Peg) -> f32 {
        match self.rules.capacities() {
            Some(capacities) => capacities.of(peg).into(),
            None if self.has_disks() => f32::from(self.pieces.max(3)) + 0.5,
            None => f32::from(self.pieces) + 0.3,
        }
    }

    /// The offset of an item from the middle of a plate, in places. Each item has the same position
    /// on every plate, so that nothing shows which item was put there first.
    pub(super) fn place_on_plate(self, piece: u8) -> Point {
        let (rows, across) = self.places();
        let row = (piece - 1) / across;
        let in_row = across.min(self.pieces - row * across);
        let from_middle = |index: u8, count: u8| f32::from(index) - f32::from(count - 1) / 2.0;
        Point::new(
            from_middle((piece - 1) % across, in_row),
            from_middle(row, rows),
        )
    }

    /// A piece's size in pixels, if each peg's column is `column` wide and a place is `step` high.
    pub(super) fn size(self, piece: u8, column: f32, step: f32) -> Size {
        let square = |share: f32| Size::new(step, step) * share;
        let room = match (self.rules.puzzle(), self.skin) {
            (Puzzle::London, _) if self.has_picture(piece) => Size::new(0.8 * column, 0.97 * step),
            (Puzzle::London, _) => square(0.97),
            (_, Skin::Plates) => square(0.92 * self.share(piece, SMALLEST_ITEM)),
            (_, Skin::Disks) => Size::new(column * self.width(piece), step * 0.95),
            (_, Skin::Reversed) => {
                Size::new(column * self.width(self.pieces + 1 - piece), step * 0.95)
            }
            (_, Skin::Pictures) => Size::new(
                column * self.width(piece),
                step * self.share(piece, SMALLEST_PICTURE),
            ),
        };
        match self.pictures[usize::from(piece) - 1] {
            Some(own) => own * own.scale_to(room),
            None => room,
        }
    }

    /// A disk's width, as a share of its column. A few disks do not use the whole range of widths,
    /// but they always differ clearly.
    fn width(self, disk: u8) -> f32 {
        let growth = (0.69 / f32::from(self.pieces.max(2) - 1)).min(0.17);
        let from_middle = f32::from(disk) - f32::from(self.pieces + 1) / 2.0;
        0.555 + growth * from_middle
    }

    /// A piece's size as a share of the largest piece's. It grows evenly from `smallest` to 1.
    fn share(self, piece: u8, smallest: f32) -> f32 {
        let smaller_by = f32::from(self.pieces - piece) / f32::from(self.pieces.max(3) - 1);
        1.0 - (1.0 - smallest) * smaller_by
    }
}
