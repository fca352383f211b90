//! The board as a widget of plain quads, which the software renderer repaints only where they
//! change.

use std::time::Instant;

use iced::advanced::widget::{Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Fill, Length, Point, Rectangle, Size, Theme, mouse, window};

use super::motion::Glide;
use super::paint::Painter;
use super::{Geometry, Scene};
use crate::desktop::input::FRAME;
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Look, Viewport};

/// It only draws. Presses reach a screen as signals.
pub struct Board<'a> {
    pub scene: Scene,
    pub look: &'a Look,
    pub viewport: &'a Viewport,
    /// The size of a still picture. Without one, it fills the window.
    pub picture: Option<Size>,
}

/// The pieces' glides as of the latest frame.
struct Motion {
    trial: u32,
    geometry: Geometry,
    now: Instant,
    /// By the pieces' numbers.
    glides: Vec<Glide>,
    dragged: Option<u8>,
}

impl Motion {
    fn glide(&self, piece: u8) -> Option<&Glide> {
        self.glides.get(usize::from(piece) - 1)
    }

    fn position(&self, piece: u8) -> Option<Point> {
        Some(self.glide(piece)?.at(self.now))
    }
}

impl Board<'_> {
    fn geometry(&self, bounds: Rectangle) -> Geometry {
        let shape = self.scene.shape(self.look);
        match self.picture {
            Some(_) => Geometry::picture(bounds, shape),
            None => Geometry::stage(bounds.size(), shape),
        }
    }

    /// The piece that sticks to the pointer.
    fn dragged(&self) -> Option<u8> {
        if self.scene.follows_pointer {
            self.scene.held_piece()
        } else {
            None
        }
    }

    /// A piece is on its peg, on its peg's tip or at the pointer, and never elsewhere for long.
    fn target(&self, piece: u8, bounds: Rectangle) -> Point {
        if self.dragged() == Some(piece) {
            let Point { x, y } = self.viewport.pointer.get();
            return Point::new(x.clamp(0.0, bounds.width), y.clamp(0.0, bounds.height));
        }
        let geometry = self.geometry(bounds);
        match self.scene.held {
            Some(peg) if self.scene.held_piece() == Some(piece) => geometry.lifted(peg),
            _ => geometry.resting(self.scene.state, piece),
        }
    }

    fn next_motion(&self, earlier: Option<Motion>, bounds: Rectangle, now: Instant) -> Motion {
        let geometry = self.geometry(bounds);
        let trial = self.scene.trial;
        let dragged = self.dragged();
        let earlier = earlier.filter(|motion| motion.trial == trial && motion.geometry == geometry);
        let next_glide = |piece: u8| {
            let target = self.target(piece, bounds);
            if dragged != Some(piece)
                && let Some(earlier) = &earlier
                && let Some(glide) = earlier.glide(piece)
            {
                // A dropped piece goes straight to its place, and any other over the pegs' tips.
                let was_dropped = earlier.dragged == Some(piece);
                let over = (!was_dropped).then(|| geometry.clearance());
                return glide.towards(target, over, now);
            }
            Glide::still(target, now)
        };
        let glides = (1..=self.scene.state.pieces()).map(next_glide).collect();
        Motion {
            trial,
            geometry,
            now,
            glides,
            dragged,
        }
    }
}

impl<M> Widget<M, Theme, Renderer> for Board<'_> {
    fn size(&self) -> Size<Length> {
        match self.picture {
            Some(size) => Size::new(size.width.into(), size.height.into()),
            None => Size::new(Fill, Fill),
        }
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Option<Motion>>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(None::<Motion>)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        let size = Widget::<M, _, _>::size(self);
        layout::atomic(limits, size.width, size.height)
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        _: mouse::Cursor,
        _: &Renderer,
        _: &mut dyn Clipboard,
        shell: &mut Shell<M>,
        _: &Rectangle,
    ) {
        let &Event::Window(window::Event::RedrawRequested(now)) = event else {
            return;
        };
        let stored = tree.state.downcast_mut::<Option<Motion>>();
        let earlier = stored.take();
        if self.picture.is_some() || !self.look.appearance.animation {
            return;
        }
        let motion = self.next_motion(earlier, layout.bounds(), now);
        if motion.glides.iter().any(|glide| glide.is_moving(now)) {
            shell.request_redraw_at(now + FRAME);
        }
        *stored = Some(motion);
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        _: &Theme,
        _: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        _: &Rectangle,
    ) {
        let bounds = layout.bounds();
        let motion = tree.state.downcast_ref::<Option<Motion>>().as_ref();
        let centre_of = |piece| {
            let gliding = motion.and_then(|motion| motion.position(piece));
            gliding.unwrap_or_else(|| self.target(piece, bounds))
        };
        let mut painter = Painter {
            renderer,
            look: self.look,
            viewport: self.viewport,
            geometry: self.geometry(bounds),
            is_stage: self.picture.is_none(),
        };
        painter.scene(&self.scene, bounds, centre_of);
    }
}
