//! The replay screen, which plays a stored session on the board at its recorded pace. It changes no
//! file.

mod picker;
mod playhead;
mod pointer;
mod recent_events;
mod view;

use std::time::Instant;

use crate::player::input::Named;
use playhead::Playhead;

use crate::base::time::Micros;
use crate::data::{Manifest, Stored};
use crate::desktop::error::Error;
use crate::desktop::screen::{Next, Screen, WindowState};
use crate::desktop::widgets::{Element, Kit, Look};
use crate::engine::plan::{Setup, Style};
use crate::player::Needs;
use crate::player::input::{Key, KeyName, Signal};
use crate::player::time::FRAME;
use crate::player::time::HostTime;
use crate::player::view::Button;
use crate::study::Assets;

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
const INDEX_OF_REAL_SPEED: usize = 2;

/// How long a trial's final board stays in view before the next trial begins.
const TIME_BETWEEN_TRIALS: Micros = Micros::ms(1200);

/// The screen of `hanoi replay`.
pub struct Replay {
    look: Look,
    title: String,
    playhead: Playhead,
    /// The playback speed, as an index into `SPEEDS`.
    speed: usize,
    playing: Option<Playing>,
    /// The page of the trial picker, while that is open.
    picker: Option<i32>,
}

/// When the latest frame was drawn, and the time in the trial that it showed. That time runs on
/// past the trial's end, during the pause before the next trial.
#[derive(Clone, Copy)]
struct Playing {
    frame: HostTime,
    time: Micros,
}

/// What a control of the replay does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Message {
    TogglePlaying,
    StepForwards,
    StepBack,
    ChangeSpeed(isize),
    Seek(Micros),
    OpenTrial(usize),
    TogglePicker,
    TurnPicker(i32),
    Close,
}

impl Replay {
    pub fn new(mut stored: Stored) -> Result<Replay, Error> {
        stored.amendments.apply(&mut stored.scores);
        let header = &stored.scores.header;
        let title = format!("{} ({})", header.title(), header.origin);
        let look = look_of(&stored);
        let playhead = Playhead::new(stored.scores.trials);
        let mut replay = Replay {
            look,
            title,
            playhead: playhead.ok_or(Error::NothingToReplay(stored.folder))?,
            speed: INDEX_OF_REAL_SPEED,
            playing: Some(Playing {
                frame: Instant::now().into(),
                time: Micros::ZERO,
            }),
            picker: None,
        };
        replay.take_on_trials_look();
        Ok(replay)
    }

    fn take_on_trials_look(&mut self) {
        let mut appearance = self.playhead.trial().shown().settings.appearance.clone();
        if let Some(appearance) = &mut appearance {
            appearance.text_size = 1.0;
        }
        self.look.restyle(&Style {
            appearance,
            ..Style::default()
        });
    }

    fn handle(&mut self, message: Message, now: HostTime) -> Next<Message> {
        let mut is_playing = self.playing.is_some();
        match message {
            Message::TogglePlaying => {
                if !is_playing && self.is_at_end() {
                    self.playhead.open(0);
                }
                is_playing = !is_playing;
            }
            Message::StepForwards => {
                self.playhead.step_forwards();
                is_playing = false;
            }
            Message::StepBack => {
                self.playhead.step_back();
                is_playing = false;
            }
            Message::ChangeSpeed(steps) => {
                self.speed = self
                    .speed
                    .saturating_add_signed(steps)
                    .min(SPEEDS.len() - 1);
            }
            Message::Seek(time) => self.playhead.seek(time),
            Message::OpenTrial(index) => {
                self.playhead.open(index);
                self.picker = None;
            }
            Message::TogglePicker => {
                self.picker = match self.picker {
                    Some(_) => None,
                    None => Some(picker::page_of(self.playhead.index)),
                };
                is_playing = false;
            }
            Message::TurnPicker(pages) => self.picker = self.picker.map(|page| page + pages),
            Message::Close => return Next::Leave,
        }
        self.take_on_trials_look();
        let time = self.playhead.time;
        self.playing = is_playing.then_some(Playing { frame: now, time });
        Next::Stay
    }

    fn is_at_end(&self) -> bool {
        self.playhead.is_in_last_trial() && self.playhead.time >= self.playhead.length()
    }

    fn play_on(&mut self, now: HostTime) {
        let Some(playing) = self.playing else { return };
        let passed = now - playing.frame;
        let mut time = playing.time + passed.mul_f64(SPEEDS[self.speed]).into();
        self.playhead.seek(time);
        if time > self.playhead.length() + TIME_BETWEEN_TRIALS {
            if self.playhead.is_in_last_trial() {
                self.playing = None;
                return;
            }
            self.playhead.open(self.playhead.index + 1);
            self.take_on_trials_look();
            time = Micros::ZERO;
        }
        self.playing = Some(Playing { frame: now, time });
    }

    fn message_of(&self, key: &Key) -> Option<Message> {
        let KeyName::Named(named) = &key.name else {
            return None;
        };
        if self.picker.is_some() {
            return (*named == Named::Escape).then_some(Message::TogglePicker);
        }
        let index = self.playhead.index;
        Some(match named {
            Named::Escape => Message::Close,
            Named::ArrowLeft => Message::StepBack,
            Named::ArrowRight => Message::StepForwards,
            Named::ArrowUp => Message::ChangeSpeed(1),
            Named::ArrowDown => Message::ChangeSpeed(-1),
            Named::PageUp => Message::OpenTrial(index.saturating_sub(1)),
            Named::PageDown => Message::OpenTrial(index + 1),
            Named::Home => Message::OpenTrial(index),
            Named::End => Message::Seek(self.playhead.length()),
            _ => return None,
        })
    }
}

/// Takes the board's appearance from the session's stored plan, for trials whose log does not
/// record one. The replay's controls are for the researcher, and stay in English.
fn look_of(stored: &Stored) -> Look {
    let mut setup = Setup::default();
    let mut pictures = Assets::default();
    // A replay also works without the stored plan. Plain disks then take the place of any pictures.
    if let Ok(manifest) = Manifest::read(&stored.folder) {
        pictures = manifest.read_pictures(&stored.folder);
        setup.appearance = manifest.plan.setup.appearance;
        setup.appearance.text_size = 1.0;
    }
    Look::new(&setup, pictures)
}

impl Screen for Replay {
    type Message = Message;

    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        match self.picker {
            Some(page) => picker::view(kit, &self.playhead, page),
            None => view::view(kit, self),
        }
    }

    fn buttons(&self) -> Vec<Button<Message>> {
        match self.picker {
            Some(page) => picker::buttons(&self.playhead, page),
            None => view::buttons(self).into(),
        }
    }

    /// Reads the clock afresh. Dragging the timeline sends no signal, so the window's time of the
    /// last signal may be old.
    fn update(&mut self, message: Message, _: &WindowState) -> Next<Message> {
        self.handle(message, Instant::now().into())
    }

    fn sense(&mut self, signal: &Signal, state: &WindowState) -> Option<Next<Message>> {
        let now = state.moment.instant;
        match signal {
            Signal::Frame { .. } => {
                self.play_on(now);
                Some(Next::Stay)
            }
            Signal::Key(key) => Some(self.handle(self.message_of(key)?, now)),
            _ => None,
        }
    }

    fn needs(&self) -> Needs {
        Needs {
            wake: self.playing.map(|playing| playing.frame + 2 * FRAME),
            ..Needs::default()
        }
    }
}
