//! The plain pages of a session, which have only some words and buttons.

use std::path::PathBuf;

use super::Message;
use crate::engine::language::{Phrase, Words};
use crate::engine::session::event::{Origin, Status};
use crate::engine::session::{Input, ProblemTotals, ShownPage};
use crate::player::Styling;
use crate::player::view::{Button, PagePart, Text, View};

/// A button that passes an input to the session.
pub fn giving(words: &Words, label: Phrase, input: Input) -> Button<Message> {
    Button::saying(words, label, Message::Give(input))
}

pub fn continue_button(words: &Words) -> Button<Message> {
    giving(words, Phrase::Continue, Input::Continue).main()
}

/// The small button that pauses the session as Escape does, unless the study hides it.
pub fn pause_button(styling: &Styling) -> Option<Button<Message>> {
    let button = || giving(&styling.words, Phrase::Pause, Input::Pause).small();
    styling.style.pause_button.then(button)
}

/// The heading of a participant's page.
pub fn title<M>(phrase: Phrase, styling: &Styling) -> PagePart<M> {
    Text::prompt(32.0, styling.say(phrase)).into()
}

/// The banner that marks a pilot session. `group` is empty until a group has been assigned.
pub fn pilot_banner(origin: Origin, group: &str) -> Option<String> {
    (origin == Origin::Pilot).then(|| match group {
        "" => "PILOT: this session does not count".to_owned(),
        _ => format!("PILOT, group {group}: this session does not count"),
    })
}

/// Puts Back and Listen again around the buttons that lead on from a page. Each button keeps its
/// place on all the pages of one text, and is disabled where it has no use.
pub fn with_back_and_replay<M>(
    onwards: Vec<Button<M>>,
    [back, replay]: [M; 2],
    shown: &ShownPage,
    may_leave: bool,
    words: &Words,
) -> Vec<Button<M>> {
    let mut buttons = Vec::new();
    if shown.count > 1 {
        let back = Button::saying(words, Phrase::Back, back);
        buttons.push(back.enabled(may_leave && shown.index > 0));
    }
    buttons.extend(onwards);
    if shown.is_among_spoken {
        let replay = Button::saying(words, Phrase::ListenAgain, replay);
        buttons.push(replay.enabled(shown.page.audio.is_some()));
    }
    buttons
}

/// A page of the study's own text, such as its instructions.
pub fn reading(shown: &ShownPage, may_leave: bool, words: &Words) -> View<Message> {
    let onwards = vec![continue_button(words).after_reading().enabled(may_leave)];
    let messages = [Input::Back, Input::Replay].map(Message::Give);
    let buttons = with_back_and_replay(onwards, messages, shown, may_leave, words);
    View::page([PagePart::Prose(shown.page.clone())], buttons)
}

/// A page that only says what the participant is waiting for.
pub fn notice(phrase: Phrase, styling: &Styling) -> View<Message> {
    View::page([title(phrase, styling)], vec![])
}

pub fn again(styling: &Styling) -> View<Message> {
    let buttons = vec![
        giving(&styling.words, Phrase::Again, Input::Again(true)).main(),
        giving(&styling.words, Phrase::Finish, Input::Again(false)),
    ];
    View::page([title(Phrase::AgainQuestion, styling)], buttons)
}

/// The pause page. In a kiosk it does not offer to end the session.
pub fn pause(is_kiosk: bool, styling: &Styling) -> View<Message> {
    let words = &styling.words;
    let mut body = vec![title(Phrase::Paused, styling)];
    let mut buttons = vec![giving(words, Phrase::GoOn, Input::Unpause).main()];
    if !is_kiosk {
        body.push(Text::phrase(21.0, words.get(Phrase::EndQuestion)).into());
        buttons.push(giving(words, Phrase::EndSession, Input::Leave));
    }
    View::page(body, buttons)
}

/// The top of a session's last screen: how the session ended, and the score of free play.
pub fn ending<M>(
    status: Status,
    score: Option<ProblemTotals>,
    styling: &Styling,
) -> Vec<PagePart<M>> {
    let heading = match status {
        Status::Completed => Phrase::Thanks,
        Status::Interrupted => Phrase::Ended,
    };
    let mut parts = vec![title(heading, styling)];
    if let Some(score) = score {
        for (phrase, count) in [
            (Phrase::ScoreSolved, score.solved),
            (Phrase::ScoreOptimal, score.optimal),
        ] {
            let line = styling
                .words
                .fill(phrase, &[("n", &count), ("total", &score.problems)]);
            parts.push(Text::phrase(21.0, line).into());
        }
    }
    parts
}

/// The last screen of a session. `saved_in` is `None` for somebody who must not learn the study's
/// name.
pub fn farewell(
    status: Status,
    score: Option<ProblemTotals>,
    saved_in: Option<PathBuf>,
    may_close: bool,
    styling: &Styling,
) -> View<Message> {
    let words = &styling.words;
    let mut body = ending(status, score, styling);
    match saved_in {
        Some(folder) => body.extend([
            Text::phrase(16.0, words.get(Phrase::SavedIn))
                .quiet()
                .into(),
            Text::plain(16.0, folder.to_string_lossy()).quiet().into(),
        ]),
        None => body.push(Text::phrase(21.0, words.get(Phrase::CallResearcher)).into()),
    }
    let mut buttons = Vec::new();
    if may_close {
        buttons.push(Button::saying(words, Phrase::Close, Message::Close).main());
        buttons.push(Button::saying(
            words,
            Phrase::OpenFolder,
            Message::OpenFolder,
        ));
    }
    View::page(body, buttons)
}
