//! The plain pages of a session: some words, and their buttons.

use std::path::Path;

use iced::Fill;
use iced::widget::{container, space, stack};

use super::{Message, prose};
use crate::desktop::widgets::{Button, Element, Kit};
use crate::engine::language::{Phrase, Words};
use crate::engine::session::event::Status;
use crate::engine::session::{Input, ShownPage};

/// The buttons of a page.
pub type Buttons = Vec<Button<Message>>;

/// A button that gives the session an input.
pub fn giving(words: &Words, label: Phrase, input: Input) -> Button<Message> {
    Button::saying(words, label, Message::Give(input))
}

/// The buttons around the one that goes on from a page. Each keeps its place on every page.
pub fn around_onwards<M>(
    onwards: Vec<Button<M>>,
    shown: &ShownPage,
    may_leave: bool,
    words: &Words,
    give: fn(Input) -> M,
) -> Vec<Button<M>> {
    let mut buttons = Vec::new();
    if shown.count > 1 {
        let back = Button::saying(words, Phrase::Back, give(Input::Back));
        buttons.push(back.enabled(may_leave && shown.index > 0));
    }
    buttons.extend(onwards);
    if shown.is_among_spoken {
        let replay = Button::saying(words, Phrase::ListenAgain, give(Input::Replay));
        buttons.push(replay.enabled(shown.page.audio.is_some()));
    }
    buttons
}

pub fn reading_buttons(shown: &ShownPage, may_leave: bool, words: &Words) -> Buttons {
    let go_on = giving(words, Phrase::Continue, Input::Continue);
    let go_on = go_on.main().after_reading().enabled(may_leave);
    around_onwards(vec![go_on], shown, may_leave, words, Message::Give)
}

pub fn fixation<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    // Both are even, so that the bars cross at their very middles.
    let [length, thickness] = [40.0, 4.0].map(|units| 2.0 * kit.px(units / 2.0).round());
    let ink = kit.look.palette.ink;
    let bar = |width: f32, height: f32| {
        let bar = container(space().width(width).height(height));
        container(bar.style(move |_| container::background(ink))).center(Fill)
    };
    stack![bar(length, thickness), bar(thickness, length)].into()
}

pub fn blank<'a>() -> Element<'a, Message> {
    space().width(Fill).height(Fill).into()
}

pub fn title<'a, M: Clone + 'static>(kit: &Kit<'a, M>, phrase: Phrase) -> Element<'a, M> {
    prose::prompt(kit, 32.0, &kit.say(phrase))
}

pub fn scanner<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    kit.page([title(kit, Phrase::Scanner)], vec![])
}

pub fn rest<'a>(kit: &Kit<'a, Message>) -> Element<'a, Message> {
    kit.page([title(kit, Phrase::Rest)], vec![])
}

pub fn again<'a>(kit: &Kit<'a, Message>, buttons: Buttons) -> Element<'a, Message> {
    kit.page([title(kit, Phrase::AgainQuestion)], buttons)
}

pub fn again_buttons(words: &Words) -> Buttons {
    vec![
        giving(words, Phrase::Again, Input::Again(true)).main(),
        giving(words, Phrase::Finish, Input::Again(false)),
    ]
}

/// The small one in the corner, unless the study hides it. Its key is Escape.
pub fn pause_button<'a>(kit: &Kit<'a, Message>) -> Option<Element<'a, Message>> {
    let button = giving(&kit.look.words, Phrase::Pause, Input::Pause).small();
    kit.look.style.pause_button.then(|| kit.button(button))
}

pub fn pause<'a>(kit: &Kit<'a, Message>, is_kiosk: bool, buttons: Buttons) -> Element<'a, Message> {
    let mut body = vec![title(kit, Phrase::Paused)];
    if !is_kiosk {
        body.push(kit.line(21.0, kit.say(Phrase::EndQuestion)));
    }
    kit.page(body, buttons)
}

pub fn pause_buttons(is_kiosk: bool, words: &Words) -> Buttons {
    let mut buttons = vec![giving(words, Phrase::GoOn, Input::Unpause).main()];
    if !is_kiosk {
        buttons.push(giving(words, Phrase::EndSession, Input::Leave));
    }
    buttons
}

/// `saved_in` is `None` for somebody who must not learn the study's name.
pub fn farewell<'a>(
    kit: &Kit<'a, Message>,
    status: Status,
    saved_in: Option<&Path>,
    buttons: Buttons,
) -> Element<'a, Message> {
    let heading = match status {
        Status::Completed => Phrase::Thanks,
        Status::Interrupted => Phrase::Ended,
    };
    let mut body = vec![title(kit, heading)];
    match saved_in {
        Some(folder) => body.extend([
            kit.quiet_line(16.0, kit.say(Phrase::SavedIn)),
            kit.quiet(16.0, folder.to_string_lossy()).into(),
        ]),
        None => body.push(kit.line(21.0, kit.say(Phrase::CallResearcher))),
    }
    kit.page(body, buttons)
}

pub fn farewell_buttons(words: &Words) -> Buttons {
    vec![
        Button::saying(words, Phrase::Close, Message::Close).main(),
        Button::saying(words, Phrase::OpenFolder, Message::OpenFolder),
    ]
}
