//! Turns a scene into primitives. Every frame of a trial lists the same items in the same order,
//! because a painter may repaint only those that have changed.

use super::{BoardLayout, Motion, Primitive, Scene};
use crate::engine::tower::{Move, Puzzle, State};
use crate::player::Styling;
use crate::player::geometry::{Point, Rectangle, Size};
use crate::player::palette::{Palette, Rgb};

/// A number could not be read on a disk that is thinner than this, in pixels.
const MIN_HEIGHT_FOR_NUMBERS: f32 = 10.45;
/// The label of a peg is never smaller than this, in pixels.
const LEAST_LABEL: f32 = 12.0;
/// The size of the number or letter on a piece, as a share of the piece's height.
const NAME_SIZE: f32 = 0.62 / 0.95;
/// The size of the dot on a cued piece, as a share of the piece's height.
const DOT_SIZE: f32 = 0.34 / 0.95;

/// The primitives of one board, from back to front.
pub struct Drawing<'a> {
    pub primitives: Vec<Primitive>,
    styling: &'a Styling,
    palette: Palette,
    layout: BoardLayout,
}

impl<'a> Drawing<'a> {
    /// Draws a board on which every piece is at rest.
    pub fn at_rest(scene: &Scene, layout: BoardLayout, styling: &'a Styling) -> Drawing<'a> {
        Drawing::of(scene, layout, styling, |piece| {
            layout.resting(scene.state, piece)
        })
    }

    /// Draws a board on which pieces may be gliding. Any other piece is where `target_of` says.
    pub fn in_motion(
        scene: &Scene,
        layout: BoardLayout,
        styling: &'a Styling,
        motion: Option<&Motion>,
        target_of: impl Fn(u8) -> Point,
    ) -> Drawing<'a> {
        Drawing::of(scene, layout, styling, |piece| {
            let gliding = motion.and_then(|motion| motion.position(piece));
            gliding.unwrap_or_else(|| target_of(piece))
        })
    }

