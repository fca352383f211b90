//! Draws a scene. The renderer compares frames item by item, so every frame has the same items in the same order.

use iced::advanced::renderer::Quad;
use iced::advanced::text::{self, Renderer as _};
use iced::advanced::{Renderer as _, Text};
use iced::{Border, Color, Point, Rectangle, Renderer, Size, alignment};

use super::{Geometry, Scene};
use crate::puzzle::Peg;
use crate::ui::kit::{Look, fonts, palette};

pub struct Painter<'a> {
    pub renderer: &'a mut Renderer,
    pub look: &'a Look,
    pub geometry: Geometry,
    pub is_stage: bool,
}

impl Painter<'_> {
    pub fn scene(&mut self, scene: &Scene, bounds: Rectangle, centre_of: impl Fn(u8) -> Point) {
        let (geometry, held) = (self.geometry, scene.held_disk());
        self.frame();
        for disk in (1..=scene.state.disks()).rev() {
            self.disk(scene, disk, centre_of(disk), held != Some(disk));
        }
        if let Some(cue) = scene.cue {
            let place = geometry.place(cue.to, scene.state.stack(cue.to).count());
            let palette = self.look.palette;
            self.quad(
                around(place, geometry.size(cue.disk)),
                palette.highlight,
                palette.accent,
                geometry.thickness() / 3.0,
            );
        }
        if self.is_stage {
            // Text is drawn above all the quads of its layer, so the disk in hand needs another.
            self.renderer.start_layer(bounds);
            self.disk(
                scene,
                held.unwrap_or(1),
                held.map_or(Point::ORIGIN, centre_of),
                held.is_some(),
            );
            self.renderer.end_layer();
        }
    }

    fn frame(&mut self) {
        let (geometry, palette) = (self.geometry, self.look.palette);
        for part in Peg::ALL
            .map(|peg| geometry.pole(peg))
            .into_iter()
            .chain([geometry.base()])
        {
            self.quad(part, palette.line, palette.line, 0.0);
        }
        let has_labels = self.is_stage && self.look.appearance.peg_labels;
        for peg in Peg::ALL.into_iter().filter(|_| has_labels) {
            let at = Point::new(
                geometry.pole(peg).center_x(),
                geometry.base().y + 2.6 * geometry.thickness(),
            );
            self.label(
                peg.name(),
                at,
                1.9 * geometry.thickness(),
                palette.quiet_ink,
            );
        }
    }

    fn disk(&mut self, scene: &Scene, disk: u8, centre: Point, is_visible: bool) {
        let (look, geometry) = (self.look, self.geometry);
        let (fill, is_cued) = (
            palette::disk(&look.appearance.disk_colours, disk),
            scene.cue.is_some_and(|cue| cue.disk == disk),
        );
        let outline = (geometry.thickness() * if is_cued { 0.5 } else { 0.14 })
            .round()
            .max(1.0)
            .min(geometry.step / 8.0);
        let shown = |colour| {
            if is_visible {
                colour
            } else {
                Color::TRANSPARENT
            }
        };
        self.quad(
            around(centre, geometry.size(disk)),
            shown(fill),
            shown(look.palette.ink),
            outline,
        );
        let has_number = look.appearance.disk_numbers && geometry.step > 11.0;
        if has_number {
            self.label(
                &disk.to_string(),
                centre,
                geometry.step * 0.62,
                shown(palette::ink_on(fill)),
            );
        }
        if self.is_stage {
            let dot = if is_cued && !has_number {
                shown(palette::ink_on(fill))
            } else {
                Color::TRANSPARENT
            };
            self.quad(
                around(centre, Size::new(geometry.step, geometry.step) * 0.34),
                dot,
                dot,
                0.0,
            );
        }
    }

    fn quad(&mut self, bounds: Rectangle, fill: Color, color: Color, width: f32) {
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

fn around(centre: Point, size: Size) -> Rectangle {
    Rectangle::new(
        Point::new(centre.x - size.width / 2.0, centre.y - size.height / 2.0),
        size,
    )
}
