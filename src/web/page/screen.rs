//! Remembers what has been painted, and tells the script only what has changed.

use super::flow::{Flow, Message, Shown};
use super::host::Host;
use super::input::Inputs;
use super::paint::{self, Control, Painted, Surface};
use crate::engine::session::event::Region;
use crate::player::board::Motion;
use crate::player::geometry::Rectangle;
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
    regions_of_stage: Vec<(Region, Rectangle)>,
    /// The regions that the browser has laid out, as of the latest frame.
    regions_of_html: Vec<(Region, Rectangle)>,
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
        let (stage, regions_of_stage) = paint::stage(
            painted.scene,
            surface,
            pointer,
            host.now(),
            &mut self.motion,
        );

        let is_tracing = flow.needs().is_tracing;
        let state = &mut *host.state();
        state.trail.is_wanted = is_tracing;
        let commands = &mut state.commands;
        commands.is_new_page = is_new_page;
        commands.awaits_end = !inputs.has_shown_end;
        self.has_changed = painted.html != self.painted.html;
        let may_have_moved_regions = self.has_changed || regions_of_stage != self.regions_of_stage;
        commands.wants_frame = self.motion.as_ref().is_some_and(Motion::is_moving)
            || (is_tracing && may_have_moved_regions);
        let is_sent = std::mem::take(&mut self.must_resend) || is_new_page || self.has_changed;
        commands.html = is_sent.then(|| painted.html.clone());
        commands.stage = (stage != self.stage).then(|| stage.clone());
        commands.announce = (painted.news != self.painted.news).then(|| painted.news.clone());
        self.painted = painted;
        self.stage = stage;
        self.regions_of_stage = regions_of_stage;
    }

    /// Takes the regions that the script has measured for a frame, and notes them.
    pub fn take_regions(&mut self, measured: &[(Region, [f32; 4])], host: &Host) {
        let as_part = |&(region, [x, y, width, height]): &(Region, [f32; 4])| {
            (
                region,
                Rectangle {
                    x,
                    y,
                    width,
                    height,
                },
            )
        };
        self.regions_of_html = measured.iter().map(as_part).collect();
        self.note_regions(host);
    }

    /// Notes the regions of the frame that is about to be drawn.
    pub fn note_regions(&self, host: &Host) {
        let parts = [&*self.regions_of_stage, &self.regions_of_html].concat();
        let state = &mut *host.state();
        if state.trail.is_wanted {
            state
                .trail
                .note_frame(state.now, &parts, state.window.scale);
        }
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
