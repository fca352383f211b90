//! Where a board's pegs and pieces are in one frame, for regions.csv.

use super::{BoardLayout, Motion, Scene};
use crate::engine::session::event::Region;
use crate::engine::tower::Peg;
use crate::player::geometry::{Point, Rectangle, Size};

impl BoardLayout {
    /// The regions of the pegs, and of the pieces that are standing still. `motion` is `None` if
    /// pieces do not glide, and `target_of` says where each belongs.
    pub fn regions(
        self,
        scene: &Scene,
        motion: Option<&Motion>,
        target_of: impl Fn(u8) -> Point,
    ) -> Vec<(Region, Rectangle)> {
        let place_of = |piece| match motion {
            Some(motion) => motion.place_at_rest(piece),
            None => Some(target_of(piece)),
        };
        let pegs = self.pegs().iter();
        let pegs = pegs.map(|&peg| (Region::of_peg(peg), self.region_of(peg)));
        let pieces = (1..=self.shape.pieces).filter(|&piece| scene.dragged_piece() != Some(piece));
        let pieces = pieces.filter_map(|piece| {
            let bounds = Rectangle::around(place_of(piece)?, self.size(piece));
            Some((Region::of_piece(piece), bounds))
        });
        pegs.chain(pieces).collect()
    }

    /// A plate, or a pole from the base to its tip with room for the widest piece.
    pub fn region_of(self, peg: Peg) -> Rectangle {
        let own = self.pole_or_plate(peg);
        if self.shape.has_plates() {
            return own;
        }
        let widths = (1..=self.shape.pieces).map(|piece| self.size(piece).width);
        let size = Size::new(widths.fold(own.width, f32::max), self.base().y - own.y);
        Rectangle {
            y: own.y,
            ..Rectangle::around(own.centre(), size)
        }
    }
}