    /// Draws a scene. `centre_of` says where each piece is in this frame.
    pub fn of(
        scene: &Scene,
        layout: BoardLayout,
        styling: &'a Styling,
        centre_of: impl Fn(u8) -> Point,
    ) -> Drawing<'a> {
        let mut drawing = Drawing {
            primitives: vec![],
            styling,
            palette: styling.palette(),
            layout,
        };
        let held = scene.held_piece();
        drawing.pegs();
        for piece in (1..=scene.state.pieces()).rev() {
            drawing.piece(scene, piece, centre_of(piece), held != Some(piece));
        }
        if let Some(cue) = scene.cue {
            drawing.destination_of(cue, scene.state);
        }
        if layout.is_stage {
            let beneath = drawing.primitives.len();
            match held {
                Some(piece) => drawing.piece(scene, piece, centre_of(piece), true),
                None => drawing.piece(scene, 1, Point::default(), false),
            }
            let in_hand = drawing.primitives.split_off(beneath);
            drawing.primitives.push(Primitive::OnTop(in_hand));
        }
        drawing
    }

    fn pegs(&mut self) {
        let Drawing {
            layout, palette, ..
        } = *self;
        let line = Some(palette.line);
        // A background picture may have the colour of the poles, so there they get an edge.
        let has_background = layout.is_stage && self.styling.appearance.background.is_some();
        let edge = if has_background {
            layout.thickness() / 6.0
        } else {
            0.0
        };
        for &peg in layout.pegs() {
            let bounds = layout.pole_or_plate(peg);
            if layout.shape.has_plates() {
                let rim = (layout.thickness() / 3.0).max(1.0);
                self.rounded(bounds, layout.step * 0.55, Some(palette.card), line, rim);
            } else {
                self.bar(bounds, line, Some(palette.background), edge);
            }
        }
        if !layout.shape.has_plates() {
            self.bar(layout.base(), line, line, 0.0);
        }
        if !layout.is_stage || !self.styling.appearance.peg_labels {
            return;
        }
        let measure = layout.thickness().max(LEAST_LABEL / 1.9);
        let y = layout.base().y + 2.6 * measure;
        let size = 1.9 * measure;
        for &peg in layout.pegs() {
            let centre = Point::new(layout.pole_or_plate(peg).centre().x, y);
            // When centred text moves, iced repaints only a corner of it. An invisible box around
            // the label makes it repaint the whole.
            let room = Rectangle::around(centre, Size::new(2.0 * size, 2.0 * size));
            self.bar(room, None, None, 0.0);
            self.label(peg.name().into(), centre, size, Some(palette.quiet_ink));
        }
    }

    /// Draws an empty outline where the cued piece should go.
    fn destination_of(&mut self, cue: Move, state: State) {
        let Palette {
            highlight, accent, ..
        } = self.palette;
        let centre = self.layout.landing(state, cue.piece, cue.to);
        let width = self.layout.thickness() / 3.0;
        self.outline(cue.piece, centre, Some(highlight), Some(accent), width);
    }

    fn piece(&mut self, scene: &Scene, piece: u8, centre: Point, is_visible: bool) {
        let is_cued = scene.cue.is_some_and(|cue| cue.piece == piece);
        let layout = self.layout;
        if layout.shape.has_picture(piece) {
            return self.picture(piece, centre, is_visible, is_cued);
        }
        let puzzle = layout.shape.rules.puzzle();
        let colour = Rgb::of_piece(&self.styling.appearance, puzzle, piece);
        let fill = is_visible.then_some(colour);
        let ink_on_piece = fill.map(Rgb::readable_ink);
        let ink = is_visible.then_some(self.palette.ink);
        let border_width = layout.thickness() * if is_cued { 0.5 } else { 0.14 };
        let border_width = border_width.round().max(1.0).min(layout.step / 8.0);
        self.outline(piece, centre, fill, ink, border_width);

        let height = layout.size(piece).height;
        let name = self
            .name_on(piece)
            .filter(|_| height > MIN_HEIGHT_FOR_NUMBERS);
        // A name leaves no room for the dot of a cue. A ball then has the dot beside it.
        let (dot_centre, dot_colour) = match name {
            Some(_) if puzzle == Puzzle::London => {
                (Point::new(centre.x - height * 0.8, centre.y), ink)
            }
            Some(_) => (centre, None),
            None => (centre, ink_on_piece),
        };
        if let Some(name) = name {
            self.label(name, centre, height * NAME_SIZE, ink_on_piece);
        }
        if layout.is_stage {
            let dot = dot_colour.filter(|_| is_cued);
            let size = Size::new(height, height) * DOT_SIZE;
            self.bar(Rectangle::around(dot_centre, size), dot, dot, 0.0);
        }
    }

    fn name_on(&self, piece: u8) -> Option<String> {
        let appearance = &self.styling.appearance;
        match self.layout.shape.rules.puzzle() {
            Puzzle::London => appearance.letter_on(piece),
            Puzzle::Hanoi => appearance.disk_numbers.then(|| piece.to_string()),
        }
    }

    fn picture(&mut self, piece: u8, centre: Point, is_visible: bool, is_cued: bool) {
        let thickness = self.layout.thickness();
        let bounds = Rectangle::around(centre, self.layout.size(piece));
        let is_framed = is_visible && is_cued;
        let fill = is_framed.then_some(self.palette.highlight);
        let ink = is_framed.then_some(self.palette.ink);
        let frame = bounds.with_margin(thickness * 0.7);
        self.rounded(frame, thickness, fill, ink, thickness * 0.4);
        self.primitives.push(Primitive::Picture {
            name: self.styling.appearance.pictures[usize::from(piece) - 1].clone(),
            bounds,
            is_visible,
        });
    }

    /// Draws the shape of a piece, with nothing on it.
    pub(super) fn outline(
        &mut self,
        piece: u8,
        centre: Point,
        fill: Option<Rgb>,
        border: Option<Rgb>,
        border_width: f32,
    ) {
        let shape = self.layout.shape;
        let bounds = Rectangle::around(centre, self.layout.size(piece));
        if shape.has_picture(piece) {
            self.rounded(bounds, self.layout.thickness(), fill, border, border_width);
        } else if shape.is_round() {
            self.rounded(bounds, bounds.height / 2.0, fill, border, border_width);
        } else {
            self.bar(bounds, fill, border, border_width);
        }
    }

    /// Draws a rectangle whose short sides are almost half circles, as those of a disk are.
    fn bar(&mut self, bounds: Rectangle, fill: Option<Rgb>, border: Option<Rgb>, width: f32) {
        let radius = bounds.height.min(bounds.width) * 0.42;
        self.rounded(bounds, radius, fill, border, width);
    }

    fn rounded(
        &mut self,
        bounds: Rectangle,
        radius: f32,
        fill: Option<Rgb>,
        border: Option<Rgb>,
        border_width: f32,
    ) {
        self.primitives.push(Primitive::Box {
            bounds,
            radius,
            fill,
            border,
            border_width,
        });
    }

    fn label(&mut self, text: String, centre: Point, size: f32, colour: Option<Rgb>) {
        self.primitives.push(Primitive::Label {
            text,
            centre,
            size,
            colour,
        });
    }
}
