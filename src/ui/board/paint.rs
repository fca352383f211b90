//! Draws a scene. The renderer compares frames item by item, so every frame has the same items in
//! the same order.

use iced::advanced::renderer::Quad;
use iced::advanced::text::{self, Renderer as _};
use iced::advanced::{Renderer as _, Text};
use iced::{Border, Color, Point, Rectangle, Size, alignment};

use super::{Geometry, Scene};
use crate::puzzle::{Move, Peg, State};
use crate::ui::renderer::Renderer;
use crate::ui::widgets::{Look, around, fonts, palette};

/// On a thinner disk than this, in pixels, a number could not be read.
const MIN_STEP_FOR_NUMBERS: f32 = 11.0;

/// Puts one board on the renderer.
pub struct Painter<'a> {
    pub renderer: &'a mut Renderer,
    pub look: &'a Look,
    pub geometry: Geometry,
    /// It fills the window, and is no small picture.
    pub is_stage: bool,
}

impl Painter<'_> {
    pub fn scene(&mut self, scene: &Scene, bounds: Rectangle, centre_of: impl Fn(u8) -> Point) {
        let held = scene.held_disk();
        self.pegs();
        for disk in (1..=scene.state.disks()).rev() {
            self.disk(scene, disk, centre_of(disk), held != Some(disk));
        }
        if let Some(cue) = scene.cue {
            self.destination_of(cue, scene.state);
        }
        if !self.is_stage {
            return;
        }
        // Text is drawn above all the quads of its layer, so the disk in hand needs another.
        self.renderer.start_layer(bounds);
        match held {
            Some(disk) => self.disk(scene, disk, centre_of(disk), true),
            None => self.disk(scene, 1, Point::ORIGIN, false),
        }
        self.renderer.end_layer();
    }

    fn pegs(&mut self) {
        let geometry = self.geometry;
        let palette = self.look.palette;
        for peg in Peg::ALL {
            self.quad(geometry.pole(peg), palette.line, palette.line, 0.0);
        }
        self.quad(geometry.base(), palette.line, palette.line, 0.0);
        if !self.is_stage || !self.look.appearance.peg_labels {
            return;
        }
        let y = geometry.base().y + 2.6 * geometry.thickness();
        let size = 1.9 * geometry.thickness();
        for peg in Peg::ALL {
            let centre = Point::new(geometry.pole(peg).center_x(), y);
            self.label(peg.name(), centre, size, palette.quiet_ink);
        }
    }

    /// An empty outline where the cued disk should go.
    fn destination_of(&mut self, cue: Move, state: State) {
        let geometry = self.geometry;
        let palette = self.look.palette;
        let centre = geometry.place(cue.to, state.stack(cue.to).count());
        let bounds = around(centre, geometry.size(cue.disk));
        self.quad(
            bounds,
            palette.highlight,
            palette.accent,
            geometry.thickness() / 3.0,
        );
    }

    fn disk(&mut self, scene: &Scene, disk: u8, centre: Point, is_visible: bool) {
        let geometry = self.geometry;
        let appearance = &self.look.appearance;
        let shown = |colour| {
            if is_visible {
                colour
            } else {
                Color::TRANSPARENT
            }
        };
        let fill = palette::disk(&appearance.disk_colours, disk);
        let mark_colour = shown(palette::ink_on(fill));
        let is_cued = scene.cue.is_some_and(|cue| cue.disk == disk);

        let outline = geometry.thickness() * if is_cued { 0.5 } else { 0.14 };
        let outline = outline.round().max(1.0).min(geometry.step / 8.0);
        let bounds = around(centre, geometry.size(disk));
        self.quad(bounds, shown(fill), shown(self.look.palette.ink), outline);

        let has_number = appearance.disk_numbers && geometry.step > MIN_STEP_FOR_NUMBERS;
        if has_number {
            self.label(&disk.to_string(), centre, geometry.step * 0.62, mark_colour);
        }
        if self.is_stage {
            let dot = if is_cued && !has_number {
                mark_colour
            } else {
                Color::TRANSPARENT
            };
            let size = Size::new(geometry.step, geometry.step) * 0.34;
            self.quad(around(centre, size), dot, dot, 0.0);
        }
    }

    /// `color` and `width` are its border's.
    pub fn quad(&mut self, bounds: Rectangle, fill: Color, color: Color, width: f32) {
        let border = Border {
            color,
            width,
            radius: (bounds.height.min(bounds.width) * 0.42).into(),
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
