//! The widget around every screen. Input is taken here, because iced's subscriptions come a frame late and
//! drop events when the window stalls.

use std::time::Instant;

use iced::advanced::widget::{Operation, Tree, tree};
use iced::advanced::{Clipboard, Layout, Shell, Widget, layout, renderer};
use iced::{Event, Length, Rectangle, Renderer, Size, Theme, keyboard, mouse, window};

use super::echo::{Gesture, Means, Stroke};
use super::pointer::{Pointer, Reading};
use super::upkeep::{KeepFocus, Survey};
use super::{FRAME, Key, Signal};
use crate::device::{Edge, Moment};
use crate::protocol::Bindings;
use crate::ui::app::{Element, Message};
use crate::ui::screens::{Context, Screen};

pub struct Surface<'a> {
    content: Element<'a>,
    context: &'a Context,
    screen: &'a dyn Screen,
}

struct State {
    pointer: Pointer,
    /// When the last three frames began, latest first.
    frames: [Instant; 3],
    awaited: Option<Instant>,
    survey: Survey,
    /// The page that was surveyed.
    page_number: usize,
    /// The latest press. The next release belongs to it.
    gesture: Option<Gesture>,
    /// `None` until the window first has the keyboard.
    is_focused: Option<bool>,
}

impl State {
    fn cursor(&self) -> mouse::Cursor {
        self.pointer
            .at
            .map_or(mouse::Cursor::Unavailable, mouse::Cursor::Available)
    }

    /// The gesture that an event's signals belong to.
    fn gesture_of(
        &mut self,
        signal: &Signal,
        began: Instant,
        window: Size,
        keys: &Bindings,
    ) -> Option<Gesture> {
        let (means, stroke) = match signal {
            Signal::Key(key) if key.continues(keys) => (Means::ContinueKey, Stroke::Command),
            Signal::Key(key) => {
                let is_a_peg = keys.pegs.iter().any(|peg| key.is(peg));
                (
                    Means::OtherKey(key.name().to_owned()),
                    if is_a_peg {
                        Stroke::Move
                    } else {
                        Stroke::Command
                    },
                )
            }
            // The board acts on the press, and a button on the release.
            Signal::Press { at, .. } => (Means::Pointer { at: *at, window }, Stroke::Move),
            Signal::Release { dragged, .. } => {
                let stroke = if *dragged {
                    Stroke::Drag
                } else {
                    Stroke::Command
                };
                return self
                    .gesture
                    .clone()
                    .map(|gesture| Gesture { stroke, ..gesture });
            }
            _ => return None,
        };
        self.gesture = Some(Gesture {
            began,
            means,
            stroke,
        });
        self.gesture.clone()
    }
}

impl<'a> Surface<'a> {
    pub fn new(content: Element<'a>, context: &'a Context, screen: &'a dyn Screen) -> Surface<'a> {
        Surface {
            content,
            context,
            screen,
        }
    }

    fn moment(&self, event: &Event, now: Instant) -> Moment {
        let sensors = &self.context.sensors;
        let edge = match event {
            Event::Mouse(mouse::Event::ButtonPressed(_)) => Edge::Press,
            Event::Mouse(mouse::Event::ButtonReleased(_)) => Edge::Release,
            Event::Keyboard(keyboard::Event::KeyPressed { repeat: false, .. }) => Edge::Key,
            Event::Window(_) => return Moment::in_window(sensors.stamper.before_pending(now)),
            _ => return Moment::in_window(now),
        };
        let moment = sensors.stamper.claim(edge, now);
        sensors.pace.borrow_mut().served(moment.instant, now);
        moment
    }

    fn frame(&self, state: &mut State, now: Instant, size: Size, shell: &mut Shell<Message>) {
        // iced repeats a frame's event after each message that it causes.
        if now != state.frames[0] {
            // Each turn of the loop reads input, draws, and only then delivers the input. So it takes two more
            // frames to be sure of what happened before this one.
            state.frames = [now, state.frames[0], state.frames[1]];
            let (settled, sensors) = (state.frames[2], &self.context.sensors);
            sensors.stamper.settle(settled);
            let mut pace = sensors.pace.borrow_mut();
            state
                .awaited
                .into_iter()
                .for_each(|due| pace.served(due, now));
            pace.frame(now);
            if size != self.context.size {
                shell.publish(Message::Resized(size));
            }
            if self.screen.wake().is_some_and(|wake| wake <= now) {
                shell.publish(Message::Signal(
                    Moment::in_window(now),
                    Signal::Frame { settled },
                ));
            }
        }
        if self.context.sensors.pace.borrow().is_timing() {
            shell.request_redraw();
        }
        state.awaited = self.screen.wake().map(|wake| wake.max(now));
        state
            .awaited
            .into_iter()
            .for_each(|wake| shell.request_redraw_at(wake));
    }

    fn keep_in_view(
        &mut self,
        state: &mut State,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
    ) {
        let page_number = self.context.page_number;
        let mut run = |mut survey: Survey| {
            self.content
                .as_widget_mut()
                .operate(tree, layout, renderer, &mut survey);
            survey
        };
        let is_new_page = std::mem::replace(&mut state.page_number, page_number) != page_number;
        let survey = run(if is_new_page {
            Survey::from_the_top()
        } else {
            Survey::default()
        });
        state.survey = survey.correction(&state.survey).map_or(survey, run);
    }

    fn window_signal(
        &self,
        event: &window::Event,
        state: &mut State,
        shell: &mut Shell<Message>,
    ) -> Option<Signal> {
        match event {
            window::Event::Focused | window::Event::Unfocused => {
                let is_focused = *event == window::Event::Focused;
                self.context.sensors.stamper.set_focused(is_focused);
                let was_focused = state.is_focused;
                state.is_focused = Some(is_focused).filter(|_| is_focused || was_focused.is_some());
                if was_focused == Some(!is_focused) {
                    state.pointer.forget();
                    return Some(Signal::Focus(is_focused));
                }
            }
            window::Event::CloseRequested => return Some(Signal::CloseRequested),
            window::Event::FileDropped(path) => return Some(Signal::FileDropped(path.clone())),
            window::Event::Rescaled(scale) => shell.publish(Message::Rescaled(*scale)),
            _ => {}
        }
        None
    }
}

impl Widget<Message, Theme, Renderer> for Surface<'_> {
    fn size(&self) -> Size<Length> {
        Size::new(Length::Fill, Length::Fill)
    }

