//! The view of a counting trial, which asks how many moves lie between a start and a goal.

use super::{Message, offers, trial, trial_text};
use crate::base::time::Micros;
use crate::engine::language::Phrase;
use crate::engine::plan::Offer;
use crate::engine::session::Trial;
use crate::player::Styling;
use crate::player::view::{Button, Content, CountPrompt, CountView, Field, KeySet, Text, View};

/// Builds the view of a counting trial. `continue_button` stands under the trial's result, unless
/// the result goes away by itself.
pub fn view(
    trial: &Trial,
    now: Micros,
    field: &Field,
    styling: &Styling,
    continue_button: Option<Button<Message>>,
) -> View<Message> {
    let words = &styling.words;
    let is_running = trial.outcome.is_none();
    // A result with no button keeps this one, disabled, or the boards would move to fill the gap.
    let submit = Button::saying(words, Phrase::Continue, Message::Submit)
        .main()
        .enabled(is_running && !trial.is_locked(now));
    let mut buttons = vec![continue_button.unwrap_or(submit)];
    let mut tab_order = buttons.clone();
    buttons.extend(offers::buttons(&[Offer::GiveUp], trial, styling));
    // A button box has to reach the digits on the screen too.
    if is_running && !field.takes_keys() {
        tab_order.extend(KeySet::WholeNumber.rows(field, words).concat());
    }
    let prompt = match trial_text::result(trial, words) {
        Some(result) => CountPrompt::Result(Text::phrase(21.0, result)),
        None => {
            let mut question = words.get(Phrase::CountQuestion);
            if trial.is_locked(now) {
                question = format!("{question} {}", words.get(Phrase::Wait));
            }
            CountPrompt::Question(Text::phrase(21.0, question), field.clone())
        }
    };
    let problem = trial.shown.problem;
    let count = CountView {
        rules: problem.rules(),
        start: problem.start(),
        goal: trial.goal.is_shown.then_some(problem.goal()),
        counters: trial::counters(trial, now, words),
        prompt,
        buttons,
    };
    View {
        tab_order,
        ..View::of(Content::Count(Box::new(count)))
    }
}
