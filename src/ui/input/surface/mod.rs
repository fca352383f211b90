//! The widget around every screen. Input is taken here, because iced's subscriptions come a frame
//! late and drop events when the window stalls.

mod events;
mod tracker;

use std::time::Instant;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Element, Event, Length, Rectangle, Renderer, Size, Theme, mouse, window};
use tracker::Tracker;

use super::operations::KeepFocus;
use super::pointer::PointerEvent;
use super::{Delivery, Key, News, Sensors, Signal};
use crate::protocol::{Binding, Bindings};
use crate::ui::widgets::Viewport;

/// Stamps all input, and passes it on as signals and to the widgets inside.
pub struct Surface<'a, M> {
    pub content: Element<'a, M>,
    pub viewport: &'a Viewport,
    pub sensors: &'a Sensors,
    pub needs: Needs<'a>,
}

/// What the screen inside asks of the surface.
pub struct Needs<'a> {
    /// When it next needs a `Signal::Frame`.
    pub wake: Option<Instant>,
    /// A disk is under the pointer, so no other finger may take over.
    pub is_dragging: bool,
    pub keys: &'a Bindings,
    /// The key that no text field may take at a given moment.
    pub reserved_key: Box<dyn Fn(Instant) -> Option<Binding> + 'a>,
}

impl Needs<'_> {
    fn reserves(&self, key: &Key, at: Instant) -> bool {
        (self.reserved_key)(at).is_some_and(|reserved| key.is_bound_to(reserved))
    }
}

impl<M> Widget<Delivery<M>, Theme, Renderer> for Surface<'_, M> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<Tracker>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(Tracker::new())
    }

    fn children(&self) -> Vec<Tree> {
        vec![Tree::new(&self.content)]
    }

    fn diff(&self, tree: &mut Tree) {
        tree.diff_children(&[&self.content]);
    }

    fn layout(
        &mut self,
        tree: &mut Tree,
        renderer: &Renderer,
        limits: &layout::Limits,
    ) -> layout::Node {
        let content = self.content.as_widget_mut();
        let child = &mut tree.children[0];
        let node = content.layout(child, renderer, limits);
        content.operate(child, Layout::new(&node), renderer, &mut KeepFocus);
        layout::Node::with_children(limits.max(), vec![node])
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        let content = self.content.as_widget_mut();
        content.operate(&mut tree.children[0], layout.child(0), renderer, operation);
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        _: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<Delivery<M>>,
        viewport: &Rectangle,
    ) {
        let moment = self.moment_of(event, Instant::now());
        let tracker = tree.state.downcast_mut::<Tracker>();
        let child = &mut tree.children[0];
        let bounds = layout.bounds();

        let is_dragging = self.needs.is_dragging;
        let mut signal = match tracker
            .pointer
            .read(event, bounds, moment.instant, is_dragging)
        {
            PointerEvent::Noise => return,
            PointerEvent::Nothing => None,
            PointerEvent::Signal(signal) => Some(signal),
        };
        match event {
            Event::Window(window::Event::RedrawRequested(now)) => {
                self.frame(tracker, *now, bounds.size(), shell);
                self.keep_in_view(tracker, child, layout.child(0), renderer, shell);
            }
            Event::Window(event) => signal = self.window_event(event, tracker, shell),
            _ => {}
        }
        let mut is_reserved = false;
        if let Some((key, is_repeat)) = events::pressed_key(event) {
            is_reserved = self.needs.reserves(&key, moment.instant);
            if !is_repeat {
                signal = Some(Signal::Key(key));
            }
        }
        self.follow_pointer(tracker, shell);

        // Whether it is an echo cannot be told here: the first press may still be in this batch. A
        // scanner's pulse is nobody's gesture, and so never an echo.
        let gesture = match &signal {
            Some(signal) if !is_reserved => {
                tracker.gesture_of(signal, moment.instant, bounds.size(), self.needs.keys)
            }
            _ => None,
        };
        let deliver = |news| Delivery {
            gesture: gesture.clone(),
            news,
        };

        // A press waits to see whether a widget takes it. Any other signal goes first, because a
        // button acts on release, and its action takes the moment of the signal before it.
        let press = signal.take_if(|signal| matches!(signal, Signal::Press { .. }));
        if let Some(signal) = signal {
            shell.publish(deliver(News::Signal(moment, signal)));
        }
        if is_reserved {
            return;
        }
        let mut messages = Vec::new();
        let mut inner = Shell::new(&mut messages);
        self.content.as_widget_mut().update(
            child,
            event,
            layout.child(0),
            tracker.cursor(),
            renderer,
            clipboard,
            &mut inner,
            viewport,
        );
        let is_captured = inner.is_event_captured();
        shell.merge(inner, |message| deliver(News::Widget(message)));
        if !is_captured && let Some(press) = press {
            shell.publish(deliver(News::Signal(moment, press)));
        }
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout,
        _: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let cursor = tree.state.downcast_ref::<Tracker>().cursor();
        let content = self.content.as_widget();
        content.mouse_interaction(
            &tree.children[0],
            layout.child(0),
            cursor,
            viewport,
            renderer,
        )
    }

    fn draw(
        &self,
        tree: &Tree,
        renderer: &mut Renderer,
        theme: &Theme,
        style: &renderer::Style,
        layout: Layout,
        _: mouse::Cursor,
        viewport: &Rectangle,
    ) {
        let cursor = tree.state.downcast_ref::<Tracker>().cursor();
        let content = self.content.as_widget();
        let child = &tree.children[0];
        content.draw(
            child,
            renderer,
            theme,
            style,
            layout.child(0),
            cursor,
            viewport,
        );
    }
}
