//! What kind of board is drawn, and the proportions that follow from that.

use iced::{Size, Vector};

use crate::desktop::widgets::Look;
use crate::engine::plan::Skin;
use crate::engine::tower::{MAX_DISKS, Peg, Puzzle, Rules};

/// The smallest item's or picture's share of the room that the largest has.
const SMALLEST_ITEM: f32 = 0.42;
const SMALLEST_PICTURE: f32 = 0.58;

/// All that a board's measures depend on, but for the room that it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub rules: Rules,
    pub pieces: u8,
    pub skin: Skin,
    /// The own size of each piece's picture, where it has one.
    pictures: [Option<Size>; MAX_DISKS as usize],
}

impl Shape {
    /// With no pictures. A skin that does not suit the puzzle gives way to the usual one.
    pub fn new(rules: Rules, pieces: u8, skin: Skin) -> Shape {
        let is_fit = skin.suits(rules.puzzle());
        Shape {
            rules,
            pieces,
            skin: if is_fit { skin } else { Skin::Disks },
            pictures: Default::default(),
        }
    }

    pub fn in_look(look: &Look, rules: Rules, pieces: u8) -> Shape {
        let mut shape = Shape::new(rules, pieces, look.appearance.skin);
        if shape.skin == Skin::Pictures {
            for (size, name) in shape.pictures.iter_mut().zip(&look.appearance.pictures) {
                *size = look.gallery().size_of(name);
            }
        }
        shape
    }

    pub fn has_plates(self) -> bool {
        self.skin == Skin::Plates
    }

    /// Whether its pieces are balls or items, where they have no pictures.
    pub fn is_round(self) -> bool {
        self.has_plates() || self.rules.puzzle() == Puzzle::London
    }

    pub fn has_picture(self, piece: u8) -> bool {
        self.pictures[usize::from(piece) - 1].is_some()
    }

    /// Whether its pieces are flat, and differ only in width.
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

    /// A pole's height, in places. One of London ends where its last ball does.
    pub(super) fn pole(self, peg: Peg) -> f32 {
        match self.rules.capacities() {
            Some(capacities) => capacities.of(peg).into(),
            None if self.has_disks() => f32::from(self.pieces.max(3)) + 0.5,
            None => f32::from(self.pieces) + 0.3,
        }
    }

    /// Each item has a place of its own on every plate, so that nothing shows which came first. This
    /// is the way there from the plate's middle, in places.
    pub(super) fn place_on_plate(self, piece: u8) -> Vector {
        let (rows, across) = self.places();
        let row = (piece - 1) / across;
        let in_row = across.min(self.pieces - row * across);
        let from_middle = |index: u8, count: u8| f32::from(index) - f32::from(count - 1) / 2.0;
        Vector::new(
            from_middle((piece - 1) % across, in_row),
            from_middle(row, rows),
        )
    }

    /// A piece's size, where a peg has the room `column` and a place the height `step`.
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
            Some(own) => own * (room.width / own.width).min(room.height / own.height),
            None => room,
        }
    }

    /// As a share of a column. Few disks do not spread over the whole range of widths, but always
    /// differ clearly.
    fn width(self, disk: u8) -> f32 {
        let growth = (0.69 / f32::from(self.pieces.max(2) - 1)).min(0.17);
        let from_middle = f32::from(disk) - f32::from(self.pieces + 1) / 2.0;
        0.555 + growth * from_middle
    }

    /// It grows evenly from `smallest` to 1.
    fn share(self, piece: u8, smallest: f32) -> f32 {
        let smaller_by = f32::from(self.pieces - piece) / f32::from(self.pieces.max(3) - 1);
        1.0 - (1.0 - smallest) * smaller_by
    }
}
