//! From one screen to the next: blocks open and close, deadlines pass, and the session ends.

use super::event::{BlockEnding, Event, Outcome, Status};
use super::progress::Step;
use super::{Input, Screen, Session};
use crate::protocol::{Task, TrialPlan, instructions};
use crate::puzzle::Problem;
use crate::time::Micros;

impl Session {
    /// Input on every screen but the board.
    pub(super) fn respond(&mut self, time: Micros, input: Input) {
        let plan = self.plan.clone();
        match (&self.screen, input, self.progress.next(&plan)) {
            (Screen::Question(question), Input::Answer(value), _) => {
                self.emit(
                    time,
                    Event::Answer {
                        name: question.name.clone(),
                        value,
                    },
                );
                self.advance(time);
            }
            (Screen::Instructions(_), Input::Continue, Step::Present(trial)) => {
                self.offer(trial, None)
            }
            (Screen::Instructions(_), Input::Continue, Step::Open(block))
                if block.wait_for_scanner =>
            {
                self.show(Screen::Scanner)
            }
            (Screen::Instructions(_), Input::Continue, _) => self.open_block(time),
            (&Screen::Choose(least, most), Input::Choose(disks), Step::Present(trial))
                if (least..=most).contains(&disks) =>
            {
                self.offer(trial, Some(Problem::classic(disks)));
            }
            (Screen::Onset(shown), Input::Shown, _) => {
                self.emit(time, Event::TrialStart(shown.clone()));
                // It is the board that is showing already, and so no new screen.
                self.screen = Screen::Board;
            }
            (Screen::Result { until: None }, Input::Continue, _) => self.advance(time),
            (Screen::Again, Input::Again(yes), _) => {
                self.emit(time, Event::Again { yes });
                self.advance(time);
            }
            _ => {}
        }
    }

    /// Takes every step that needs nobody, up to the next screen.
    pub(super) fn advance(&mut self, time: Micros) {
        let plan = self.plan.clone();
        match self.progress.next(&plan) {
            Step::Ask(question) => self.show(Screen::Question(question.clone())),
            Step::Open(block) => {
                match block
                    .instructions
                    .as_deref()
                    .or(self.progress.is_fresh.then_some("{rules}"))
                {
                    Some(text) if !text.trim().is_empty() => self.instruct(text, &block.trials),
                    _ if block.wait_for_scanner => self.show(Screen::Scanner),
                    _ => self.open_block(time),
                }
            }
            Step::Present(trial) => {
                match trial
                    .instructions
                    .as_ref()
                    .filter(|_| self.progress.is_first_showing())
                {
                    Some(text) => self.instruct(text, std::slice::from_ref(trial)),
                    None => self.offer(trial, None),
                }
            }
            Step::AskAgain => self.show(Screen::Again),
            Step::Close(ending) => {
                self.close_block(time, ending);
                self.advance(time);
            }
            Step::Rest(length) => {
                self.emit(time, Event::RestStart);
                self.show(Screen::Rest {
                    until: self.progress.watch.read(time) + length,
                });
            }
            Step::Finish => self.finish(time, Status::Completed),
        }
    }

    fn show(&mut self, screen: Screen) {
        self.screen = screen;
        self.screens_shown += 1;
    }

    fn instruct(&mut self, text: &str, trials: &[TrialPlan]) {
        let text = instructions::fill(text, trials, &self.header.participant_id, &self.words);
        self.show(Screen::Instructions(text));
    }

    fn offer(&mut self, trial: &TrialPlan, chosen: Option<Problem>) {
        let Some(block) = self.progress.block(&self.plan) else {
            return;
        };
        let screen = match (chosen.or(self.progress.problem()), trial.task) {
            (Some(problem), _) | (None, Task::Fixed(problem)) => {
                Screen::Onset(Box::new(self.progress.presentation(block, trial, problem)))
            }
            (None, Task::Choose(least, most)) => Screen::Choose(least, most),
        };
        self.show(screen);
    }

    pub(super) fn open_block(&mut self, time: Micros) {
        if let Some(block) = self.progress.block(&self.plan) {
            self.emit(
                time,
                Event::BlockStart {
                    block: block.name.clone(),
                },
            );
        }
        self.advance(time);
    }

    fn close_block(&mut self, time: Micros, ending: BlockEnding) {
        if let Some(block) = self.progress.block(&self.plan) {
            self.emit(
                time,
                Event::BlockEnd {
                    block: block.name.clone(),
                    ending,
                },
            );
        }
    }

    pub(super) fn expire(&mut self, time: Micros) {
        let is_own = self
            .trial
            .as_ref()
            .is_some_and(|trial| trial.deadline() == Some(time));
        if self.screen == Screen::Board {
            self.end_trial(
                time,
                if is_own {
                    Outcome::TimeLimit
                } else {
                    Outcome::Unfinished
                },
            );
        }
        if self.progress.deadline(&self.plan) == Some(time) {
            self.close_block(time, BlockEnding::TimeLimit);
        } else if let Screen::Rest { .. } = self.screen {
            self.emit(time, Event::RestEnd);
        } else if is_own {
            return;
        }
        self.advance(time);
    }

    pub(super) fn end_trial(&mut self, time: Micros, outcome: Outcome) {
        self.put_back(time);
        let Some(trial) = self.trial.as_ref().filter(|trial| trial.outcome.is_none()) else {
            return;
        };
        let until = trial
            .shown
            .settings
            .advance
            .map(|stay| self.progress.watch.read(time) + stay);
        self.emit(time, Event::TrialEnd { outcome });
        self.show(Screen::Result { until });
    }

    pub(super) fn pause(&mut self, time: Micros) {
        if !self.is_paused() {
            self.put_back(time);
            self.emit(time, Event::Pause);
        }
    }

    /// Leaving when nothing is left to do still completes the session.
    pub(super) fn end(&mut self, time: Micros) {
        self.end_trial(time, Outcome::Interrupted);
        let plan = self.plan.clone();
        match self.progress.next(&plan) {
            Step::Close(ending) => self.close_block(time, ending),
            _ if self.progress.could_finish(&plan) => self.close_block(time, BlockEnding::Finished),
            _ => {}
        }
        let is_done = match self.progress.next(&plan) {
            Step::Rest(_) => self.progress.is_last_block(&plan),
            next => matches!(next, Step::Finish),
        };
        self.finish(
            time,
            if is_done {
                Status::Completed
            } else {
                Status::Interrupted
            },
        );
    }

    fn finish(&mut self, time: Micros, status: Status) {
        if let Some(timing) = self.timing.take() {
            self.emit(time, Event::Timing(timing));
        }
        self.emit(time, Event::SessionEnd { status });
        self.show(Screen::Ended(status));
    }
}
