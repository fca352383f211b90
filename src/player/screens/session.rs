//! Chooses the view for whichever screen the session machine asks for.

use std::path::PathBuf;

use super::{AnswerDraft, Message, count, pages, question, trial};
use crate::base::time::Micros;
use crate::engine::language::Phrase;
use crate::engine::plan::Mode;
use crate::engine::session::{Screen, Session, Trial};
use crate::player::Styling;
use crate::player::view::{Content, View};

/// Whether the pause page hides the session's own screen.
pub fn shows_pause(session: &Session) -> bool {
    session.is_paused() && !session.is_over()
}

/// Whether only the experimenter may leave the session's last screen.
pub fn waits_for_experimenter(session: &Session) -> bool {
    session.plan().setup.kiosk || session.header().is_blinded()
}

/// Whether the participant sees a field to type their answer in.
pub fn has_text_field(session: &Session) -> bool {
    let is_typed = match session.screen() {
        Screen::Question(question) => question.form.is_typed(),
        screen => *screen == Screen::Count,
    };
    is_typed && !shows_pause(session)
}

/// When the screen will next look different although the session has logged nothing.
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

/// What the participant sees at `now` on the session's clock. `saved_in` gives the folder that the
/// last screen of a pilot or of free play names.
pub fn session_view(
    session: &Session,
    answer: &AnswerDraft,
    now: Micros,
    styling: &Styling,
    saved_in: impl FnOnce() -> PathBuf,
) -> View<Message> {
    if shows_pause(session) {
        return pages::pause(session.plan().setup.kiosk, styling);
    }
    let screen = session.screen();
    let with_pause_button = |mut view: View<Message>| {
        view.overlay.corner_button = pages::pause_button(styling);
        view
    };
    let trial_view = |trial: &Trial| {
        let has_button = *screen == Screen::Result { until: None };
        let continue_button = has_button.then(|| pages::continue_button(&styling.words));
        if trial.shown.settings.mode != Mode::Count {
            let is_free_play = session.header().is_free_play;
            return trial::view(trial, now, styling, continue_button, is_free_play);
        }
        let mut view = count::view(trial, now, &answer.field, styling, continue_button);
        // The trial takes no answer until its first frame has been shown.
        if matches!(screen, Screen::Onset(_) | Screen::Return) {
            view.tab_order.clear();
        }
        with_pause_button(view)
    };
    let mut view = match screen {
        Screen::Question(asked) => with_pause_button(question::view(asked, answer, styling)),
        &Screen::Choose(least, most) => {
            with_pause_button(question::choose_disks(least, most, answer, styling))
        }
        Screen::Page(shown) => {
            let may_leave = session.watch_at(now) >= shown.free_from;
            with_pause_button(pages::reading(shown, may_leave, &styling.words))
        }
        Screen::Scanner => with_pause_button(pages::notice(Phrase::Scanner, styling)),
        Screen::Rest { .. } => with_pause_button(pages::notice(Phrase::Rest, styling)),
        Screen::Again => with_pause_button(pages::again(styling)),
        Screen::Fixation { .. } => View::of(Content::Fixation),
        Screen::Blank { .. } => View::of(Content::Blank),
        Screen::Onset(shown) => trial_view(&Trial::new((**shown).clone(), now)),
        Screen::Board | Screen::Count | Screen::Return | Screen::Result { .. } => {
            match session.trial() {
                Some(cut) if *screen == Screen::Return => trial_view(&cut.as_resumed(now)),
                Some(current) => trial_view(current),
                None => View::of(Content::Blank),
            }
        }
        &Screen::Ended(status) => {
            let saved_in = (!session.header().is_blinded()).then(saved_in);
            let may_close = !waits_for_experimenter(session);
            pages::farewell(status, session.final_score(), saved_in, may_close, styling)
        }
    };
    view.overlay.is_patch_lit = screen.is_trial();
    view
}
