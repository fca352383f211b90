//! What a participant sees. These screens draw a session and return its inputs. They know no
//! folder, device or clock, and so are tested without any.

mod answer;
pub mod consent;
mod count;
pub mod demo;
pub mod frame;
pub mod intake;
mod offers;
mod pages;
mod prose;
mod question;
mod signals;
mod trial;
mod trial_text;

use std::path::Path;

use answer::AnswerDraft;
use frame::Frame;

use super::widgets::{Button, Element, Field, Kit};
use crate::base::time::Micros;
use crate::engine::language::Words;
use crate::engine::plan::Mode;
use crate::engine::session::{Input, Screen, Session, Trial};

/// What a button of a session does.
#[derive(Clone, Debug, PartialEq)]
pub enum Message {
    Give(Input),
    /// Both are indices. A question without items has one row.
    Mark {
        row: usize,
        option: usize,
    },
    /// Ticks or unticks the choice with this index.
    Tick(usize),
    NextItem,
    Submit,
    Close,
    OpenFolder,
}

/// What a press or a key comes to.
#[derive(Debug, PartialEq)]
pub enum Reply {
    Give(Input),
    /// A key has changed the answer, so Enter should submit that.
    Marked,
    /// The screen has dealt with it.
    Nothing,
    /// The session is over, and its last screen has been dismissed.
    Close,
    /// The session is over, and the whole program is to end, whatever window lies below.
    Quit,
    OpenFolder,
}

/// A session's screens. Their only state is the answer in the making.
#[derive(Default)]
pub struct SessionView {
    answer: AnswerDraft,
    /// The screen that the answer belongs to.
    screen_number: usize,
}

/// Whether the pause page hides the session's own screen.
pub fn shows_pause(session: &Session) -> bool {
    session.is_paused() && !session.is_over()
}

/// Whether only the experimenter may leave the session's last screen.
fn waits_for_experimenter(session: &Session) -> bool {
    is_kiosk(session) || session.header().is_blinded()
}

/// Whether only the experimenter may end the session.
fn is_kiosk(session: &Session) -> bool {
    session.plan().setup.kiosk
}

/// When the screen next looks different although nothing has happened.
pub fn next_change(session: &Session, now: Micros) -> Option<Micros> {
    match session.screen() {
        Screen::Board | Screen::Count => trial::next_change(session.trial()?, now),
        Screen::Page(shown) => {
            let wait = shown.free_from - session.watch_at(now);
            (wait > Micros::ZERO).then(|| now + wait)
        }
        _ => None,
    }
}

impl SessionView {
    /// To be called whenever the session has had input, so that each screen starts with no answer.
    pub fn forget_old_answer(&mut self, session: &Session) {
        if self.screen_number != session.screens_shown() {
            self.screen_number = session.screens_shown();
            self.answer = AnswerDraft::for_screen(session.screen(), &session.plan().setup.keys);
        }
    }

