//! The widget around every screen. Input is taken here, because iced's subscriptions come a frame
//! late and drop events when the window stalls.

mod events;
mod tracker;

use std::time::Instant;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Length, Rectangle, Size, Theme, mouse, window};
use tracker::Tracker;

use super::focus::Target;
use super::operations::KeepFocus;
use super::{Delivery, News, Sensors, translate};
use crate::desktop::renderer::{Element, Renderer};
use crate::desktop::widgets::{Look, Viewport};
use crate::player::Needs;
use crate::player::input::{PointerOutcome, Signal};

/// Times all input, and passes it to the screen as signals and to the widgets inside as events.
pub struct Surface<'a, M> {
    pub content: Element<'a, M>,
    pub viewport: &'a Viewport,
    pub sensors: &'a Sensors,
    pub look: &'a Look,
    pub needs: Needs,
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
        let tracker = tree.state.downcast_mut::<Tracker>();
        let child = &mut tree.children[0];
        let node = self.content.as_widget_mut().layout(child, renderer, limits);
        let layout = Layout::new(&node);
        if !self.look.is_desk {
            let content = self.content.as_widget_mut();
            content.operate(child, layout, renderer, &mut KeepFocus);
        } else if tracker.page_number != self.viewport.page_number {
            tracker.page_number = self.viewport.page_number;
            self.move_focus(Target::First, child, layout, renderer);
        }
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
        let moment = self.moment_of(event, Instant::now()).in_host_time();
        let tracker = tree.state.downcast_mut::<Tracker>();
        let child = &mut tree.children[0];
        let window = layout.bounds().size().into();

        let is_dragging = self.needs.is_dragging;
        let pointer = translate::pointer_event(event).map_or(PointerOutcome::Nothing, |event| {
            let outcome = (tracker.pointer).read(event, window, moment.instant, is_dragging);
            if outcome != PointerOutcome::Noise {
                let scale = self.viewport.scale;
                (self.sensors).trace(&tracker.pointer, event, moment.instant, scale);
            }
            outcome
        });
        if pointer == PointerOutcome::Noise {
            return;
        }
        // Only these events set the pointer's position, so that the timing test can set it too.
        if matches!(event, Event::Mouse(_) | Event::Touch(_)) {
            self.follow_pointer(tracker, shell);
        }
        if let Event::Window(window::Event::RedrawRequested(now)) = event {
            self.frame(tracker, *now, window, shell);
            if !self.look.is_desk {
                self.keep_in_view(tracker, child, layout.child(0), renderer, shell);
            }
        }
        if let Some(step) = events::tab_step(event).filter(|_| self.look.is_desk) {
            self.move_focus(Target::By(step), child, layout.child(0), renderer);
            return shell.request_redraw();
        }
        let signal = self.signal_of(event, pointer, moment.instant, tracker, shell);

        // A scanner's pulse or a shortcut reaches no widget, and is never an echo.
        let is_shortcut = matches!(signal, Some(Signal::Shortcut(_)));
        if is_shortcut || self.is_reserved(event, moment.instant) {
            if let Some(signal) = signal {
                events::publish(shell, News::Signal(moment, signal));
            }
            return;
        }
        // The app decides whether this is an echo, because the first press may be in this same
        // batch.
        let gesture = signal.as_ref().and_then(|signal| {
            let keys = &self.look.styling.keys;
            tracker.gestures.of(signal, moment.instant, window, keys)
        });
        let deliver = |news| Delivery {
            gesture: gesture.clone(),
            news,
        };

        let mut messages = Vec::new();
        let mut widgets = Shell::new(&mut messages);
        let cursor = tracker.cursor();
        self.content.as_widget_mut().update(
            child,
            event,
            layout.child(0),
            cursor,
            renderer,
            clipboard,
            &mut widgets,
            viewport,
        );
        // The signal goes first, because a widget's action takes the moment of the latest signal.
        let is_press = matches!(signal, Some(Signal::Press { .. }));
        let is_press_on_a_widget = is_press && widgets.is_event_captured();
        if !is_press_on_a_widget && let Some(signal) = signal {
            shell.publish(deliver(News::Signal(moment, signal)));
        }
        shell.merge(widgets, |message| deliver(News::Widget(message)));
        if let Event::Window(window::Event::RedrawRequested(now)) = event {
            self.note_animation(tracker, shell);
            if self.needs.is_tracing {
                self.note_regions(*now, child, layout.child(0), renderer);
            }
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
        if self.needs.hides_pointer {
            return mouse::Interaction::Hidden;
        }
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
