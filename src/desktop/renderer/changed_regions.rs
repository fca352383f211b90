//! Which parts of the window have changed.

use std::collections::VecDeque;
use std::num::NonZeroU32;

use iced::advanced::graphics::{Viewport, damage};
use iced::{Color, Rectangle};
use iced_tiny_skia::Layer;

/// How many frames' changes are remembered. No system has more buffers than this.
const FRAMES_KEPT: usize = 4;

/// A letter may be painted this far outside its box.
const OVERHANG: f32 = 16.0;

/// The latest frame, and the regions that each of the last few frames changed.
#[derive(Default)]
pub struct History {
    layers: Vec<Layer>,
    background: Option<Color>,
    /// The regions that each frame changed, latest frame first.
    changes: VecDeque<Vec<Rectangle>>,
}

impl History {
    pub fn add_frame(&mut self, layers: &[Layer], background: Color, window: Rectangle) {
        let changed = if self.background == Some(background) {
            let bounds = |layer: &Layer| vec![layer.bounds];
            damage::diff(&self.layers, layers, bounds, Layer::damage)
        } else {
            vec![window]
        };
        self.changes.push_front(changed);
        self.changes.truncate(FRAMES_KEPT);
        self.layers = layers.to_vec();
        self.background = Some(background);
    }

    /// Returns the regions that differ from the picture of `age` frames ago. An `age` of 0 means
    /// that there is no earlier picture, so the whole window is returned.
    pub fn changed_since(&self, age: u8, window: Rectangle) -> Vec<Rectangle> {
        let age = usize::from(age);
        if !(1..=self.changes.len()).contains(&age) {
            return vec![window];
        }
        let changes = self.changes.iter().take(age).flatten();
        damage::group(changes.copied().collect(), window)
    }
}

/// Returns the rectangle of physical pixels that painting a region can touch, or `None` if it lies
/// outside the window.
pub fn in_pixels(region: Rectangle, viewport: &Viewport) -> Option<softbuffer::Rect> {
    let painted = region.expand(OVERHANG) * viewport.scale_factor();
    let left = painted.x.max(0.0) as u32;
    let top = painted.y.max(0.0) as u32;
    let right = ((painted.x + painted.width).ceil() as u32).min(viewport.physical_width());
    let bottom = ((painted.y + painted.height).ceil() as u32).min(viewport.physical_height());
    Some(softbuffer::Rect {
        x: left,
        y: top,
        width: NonZeroU32::new(right.saturating_sub(left))?,
        height: NonZeroU32::new(bottom.saturating_sub(top))?,
    })
}

#[cfg(test)]
mod tests {
    use iced::advanced::Renderer as _;
    use iced::advanced::renderer::Quad;
    use iced::{Font, Point, Size};

    use super::*;

    const WINDOW: Size = Size::new(1000.0, 600.0);

    fn disk_at(x: f32) -> Rectangle {
        Rectangle::new(Point::new(x, 100.0), Size::new(100.0, 20.0))
    }

    /// Makes the history of a disk that is at each of these x positions for one frame.
    fn history_of(places: &[f32]) -> History {
        let window = Rectangle::with_size(WINDOW);
        let mut history = History::default();
        let mut renderer = iced_tiny_skia::Renderer::new(Font::DEFAULT, 16.into());
        for &x in places {
            renderer.reset(window);
            let disk = Quad {
                bounds: disk_at(x),
                ..Quad::default()
            };
            renderer.fill_quad(disk, Color::BLACK);
            history.add_frame(renderer.layers(), Color::WHITE, window);
        }
        history
    }

    #[test]
    fn an_older_buffer_is_repainted_wherever_the_disk_has_been_since() {
        let window = Rectangle::with_size(WINDOW);
        let history = history_of(&[10.0, 400.0, 800.0]);
        let repainted = |age| {
            let regions = history.changed_since(age, window);
            let covers = |x| regions.iter().any(|region| disk_at(x).is_within(region));
            [10.0, 400.0, 800.0].map(covers)
        };
        assert_eq!(repainted(1), [false, true, true]);
        assert_eq!(repainted(2), [true, true, true]);
        assert_eq!(history.changed_since(0, window), [window]);
        assert_eq!(history.changed_since(4, window), [window]);
        assert_eq!(history_of(&[10.0, 10.0]).changed_since(1, window), []);
    }

    #[test]
    fn what_is_sent_stays_within_the_window_at_any_scale() {
        let viewport = Viewport::with_physical_size(Size::new(1500, 900), 1.5);
        let sent = in_pixels(disk_at(950.0), &viewport).unwrap();
        assert_eq!([sent.x, sent.x + sent.width.get()], [1401, 1500]);
        assert_eq!([sent.y, sent.y + sent.height.get()], [126, 204]);
        assert!(in_pixels(disk_at(1100.0), &viewport).is_none());
    }
}
