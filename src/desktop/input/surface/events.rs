//! How the surface times and sorts iced's events.

use std::time::Instant;

use iced::advanced::widget::Tree;
use iced::advanced::{Layout, Shell};
use iced::window::RedrawRequest;
use iced::{Event, keyboard, mouse, touch, window};

use super::Surface;
use super::tracker::Tracker;
use crate::desktop::device::{InputKind, Moment};
use crate::desktop::input::focus::{Survey, Target};
use crate::desktop::input::operations::ScrollPosition;
use crate::desktop::input::regions::RegionSurvey;
use crate::desktop::input::{Delivery, News, translate};
use crate::desktop::renderer::Renderer;
use crate::engine::plan::Binding;
use crate::player::geometry::Size;
use crate::player::input::{Key, KeyName, Keystroke, Named, PointerOutcome, Signal};
use crate::player::time::{FRAME, HostTime};

/// Sends the app a message that no gesture has caused.
pub fn publish<M>(shell: &mut Shell<Delivery<M>>, news: News<M>) {
    shell.publish(Delivery {
        gesture: None,
        news,
    });
}

/// Which way an event moves the focus, if it is a press of Tab.
pub fn tab_step(event: &Event) -> Option<isize> {
    let (stroke, _) = translate::keystroke(event)?;
    match Key::new(&stroke)?.name {
        KeyName::Named(Named::Tab) => Some(1),
        KeyName::BackTab => Some(-1),
        _ => None,
    }
}

