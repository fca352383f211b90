//! Remembers what has been painted, and tells the script only what has changed.

use super::flow::{Flow, Message, Shown};
use super::host::Host;
use super::input::Inputs;
use super::paint::{self, Control, Painted, Surface};
use crate::player::board::Motion;
use crate::player::host::{Clock, HostWindow};
use crate::player::{Interactive, Outcome, Reply, SCROLLED_LINE};

/// What the browser is showing.
#[derive(Default)]
pub struct Screen {
    painted: Painted<Message>,
    /// Whether the last painting differed from the one before it.
    has_changed: bool,
    must_resend: bool,
    stage: String,
    motion: Option<Motion>,
}

impl Screen {
    pub fn controls(&self) -> &[Control<Message>] {
        &self.painted.controls
    }

    /// Has the HTML sent again, even if it is the same.
    pub fn resend_html(&mut self) {
        self.must_resend = true;
    }

    pub fn paint(&mut self, flow: &mut Flow, inputs: &Inputs, host: &Host, is_new_page: bool) {
        flow.set_page_room(paint::page_room(host.size()));
        let library = host.state().library.clone();
        let surface = Surface {
            styling: flow.styling(),
            library: &library,
            window: host.size(),
            has_shown_end: inputs.has_shown_end,
            hides_pointer: flow.needs().hides_pointer,
        };
        let painted = match flow.shown() {
            Shown::Own(view) => paint::view(view, surface, None),
            Shown::Session(view) => {
                paint::view(view, surface, Some(paint::press_peg)).embed(Message::Session)
            }
            Shown::Demo(view) => paint::view(view, surface, None).embed(Message::Demo),
        };
        let pointer = inputs.pointer.at.unwrap_or_default();
        let stage = paint::stage(
            painted.scene,
            surface,
            pointer,
            host.now(),
            &mut self.motion,
        );

        let commands = &mut host.state().commands;
        commands.is_new_page = is_new_page;
        commands.awaits_end = !inputs.has_shown_end;
        commands.wants_frame = self.motion.as_ref().is_some_and(Motion::is_moving);
        self.has_changed = painted.html != self.painted.html;
        let is_sent = std::mem::take(&mut self.must_resend) || is_new_page || self.has_changed;
        commands.html = is_sent.then(|| painted.html.clone());
        commands.stage = (stage != self.stage).then(|| stage.clone());
        commands.announce = (painted.news != self.painted.news).then(|| painted.news.clone());
        self.painted = painted;
        self.stage = stage;
    }

    /// Scrolls, and moves the browser's focus, as an input's outcome calls for.
    pub fn show(&self, outcome: Outcome, inputs: &Inputs, host: &Host) {
        let unit = paint::page_unit(host.size());
        let commands = &mut host.state().commands;
        commands.is_used = outcome != Outcome::Unused;
        match outcome {
            Outcome::Unused => {}
            Outcome::Scroll(lines) => commands.scroll = lines * SCROLLED_LINE * unit,
            Outcome::MovedFocus => {
                let mut controls = self.controls().iter();
                commands.focus = controls.position(|control| control.action() == inputs.focus());
            }
            Outcome::Done(reply) => {
                // A press that changes nothing must not undo the participant's own scrolling.
                commands.reveal = self.has_changed && !commands.is_new_page;
                commands.focus = self.painted.current.filter(|_| reply == Reply::ShowAnswer);
            }
        }
    }
}
