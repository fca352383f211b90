//! The page that a participant plays in. It runs as WebAssembly, and decides everything: the script
//! in `assets` only passes [`News`] in, and carries [`Commands`] out.

mod commands;
#[cfg(target_family = "wasm")]
mod exports;
mod flow;
mod host;
mod input;
mod library;
mod news;
mod outbox;
pub(super) mod package;
mod paint;
mod retry;
mod screen;
mod storage;
mod user_agent;

use std::time::Duration;

pub use commands::Commands;
use flow::Flow;
use host::Host;
use input::Inputs;
pub use news::{Envelope, News};
use screen::Screen;

use crate::player::input::{Activity, Signal};
use crate::player::time::{FRAME, HostTime, Moment};
use crate::player::{Interactive, Outcome};

/// The whole state of one tab.
pub struct Page {
    host: Host,
    flow: Flow,
    inputs: Inputs,
    screen: Screen,
}

impl Page {
    /// Takes news as JSON, and returns the commands as JSON. The first news opens the page.
    pub fn answer(page: &mut Option<Page>, news: &str) -> Result<String, serde_json::Error> {
        let envelope: Envelope = serde_json::from_str(news)?;
        if let News::Open(opening) = &envelope.news {
            let package = opening.packaging.as_ref();
            let package = package.map(|packaging| package::Package::new(packaging, &opening.tab));
            let host = Host::new(opening, &envelope, package.transpose()?);
            let flow = Flow::new(opening, host.clone());
            *page = Some(Page {
                inputs: Inputs::new(&flow),
                screen: Screen::default(),
                host,
                flow,
            });
        }
        let commands = page.as_mut().map(|page| page.handle(envelope));
        serde_json::to_string(&commands)
    }

    fn handle(&mut self, envelope: Envelope) -> Commands {
        self.host.begin_turn(&envelope);
        let only_moves_pointer = envelope.news.only_moves_pointer();
        let is_frame = matches!(envelope.news, News::Frame { .. });
        // A browser changes its own controls at once, even if the press is then dropped as an echo.
        if envelope.news.changes_control() {
            self.screen.resend_html();
        }
        let outcome = self.take(envelope.news);
        if only_moves_pointer {
            self.host.state().commands.wants_frame = self.flow.needs().is_dragging;
        } else {
            self.flow.advance();
            let is_new_page = self.inputs.follow(&self.flow, &self.host);
            self.screen
                .paint(&mut self.flow, &self.inputs, &self.host, is_new_page);
            self.screen.show(outcome, &self.inputs, &self.host);
            if is_frame {
                self.screen.note_regions(&self.host);
            }
        }
        let wake = self.flow.needs().wake.map(|wake| wake + self.lag());
        self.host
            .end_turn(wake.into_iter().chain(self.flow.next_advance()).min())
    }

    fn take(&mut self, news: News) -> Outcome {
        let host = &self.host;
        let flow = &mut self.flow;
        let controls = self.screen.controls();
        match news {
            News::Open(_) => {}
            News::Stored { entries } => host.state().storage.replace(entries),
            News::StorageFailed => flow.note_storage_failure(),
            News::Resized(window) => host.resize(window),
            News::Sound { is_running } => host.state().is_sound_running = is_running,
            News::SoundOnset { id, onset } => host.note_sound_onset(id, onset),
            News::Reply { id, body } => flow.take_reply(id, body.as_deref()),
            News::Loaded(outcome) => host.take_media(outcome),
            News::Visible { is_visible } => {
                return self.inputs.change_visibility(is_visible, flow, host);
            }
            News::Focus { is_focused } => return self.inputs.change_focus(is_focused, flow, host),
            News::Pointer(pointer) => return self.inputs.point(&pointer, flow, host),
            News::Key(key) => return self.inputs.press_key(key, controls, flow, host),
            News::Click { control } => return self.inputs.click(controls.get(control), flow, host),
            News::Reach { control } => self.inputs.reach(controls.get(control), flow, host),
            News::Slide { control, share } => {
                self.inputs.slide(controls.get(control), share, flow, host);
            }
            News::Type { text } => Inputs::type_text(text, flow),
            News::EndShown => self.inputs.has_shown_end = true,
            News::Tick => self.tick(),
            News::Frame { regions } => {
                self.screen.take_regions(&regions, host);
                self.frame();
            }
        }
        Outcome::Unused
    }

    /// How long a deadline waits for input that happened before it, and is still on its way.
    fn lag(&self) -> Duration {
        match self.flow.needs().page.activity {
            Activity::Reading => Duration::ZERO,
            Activity::Answering | Activity::Playing => FRAME,
        }
    }

    fn tick(&mut self) {
        let now = self.host.state().now;
        let settled = HostTime(now.0.saturating_sub(self.lag()));
        if self.flow.needs().wake.is_some_and(|wake| wake <= settled) {
            self.host.state().moment = Moment::in_window(settled);
            let signal = Signal::Frame { settled };
            self.inputs.sense(&signal, &mut self.flow, &self.host);
        }
    }

    /// The browser is about to draw what it was last given, so that is an onset.
    fn frame(&mut self) {
        if self.host.show_frame() {
            self.inputs
                .sense(&Signal::Shown, &mut self.flow, &self.host);
        }
    }
}