    fn tag(&self) -> tree::Tag {
        tree::Tag::of::<State>()
    }

    fn state(&self) -> tree::State {
        tree::State::new(State {
            pointer: Pointer::default(),
            frames: [Instant::now(); 3],
            awaited: None,
            survey: Survey::default(),
            page_number: 0,
            gesture: None,
            is_focused: None,
        })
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
        let node = content.layout(&mut tree.children[0], renderer, limits);
        content.operate(
            &mut tree.children[0],
            Layout::new(&node),
            renderer,
            &mut KeepFocus,
        );
        layout::Node::with_children(limits.max(), vec![node])
    }

    fn operate(
        &mut self,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
        operation: &mut dyn Operation,
    ) {
        self.content.as_widget_mut().operate(
            &mut tree.children[0],
            layout.child(0),
            renderer,
            operation,
        );
    }

    fn update(
        &mut self,
        tree: &mut Tree,
        event: &Event,
        layout: Layout,
        _: mouse::Cursor,
        renderer: &Renderer,
        clipboard: &mut dyn Clipboard,
        shell: &mut Shell<Message>,
        viewport: &Rectangle,
    ) {
        let (moment, state) = (
            self.moment(event, Instant::now()),
            tree.state.downcast_mut::<State>(),
        );
        let Reading::Signals(mut signals) = state.pointer.read(
            event,
            layout.bounds(),
            moment.instant,
            self.screen.is_dragging(),
        ) else {
            return;
        };
        let mut is_reserved = false;
        match event {
            Event::Window(window::Event::RedrawRequested(now)) => {
                self.frame(state, *now, layout.bounds().size(), shell);
                self.keep_in_view(state, &mut tree.children[0], layout.child(0), renderer);
                if state.survey.shows_the_end() && !self.context.has_shown_end {
                    shell.publish(Message::EndShown {
                        page_number: state.page_number,
                    });
                }
            }
            Event::Window(event) => signals.extend(self.window_signal(event, state, shell)),
            Event::Keyboard(keyboard::Event::KeyPressed {
                key,
                modified_key,
                physical_key,
                modifiers,
                repeat,
                ..
            }) => {
                let key = Key::new(key, modified_key, *physical_key, *modifiers);
                let reserved = self.screen.reserved_key(moment.instant);
                is_reserved = key
                    .as_ref()
                    .zip(reserved)
                    .is_some_and(|(key, reserved)| key.is(reserved));
                signals.extend(key.filter(|_| !repeat).map(Signal::Key));
            }
            _ => {}
        }
        // A scanner's pulse is nobody's gesture, and so never an echo.
        let gesture = signals.first().filter(|_| !is_reserved).and_then(|signal| {
            state.gesture_of(
                signal,
                moment.instant,
                layout.bounds().size(),
                &self.screen.look().keys,
            )
        });
        let sensors = &self.context.sensors;
        if state
            .pointer
            .at
            .is_some_and(|at| sensors.pointer.replace(at) != at)
            && state.pointer.is_down()
        {
            shell.request_redraw_at(state.frames[0] + FRAME);
        }
        let mut messages = Vec::new();
        let mut own_shell = Shell::new(&mut messages);
        // A button acts on release, and its action takes the moment of the signal before it.
        let press = signals.pop_if(|signal| matches!(signal, Signal::Press { .. }));
        for signal in signals {
            own_shell.publish(Message::Signal(moment, signal));
        }
        if !is_reserved {
            let (content, cursor) = (self.content.as_widget_mut(), state.cursor());
            content.update(
                &mut tree.children[0],
                event,
                layout.child(0),
                cursor,
                renderer,
                clipboard,
                &mut own_shell,
                viewport,
            );
        }
        if let Some(press) = press.filter(|_| !own_shell.is_event_captured()) {
            own_shell.publish(Message::Signal(moment, press));
        }
        // Whether it is an echo cannot be told here: the first press may still be in the same batch.
        shell.merge(own_shell, |message| match &gesture {
            Some(gesture) => Message::Caused(gesture.clone(), Box::new(message)),
            None => message,
        });
    }

    fn mouse_interaction(
        &self,
        tree: &Tree,
        layout: Layout,
        _: mouse::Cursor,
        viewport: &Rectangle,
        renderer: &Renderer,
    ) -> mouse::Interaction {
        let cursor = tree.state.downcast_ref::<State>().cursor();
        self.content.as_widget().mouse_interaction(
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
        let cursor = tree.state.downcast_ref::<State>().cursor();
        self.content.as_widget().draw(
            &tree.children[0],
            renderer,
            theme,
            style,
            layout.child(0),
            cursor,
            viewport,
        );
    }
}

impl<'a> From<Surface<'a>> for Element<'a> {
    fn from(surface: Surface<'a>) -> Element<'a> {
        Element::new(surface)
    }
}
