//! What presses, releases and keys mean on the board.

use super::event::{Attempt, Event, Method, Outcome, Pickup, Reason};
use super::input::{Input, Spot, Stamp};
use super::{Session, Trial};
use crate::protocol::{Control, Mode, Pick};
use crate::puzzle::Peg;
use crate::time::Micros;

/// How the disk in hand is held.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grip {
    method: Method,
    /// The button or the finger is still down.
    pub is_down: bool,
}

impl Session {
    pub(super) fn play(&mut self, stamp: Stamp, input: Input) {
        let Some(trial) = self
            .trial
            .as_ref()
            .filter(|trial| stamp.time >= trial.onset)
        else {
            return;
        };
        // Two sources can stamp a fraction of a millisecond out of order. The order of arrival is the true one.
        let stamp = Stamp {
            time: stamp.time.max(self.time()),
            ..stamp
        };
        let (settings, time) = (&trial.shown.settings, stamp.time);
        let (is_playing, is_demo) = (settings.mode == Mode::Play, settings.mode == Mode::Demo);
        let (drags, clicks) = (
            settings.allows(Control::Drag),
            settings.allows(Control::Click),
        );
        let (grip, from) = (self.grip, trial.held.map(|(pickup, _)| pickup.from));
        match input {
            Input::Step(method) if is_demo && !trial.is_locked(time) => {
                if let Some(step) = trial.best_move() {
                    self.attempt(stamp, Some(method), trial.judge(step.from, Some(step.to)));
                }
            }
            _ if is_demo => {}
            Input::Press { spot, touch } if drags || clicks => {
                let click = if touch { Method::Touch } else { Method::Click };
                match grip {
                    Some(Grip { is_down: false, .. }) if clicks => {
                        self.drop_on(stamp, Some(spot.peg), click)
                    }
                    Some(Grip { is_down: false, .. }) => {}
                    _ => {
                        // A disk still in hand means that its release never arrived.
                        self.put_back(time);
                        let method = if touch || clicks { click } else { Method::Drag };
                        self.pick_up(
                            stamp,
                            spot,
                            Grip {
                                method,
                                is_down: true,
                            },
                        );
                    }
                }
            }
            Input::Release { peg, dragged } => match grip {
                Some(Grip {
                    method,
                    is_down: true,
                }) if peg.is_none() || !clicks || (drags && (dragged || peg != from)) => {
                    self.drop_on(
                        stamp,
                        peg,
                        if method == Method::Click && drags {
                            Method::Drag
                        } else {
                            method
                        },
                    );
                }
                Some(grip) => {
                    self.grip = Some(Grip {
                        is_down: false,
                        ..grip
                    })
                }
                None => {}
            },
            Input::PointerLost if grip.is_some_and(|grip| grip.is_down) => self.put_back(time),
            Input::PegKey(peg) if settings.allows(Control::Keys) => match grip {
                None => self.pick_up(
                    stamp,
                    Spot {
                        peg,
                        level: None,
                        reach: 1,
                    },
                    Grip {
                        method: Method::Keys,
                        is_down: false,
                    },
                ),
                Some(Grip { is_down: false, .. }) => self.drop_on(stamp, Some(peg), Method::Keys),
                Some(_) => {}
            },
            Input::Recorded { from, to } => self.attempt(stamp, None, trial.judge(from, Some(to))),
            Input::RecordEnds => self.end_trial(time, Outcome::Unfinished),
            Input::Hint
                if is_playing && settings.hints && !trial.hinted && !trial.is_locked(time) =>
            {
                self.emit(time, Event::Hint)
            }
            Input::GiveUp if is_playing && settings.give_up && !trial.is_locked(time) => {
                self.end_trial(time, Outcome::GaveUp)
            }
            _ => {}
        }
    }

    fn pick_up(&mut self, stamp: Stamp, spot: Spot, grip: Grip) {
        let Some(trial) = &self.trial else { return };
        let (settings, from) = (&trial.shown.settings, spot.peg);
        let top = trial.state.top(from);
        let picks_disks = settings.pick == Pick::Disk && settings.mode == Mode::Play;
        let pressed = spot
            .level
            .and_then(|level| trial.state.stack(from).nth(level))
            .filter(|&disk| picks_disks && disk >= spot.reach);
        let disk = pressed.or(top);
        let reason = match disk {
            _ if trial.is_locked(stamp.time) => Reason::Locked,
            None => Reason::EmptyPeg,
            Some(_) if disk != top => Reason::CoveredDisk,
            Some(disk) => {
                self.emit(
                    stamp.time,
                    Event::Pickup(Pickup {
                        disk,
                        from,
                        source: stamp.source,
                    }),
                );
                self.grip = Some(grip);
                return;
            }
        };
        self.attempt(stamp, Some(grip.method), trial.refusal(disk, from, reason));
    }

    fn drop_on(&mut self, stamp: Stamp, to: Option<Peg>, method: Method) {
        let attempt = self
            .trial
            .as_ref()
            .and_then(|trial| Some(trial.judge(trial.held?.0.from, to)));
        if let Some(attempt) = attempt {
            self.attempt(stamp, Some(method), attempt);
        }
    }

    pub(super) fn put_back(&mut self, time: Micros) {
        if let Some(attempt) = self.trial.as_ref().and_then(Trial::put_back) {
            self.attempt(time.into(), self.grip.map(|grip| grip.method), attempt);
        }
    }

    fn attempt(&mut self, stamp: Stamp, method: Option<Method>, attempt: Attempt) {
        self.grip = None;
        self.emit(
            stamp.time,
            Event::Attempt(Attempt {
                method,
                source: stamp.source,
                ..attempt
            }),
        );
        if let Some(outcome) = self.trial.as_ref().and_then(Trial::due_outcome) {
            self.end_trial(stamp.time, outcome);
        }
    }
}