    /// `now` is on the session's clock. The last screen of a pilot or of free play names `saved_in`.
    pub fn view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        session: &Session,
        now: Micros,
        saved_in: &Path,
    ) -> Element<'a, Message> {
        let buttons = self.buttons(session, now, &kit.look.words);
        let mut frame = Frame::of(session);
        if shows_pause(session) {
            return frame.around(kit, pages::pause(kit, is_kiosk(session), buttons));
        }
        let screen = session.screen();
        let page = match screen {
            Screen::Question(asked) => question::view(kit, asked, &self.answer),
            &Screen::Choose(least, most) => {
                question::choose_disks(kit, (least, most), &self.answer)
            }
            Screen::Page(shown) => kit.page([prose::page(kit, &shown.page)], buttons),
            Screen::Fixation { .. } => pages::fixation(kit),
            Screen::Blank { .. } => pages::blank(),
            Screen::Scanner => pages::scanner(kit),
            Screen::Rest { .. } => pages::rest(kit),
            Screen::Again => pages::again(kit, buttons),
            Screen::Onset(shown) => {
                let about_to_start = Trial::new((**shown).clone(), now);
                self.trial_view(kit, &about_to_start, now, &mut frame, buttons)
            }
            Screen::Board | Screen::Count | Screen::Return | Screen::Result { .. } => {
                match session.trial() {
                    Some(cut) if *screen == Screen::Return => {
                        self.trial_view(kit, &cut.as_resumed(now), now, &mut frame, buttons)
                    }
                    Some(current) => self.trial_view(kit, current, now, &mut frame, buttons),
                    None => kit.page([], buttons),
                }
            }
            Screen::Ended(status) => {
                let saved_in = (!session.header().is_blinded()).then_some(saved_in);
                pages::farewell(kit, *status, saved_in, buttons)
            }
        };
        frame.is_patch_lit = screen.is_trial();
        // A board has its own button for that.
        let has_board = screen.is_trial() || matches!(screen, Screen::Result { .. });
        let is_bare = matches!(screen, Screen::Fixation { .. } | Screen::Blank { .. });
        if !has_board && !is_bare && !session.is_over() {
            frame.corner = pages::pause_button(kit);
        }
        frame.around(kit, page)
    }

    fn trial_view<'a>(
        &'a self,
        kit: &Kit<'a, Message>,
        trial: &Trial,
        now: Micros,
        frame: &mut Frame<'a, Message>,
        buttons: Vec<Button<Message>>,
    ) -> Element<'a, Message> {
        if trial.shown.settings.mode == Mode::Count {
            frame.corner = pages::pause_button(kit);
            return count::view(kit, trial, now, &self.answer.field, buttons);
        }
        frame.flash = trial.probe_signal().map(|_| trial.is_flashing(now));
        trial::view(kit, trial, now, frame.inset(), buttons)
    }

    /// Those that Tab and Enter reach. The others have keys of their own.
    pub fn buttons(&self, session: &Session, now: Micros, words: &Words) -> Vec<Button<Message>> {
        if shows_pause(session) {
            return pages::pause_buttons(is_kiosk(session), words);
        }
        match session.screen() {
            Screen::Question(asked) => question::reachable_buttons(asked, &self.answer, words),
            Screen::Choose(..) => question::choose_disks_buttons(words),
            Screen::Page(shown) => {
                let may_leave = session.watch_at(now) >= shown.free_from;
                pages::reading_buttons(shown, may_leave, words)
            }
            Screen::Count => match session.trial() {
                Some(trial) => count::reachable_buttons(trial, now, &self.answer.field, words),
                None => vec![],
            },
            Screen::Again => pages::again_buttons(words),
            Screen::Result { until: None } => trial::result_buttons(words),
            Screen::Ended(_) if waits_for_experimenter(session) => vec![],
            Screen::Ended(_) => pages::farewell_buttons(words),
            Screen::Scanner
            | Screen::Rest { .. }
            | Screen::Fixation { .. }
            | Screen::Blank { .. }
            | Screen::Onset(_)
            | Screen::Board
            | Screen::Return
            | Screen::Result { until: Some(_) } => vec![],
        }
    }

    pub fn update(&mut self, message: Message, session: &Session, words: &Words) -> Reply {
        match message {
            Message::Give(input) => Reply::Give(input),
            Message::Mark { row, option } => {
                self.answer.mark(row, option);
                Reply::Nothing
            }
            Message::Tick(choice) => {
                self.answer.toggle(choice);
                Reply::Nothing
            }
            Message::NextItem => {
                self.answer.go_to_next_item();
                Reply::Nothing
            }
            Message::Submit => match self.answer.submit(session.screen(), words) {
                Some(input) => Reply::Give(input),
                None => Reply::Nothing,
            },
            Message::Close => Reply::Close,
            Message::OpenFolder => Reply::OpenFolder,
        }
    }

    /// The text field that is showing.
    pub fn field(&mut self, session: &Session) -> Option<&mut Field> {
        let is_typed = match session.screen() {
            Screen::Question(question) => question.form.is_typed(),
            screen => *screen == Screen::Count,
        };
        (is_typed && !shows_pause(session)).then_some(&mut self.answer.field)
    }
}

#[cfg(test)]
mod tests;