impl<M> Surface<'_, M> {
    pub(super) fn move_focus(
        &mut self,
        target: Target,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
    ) {
        let content = self.content.as_widget_mut();
        let mut survey = Survey::default();
        content.operate(tree, layout, renderer, &mut survey);
        let mut movement = survey.move_to(target);
        content.operate(tree, layout, renderer, &mut movement);
        content.operate(tree, layout, renderer, &mut movement.selection());
    }

    /// When the event happened, as well as that is known.
    pub(super) fn moment_of(&self, event: &Event, now: Instant) -> Moment {
        let sensors = self.sensors;
        let kind = match event {
            Event::Mouse(mouse::Event::ButtonPressed(_)) => InputKind::Press,
            Event::Mouse(mouse::Event::ButtonReleased(_)) => InputKind::Release,
            Event::Keyboard(keyboard::Event::KeyPressed { repeat: false, .. }) => InputKind::Key,
            Event::Touch(touch::Event::FingerPressed { .. }) => InputKind::Touch,
            Event::Touch(touch::Event::FingerLifted { .. }) => InputKind::Lift,
            Event::Touch(touch::Event::FingerLost { .. })
            | Event::Window(window::Event::Unfocused) => {
                // These events put a lifted piece back, so their time is the time of an attempt.
                let moment = sensors.before_pending(now);
                return sensors.late_if_stalled(moment, now);
            }
            Event::Window(_) => return sensors.before_pending(now),
            _ => return Moment::in_window(now),
        };
        sensors.moment_of(kind, now)
    }

    /// Deals with a frame that is about to be drawn.
    pub(super) fn frame(
        &self,
        tracker: &mut Tracker,
        now: Instant,
        size: Size,
        shell: &mut Shell<Delivery<M>>,
    ) {
        // iced repeats a frame's event after each message that it causes.
        if now != tracker.latest_frame() {
            let settled = tracker.begin_frame(now);
            self.sensors.stamper.settle(settled);
            self.sensors.frame_began.set(Some(now));
            if size != self.viewport.size {
                publish(shell, News::Resized(size));
            }
            if self.needs.wake.is_some_and(|wake| wake <= now.into()) {
                let signal = Signal::Frame {
                    settled: settled.into(),
                };
                let moment = self.sensors.before_pending(now).in_host_time();
                publish(shell, News::Signal(moment, signal));
            }
        }
        if let Some(wake) = self.needs.wake.map(Instant::from) {
            shell.request_redraw_at(wake.max(now));
        }
    }

    /// Tells the compositor whether more frames will follow, once every widget has asked for its
    /// own.
    pub(super) fn note_animation(&self, tracker: &Tracker, shell: &Shell<Delivery<M>>) {
        let is_next_frame_due = match shell.redraw_request() {
            RedrawRequest::NextFrame => true,
            RedrawRequest::At(due) => due <= tracker.latest_frame() + 2 * FRAME,
            RedrawRequest::Wait => false,
        };
        let is_animating = is_next_frame_due || tracker.pointer.is_down();
        self.sensors.is_animating.set(is_animating);
    }

    pub(super) fn note_regions(
        &mut self,
        frame: Instant,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
    ) {
        let mut survey = RegionSurvey::default();
        let content = self.content.as_widget_mut();
        content.operate(tree, layout, renderer, &mut survey);
        let mut trail = self.sensors.trail.borrow_mut();
        trail.note_frame(frame.into(), &survey.parts, self.viewport.scale);
    }

    /// Scrolls to whatever should be in view, and tells the app once the page's end has been shown.
    pub(super) fn keep_in_view(
        &mut self,
        tracker: &mut Tracker,
        tree: &mut Tree,
        layout: Layout,
        renderer: &Renderer,
        shell: &mut Shell<Delivery<M>>,
    ) {
        let mut scroll_and_measure = |target| {
            let mut position = ScrollPosition::at(target);
            let content = self.content.as_widget_mut();
            content.operate(tree, layout, renderer, &mut position);
            position
        };
        let page_number = self.viewport.page_number;
        let is_new_page = tracker.page_number != page_number;
        let mut position = scroll_and_measure(is_new_page.then_some(0.0));
        let is_changed_by_key = tracker.changes_by_key != self.viewport.changes_by_key;
        if let Some(offset) = position.correction(&tracker.scroll, is_changed_by_key) {
            position = scroll_and_measure(Some(offset));
        }
        tracker.scroll = position;
        tracker.page_number = page_number;
        tracker.changes_by_key = self.viewport.changes_by_key;
        if position.shows_the_end() && !self.viewport.has_shown_end {
            publish(shell, News::EndShown { page_number });
        }
    }

    /// What an event means to a screen, if anything. A key that is held down signals only once.
    pub(super) fn signal_of(
        &self,
        event: &Event,
        pointer: PointerOutcome,
        at: HostTime,
        tracker: &mut Tracker,
        shell: &mut Shell<Delivery<M>>,
    ) -> Option<Signal> {
        if let PointerOutcome::Signal(signal) = pointer {
            return Some(signal);
        }
        if let Event::Window(event) = event {
            if matches!(event, window::Event::Moved(_) | window::Event::Resized(_)) {
                self.sensors.trail.borrow_mut().lose_pointer(at);
            }
            return self.window_event(event, tracker, shell);
        }
        let (stroke, is_repeat) = translate::keystroke(event)?;
        if let Some(shortcut) = stroke.shortcut() {
            return Some(Signal::Shortcut(shortcut));
        }
        let key = self.key_of(&stroke, at)?;
        (!is_repeat).then_some(Signal::Key(key))
    }

    /// Whether the event presses the key that the screen keeps from its widgets.
    pub(super) fn is_reserved(&self, event: &Event, at: HostTime) -> bool {
        self.reserved_key(at).is_some_and(|reserved| {
            let key = translate::keystroke(event).and_then(|(stroke, _)| self.key_of(&stroke, at));
            key.is_some_and(|key| key.is_bound_to(reserved))
        })
    }

    fn reserved_key(&self, at: HostTime) -> Option<Binding> {
        self.needs.reserved_key?.at(at)
    }

    /// Reads a keystroke as one of the keys that have a job at that time, if it can be one.
    fn key_of(&self, stroke: &Keystroke, at: HostTime) -> Option<Key> {
        let keys = &self.look.styling.keys;
        let of_trial = &self.needs.keys_of_trial;
        Some(Key::new(stroke)?.for_bindings(keys, of_trial, self.reserved_key(at)))
    }

    fn window_event(
        &self,
        event: &window::Event,
        tracker: &mut Tracker,
        shell: &mut Shell<Delivery<M>>,
    ) -> Option<Signal> {
        match event {
            window::Event::Focused | window::Event::Unfocused => {
                let is_focused = *event == window::Event::Focused;
                self.sensors.stamper.set_focused(is_focused);
                tracker.change_focus(is_focused)
            }
            window::Event::CloseRequested => Some(Signal::CloseRequested),
            window::Event::FileDropped(path) => Some(Signal::FileDropped(path.clone())),
            window::Event::Rescaled(scale) => {
                publish(shell, News::Rescaled(*scale));
                None
            }
            _ => None,
        }
    }

    /// Has a dragged piece drawn again once in each frame, however often the pointer reports.
    pub(super) fn follow_pointer(&self, tracker: &Tracker, shell: &mut Shell<Delivery<M>>) {
        let Some(at) = tracker.pointer.at else { return };
        let has_moved = self.viewport.pointer.replace(at) != at;
        if has_moved && tracker.pointer.is_down() {
            shell.request_redraw_at(tracker.latest_frame() + FRAME);
        }
    }
}
