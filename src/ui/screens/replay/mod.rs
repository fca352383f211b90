//! A stored session on the real board, at its recorded pace. It only reads.

pub(super) mod reel;
mod view;

use std::time::Instant;

use reel::Reel;

use super::{Action, Context, Next, Screen};
use crate::error::{Error, Result};
use crate::protocol::{Appearance, Setup};
use crate::store::{Manifest, Stored};
use crate::time::Micros;
use crate::ui::app::Element;
use crate::ui::input::{FRAME, Signal};
use crate::ui::kit::{Kit, Look};

const SPEEDS: [f64; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
/// How long a trial's end stays before the next begins.
const LINGER: Micros = Micros::ms(1200);

pub struct Replay {
    look: Look,
    name: String,
    reel: Reel,
    /// An index into `SPEEDS`.
    speed: usize,
    /// While it plays: the latest frame, and the trial's time then.
    playing: Option<(Instant, Micros)>,
    /// The page of the trial picker, while that is open.
    picker: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Act {
    Toggle,
    Step { forwards: bool },
    Faster(isize),
    Seek(Micros),
    Open(usize),
    Pick,
    Turn(i32),
}

impl Replay {
    pub fn new(stored: Stored) -> Result<Replay> {
        // The disks look as they did. The controls are the researcher's, and stay in English.
        let appearance = Manifest::read(&stored.folder)
            .map(|manifest| manifest.plan.setup.appearance)
            .unwrap_or_default();
        let look = Look::new(&Setup {
            appearance: Appearance {
                text_size: 1.0,
                ..appearance
            },
            ..Setup::default()
        });
        let header = &stored.scores.header;
        let name = format!(
            "{}, visit {} ({})",
            header.participant_id, header.visit, header.origin
        );
        let reel = Reel::new(stored.scores.trials).ok_or_else(|| {
            Error::Input(format!(
                "{} has no trial to replay",
                stored.folder.display()
            ))
        })?;
        Ok(Replay {
            look,
            name,
            reel,
            speed: 2,
            playing: Some((Instant::now(), Micros::ZERO)),
            picker: None,
        })
    }

    fn apply(&mut self, act: Act, now: Instant) {
        let mut plays = self.playing.is_some();
        match act {
            Act::Toggle if self.is_at_end() => {
                self.reel.open(0);
                plays = true;
            }
            Act::Toggle => plays = !plays,
            Act::Step { forwards } => {
                self.reel.step(forwards);
                plays = false;
            }
            Act::Faster(steps) => {
                self.speed = self
                    .speed
                    .saturating_add_signed(steps)
                    .min(SPEEDS.len() - 1)
            }
            Act::Seek(time) => self.reel.seek(time),
            Act::Open(index) => {
                self.reel.open(index);
                self.picker = None;
            }
            Act::Pick => {
                (self.picker, plays) = (
                    self.picker
                        .xor(Some((self.reel.index / view::PER_PAGE) as i32)),
                    false,
                )
            }
            Act::Turn(pages) => self.picker = self.picker.map(|page| page + pages),
        }
        self.playing = plays.then_some((now, self.reel.time));
    }

    fn is_at_end(&self) -> bool {
        self.playing.is_none()
            && self.reel.index + 1 == self.reel.trials.len()
            && self.reel.time >= self.reel.length()
    }

    fn play_on(&mut self, now: Instant) {
        let Some((then, time)) = self.playing else {
            return;
        };
        let time = time
            + now
                .saturating_duration_since(then)
                .mul_f64(SPEEDS[self.speed])
                .into();
        self.reel.seek(time);
        self.playing = Some((now, time));
        if time > self.reel.length() + LINGER {
            self.playing = None;
            if !self.is_at_end() {
                self.reel.open(self.reel.index + 1);
                self.playing = Some((now, Micros::ZERO));
            }
        }
    }
}

impl Screen for Replay {
    fn look(&self) -> &Look {
        &self.look
    }

    fn view<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        self.picker
            .map_or_else(|| self.player(kit), |page| self.trial_picker(kit, page))
    }

    fn act(&mut self, action: Action, _: &Context) -> Next {
        if let Action::Replay(act) = action {
            self.apply(act, Instant::now());
        }
        Next::Stay
    }

    fn sense(&mut self, signal: &Signal, context: &Context) -> Option<Next> {
        let act = match signal {
            Signal::Frame { .. } => {
                self.play_on(context.moment.instant);
                return Some(Next::Stay);
            }
            Signal::Key(key) => match (key.name(), self.picker) {
                ("escape", Some(_)) => Act::Pick,
                (_, Some(_)) => return None,
                ("escape", _) => return Some(Next::Leave),
                (name @ ("left" | "right"), _) => Act::Step {
                    forwards: name == "right",
                },
                (name @ ("up" | "down"), _) => Act::Faster(if name == "up" { 1 } else { -1 }),
                ("pageup", _) => Act::Open(self.reel.index.saturating_sub(1)),
                ("pagedown", _) => Act::Open(self.reel.index + 1),
                ("home", _) => Act::Open(self.reel.index),
                ("end", _) => Act::Seek(self.reel.length()),
                _ => return None,
            },
            _ => return None,
        };
        self.apply(act, context.moment.instant);
        Some(Next::Stay)
    }

    fn wake(&self) -> Option<Instant> {
        self.playing.map(|(then, _)| then + 2 * FRAME)
    }
}
