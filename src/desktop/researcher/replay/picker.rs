//! The replay's list of trials.

use iced::Center;

use super::Message;
use super::playhead::Playhead;
use super::view::result_of;
use crate::desktop::widgets::{Element, Kit, Paged};
use crate::engine::plan::Task;
use crate::player::view::Button;

const TRIALS_PER_PAGE: usize = 6;

/// Returns the page of the list that has the trial with this index.
pub fn page_of(index: usize) -> i32 {
    (index / TRIALS_PER_PAGE) as i32
}

pub fn view<'a>(kit: &Kit<'a, Message>, playhead: &Playhead, page: i32) -> Element<'a, Message> {
    let paged = Paged::new(playhead.trials.len(), TRIALS_PER_PAGE, page);
    let trials = paged
        .shown
        .clone()
        .map(|index| kit.button(trial_button(playhead, index)));
    let list = kit.column(8.0, trials).align_x(Center);
    let pager = kit.pager(&paged, Message::TurnPicker);
    kit.page([list.into(), pager], vec![back_button()])
}

pub fn buttons(playhead: &Playhead, page: i32) -> Vec<Button<Message>> {
    let paged = Paged::new(playhead.trials.len(), TRIALS_PER_PAGE, page);
    let mut buttons = paged.arrows(Message::TurnPicker);
    buttons.extend(paged.shown.map(|index| trial_button(playhead, index)));
    buttons.push(back_button());
    buttons
}

fn trial_button(playhead: &Playhead, index: usize) -> Button<Message> {
    let trial = &playhead.trials[index];
    let label = format!(
        "{}. {}: {}; {}",
        trial.shown().number,
        trial.shown().block,
        Task::Fixed(trial.problem()),
        result_of(trial)
    );
    Button::new(label, Message::OpenTrial(index))
        .small()
        .wide()
        .chosen(index == playhead.index)
}

fn back_button() -> Button<Message> {
    Button::new("Back", Message::TogglePicker).main()
}
