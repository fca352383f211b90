//! Draws a scene. The renderer compares frames item by item, so every frame has the same items in
//! the same order.

use iced::advanced::renderer::Quad;
use iced::advanced::text::{self, Renderer as _};
use iced::advanced::{Renderer as _, Text};
use iced::{Border, Color, Point, Rectangle, Size, alignment};

use super::{Geometry, Scene};
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Look, Viewport, around, fonts, palette};
use crate::engine::tower::{Move, Puzzle, State, ball_letter};

/// On a thinner disk than this, in pixels, a number could not be read.
const MIN_HEIGHT_FOR_NUMBERS: f32 = 10.45;
/// As shares of a piece's height.
const NAME_SIZE: f32 = 0.62 / 0.95;
const DOT_SIZE: f32 = 0.34 / 0.95;

/// Puts one board on the renderer.
pub struct Painter<'a> {
    pub renderer: &'a mut Renderer,
    pub look: &'a Look,
    pub viewport: &'a Viewport,
    pub geometry: Geometry,
    /// It fills the window, and is no small picture.
    pub is_stage: bool,
}

impl Painter<'_> {
    pub fn scene(&mut self, scene: &Scene, bounds: Rectangle, centre_of: impl Fn(u8) -> Point) {
        let held = scene.held_piece();
        self.pegs();
        for piece in (1..=scene.state.pieces()).rev() {
            self.piece(scene, piece, centre_of(piece), held != Some(piece));
        }
        if let Some(cue) = scene.cue {
            self.destination_of(cue, scene.state);
        }
        if !self.is_stage {
            return;
        }
        // Text is drawn above all the quads of its layer, so the piece in hand needs another.
        self.renderer.start_layer(bounds);
        match held {
            Some(piece) => self.piece(scene, piece, centre_of(piece), true),
            None => self.piece(scene, 1, Point::ORIGIN, false),
        }
        self.renderer.end_layer();
    }

    fn pegs(&mut self) {
        let geometry = self.geometry;
        let palette = self.look.palette;
        // A background may have any colour, even the poles' own.
        let has_background = self.is_stage && self.look.appearance.background.is_some();
        let edge = if has_background {
            geometry.thickness() / 6.0
        } else {
            0.0
        };
        for &peg in geometry.pegs() {
            if geometry.shape.has_plates() {
                let rim = (geometry.thickness() / 3.0).max(1.0);
                let radius = geometry.step * 0.55;
                self.rounded(
                    geometry.holder(peg),
                    radius,
                    palette.card,
                    palette.line,
                    rim,
                );
            } else {
                self.quad(geometry.holder(peg), palette.line, palette.background, edge);
            }
        }
        if !geometry.shape.has_plates() {
            self.quad(geometry.base(), palette.line, palette.line, 0.0);
        }
        if !self.is_stage || !self.look.appearance.peg_labels {
            return;
        }
        let y = geometry.base().y + 2.6 * geometry.thickness();
        let size = 1.9 * geometry.thickness();
        for &peg in geometry.pegs() {
            let centre = Point::new(geometry.holder(peg).center_x(), y);
            // The renderer repaints only a corner of centred text that has moved, but all of this.
            let room = around(centre, Size::new(2.0 * size, 2.0 * size));
            self.quad(room, Color::TRANSPARENT, Color::TRANSPARENT, 0.0);
            self.label(peg.name(), centre, size, palette.quiet_ink);
        }
    }

    /// An empty outline where the cued piece should go.
    fn destination_of(&mut self, cue: Move, state: State) {
        let palette = self.look.palette;
        let centre = self.geometry.landing(state, cue.piece, cue.to);
        let width = self.geometry.thickness() / 3.0;
        self.figure(cue.piece, centre, palette.highlight, palette.accent, width);
    }

    fn piece(&mut self, scene: &Scene, piece: u8, centre: Point, is_visible: bool) {
        let is_cued = scene.cue.is_some_and(|cue| cue.piece == piece);
        if self.geometry.shape.has_picture(piece) {
            return self.picture(piece, centre, is_visible, is_cued);
        }
        let geometry = self.geometry;
        let puzzle = geometry.shape.rules.puzzle();
        let fill = palette::piece(&self.look.appearance.disk_colours, puzzle, piece);
        let mark_colour = only_if(is_visible, palette::ink_on(fill));
        let ink = only_if(is_visible, self.look.palette.ink);
        let outline = geometry.thickness() * if is_cued { 0.5 } else { 0.14 };
        let outline = outline.round().max(1.0).min(geometry.step / 8.0);
        self.figure(piece, centre, only_if(is_visible, fill), ink, outline);

        let height = geometry.size(piece).height;
        let name = self
            .name_on(piece)
            .filter(|_| height > MIN_HEIGHT_FOR_NUMBERS);
        if let Some(name) = &name {
            self.label(name, centre, height * NAME_SIZE, mark_colour);
        }
        if self.is_stage {
            // A name leaves no room for the dot, which then goes beside a ball.
            let (centre, colour) = match name {
                Some(_) if puzzle == Puzzle::London => {
                    (Point::new(centre.x - height * 0.8, centre.y), ink)
                }
                Some(_) => (centre, Color::TRANSPARENT),
                None => (centre, mark_colour),
            };
            let dot = only_if(is_cued, colour);
            let size = Size::new(height, height) * DOT_SIZE;
            self.quad(around(centre, size), dot, dot, 0.0);
        }
    }

    /// A ball always has one, so that nobody has to tell colours apart.
    fn name_on(&self, piece: u8) -> Option<String> {
        if self.look.appearance.disk_numbers {
            return Some(piece.to_string());
        }
        let is_a_ball = self.geometry.shape.rules.puzzle() == Puzzle::London;
        is_a_ball.then(|| ball_letter(piece).to_string())
    }

    fn picture(&mut self, piece: u8, centre: Point, is_visible: bool, is_cued: bool) {
        let geometry = self.geometry;
        let bounds = around(centre, geometry.size(piece));
        let palette = self.look.palette;
        let is_marked = is_visible && is_cued;
        let frame = bounds.expand(geometry.thickness() * 0.7);
        let fill = only_if(is_marked, palette.highlight);
        let ink = only_if(is_marked, palette.ink);
        let width = geometry.thickness() * 0.4;
        self.rounded(frame, geometry.thickness(), fill, ink, width);

        let name = &self.look.appearance.pictures[usize::from(piece) - 1];
        let opacity = f32::from(is_visible);
        let gallery = self.look.gallery();
        gallery.draw(self.renderer, self.viewport, name, bounds, opacity);
    }

    /// The outline of a piece, filled. `colour` and `width` are its border's.
    pub fn figure(&mut self, piece: u8, centre: Point, fill: Color, colour: Color, width: f32) {
        let shape = self.geometry.shape;
        let bounds = around(centre, self.geometry.size(piece));
        if shape.has_picture(piece) {
            self.rounded(bounds, self.geometry.thickness(), fill, colour, width);
        } else if shape.is_round() {
            self.rounded(bounds, bounds.height / 2.0, fill, colour, width);
        } else {
            self.quad(bounds, fill, colour, width);
        }
    }

    fn quad(&mut self, bounds: Rectangle, fill: Color, colour: Color, width: f32) {
        let radius = bounds.height.min(bounds.width) * 0.42;
        self.rounded(bounds, radius, fill, colour, width);
    }

    fn rounded(&mut self, bounds: Rectangle, radius: f32, fill: Color, color: Color, width: f32) {
        let border = Border {
            color,
            width,
            radius: radius.into(),
        };
        self.renderer.fill_quad(
            Quad {
                bounds,
                border,
                snap: true,
                ..Quad::default()
            },
            fill,
        );
    }

    fn label(&mut self, content: &str, centre: Point, size: f32, colour: Color) {
        let clip = around(centre, Size::new(2.0 * size, 1.4 * size));
        let text = Text {
            content: content.to_owned(),
            bounds: clip.size(),
            size: size.max(1.0).into(),
            line_height: text::LineHeight::default(),
            font: fonts::USUAL,
            align_x: text::Alignment::Center,
            align_y: alignment::Vertical::Center,
            shaping: text::Shaping::Basic,
            wrapping: text::Wrapping::None,
        };
        self.renderer.fill_text(text, centre, colour, clip);
    }
}

fn only_if(is_shown: bool, colour: Color) -> Color {
    if is_shown { colour } else { Color::TRANSPARENT }
}
