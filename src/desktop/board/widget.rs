//! The widget of the board that is played on, whose pieces glide from frame to frame.

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Fill, Length, Rectangle, Size, Theme, mouse, window};

use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::Brush;
use crate::player::board::{BoardLayout, Drawing, Motion, Scene};
use crate::player::geometry::Point;
use crate::player::time::FRAME;

/// A board that fills the window. It only draws, because presses reach a screen as signals.
pub struct Board<'a> {
    pub scene: Scene,
    pub brush: Brush<'a>,
}

impl Board<'_> {
    /// The board's layout in a window of this size, and a function that says where a piece belongs.
    fn laid_out(&self, window: Size) -> (BoardLayout, impl Fn(u8) -> Point) {
        let scene = self.scene;
        let window = window.into();
        let layout = BoardLayout::stage(window, scene.shape(&self.brush.look.styling));
        let pointer = self.brush.viewport.pointer.get();
        let target_of = move |piece| Motion::target(&scene, layout, piece, pointer, window);
        (layout, target_of)
    }
}

impl<M> Widget<M, Theme, Renderer> for Board<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(Fill, Fill)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Option<Motion>>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(None::<Motion>)
    }

    fn layout(&mut self, _: &mut Tree, _: &Renderer, limits: &layout::Limits) -> layout::Node {
        layout::atomic(limits, Fill, Fill)
    }

    /// Gives the operation the regions of the latest frame.
    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout,
        _: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let (board, target_of) = self.laid_out(layout.bounds().size());
        let motion = tree.state.downcast_ref::<Option<Motion>>();
        let mut regions = board.regions(&self.scene, motion.as_ref(), target_of);
        operation.custom(None, layout.bounds(), &mut regions);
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
        if !self.brush.look.styling.appearance.animation {
            return;
        }
        let (board, target_of) = self.laid_out(layout.bounds().size());
        let motion = Motion::after(earlier, &self.scene, board, now.into(), target_of);
        if motion.is_moving() {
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
        let (board, target_of) = self.laid_out(layout.bounds().size());
        let motion = tree.state.downcast_ref::<Option<Motion>>().as_ref();
        let styling = &self.brush.look.styling;
        let drawing = Drawing::in_motion(&self.scene, board, styling, motion, target_of);
        self.brush
            .draw(renderer, drawing.primitives, layout.bounds());
    }
}
