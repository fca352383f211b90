//! The pages that show while a session cannot be saved, or its sound cannot be played. The first
//! line of each is for the participant, and the rest is for the researcher.

use super::{Message, SaveRemedy, SoundRemedy};
use crate::base::english::sentence;
use crate::engine::language::Phrase;
use crate::player::Styling;
use crate::player::host::SaveError;
use crate::player::view::{Button, Field, PagePart, Text, View};

const RESCUED: &str = "A copy of all the data is safe in the rescue folder.";
const NOT_RESCUED: &str = "No folder can be written, so keep this window open.";
const ADVICE: &str = "Mend the cause and try again, or go on in this folder:";

/// Builds the page that says that the session cannot be saved. `other_folder` is the field for
/// another data folder, once the researcher has asked for details. The page can appear in the
/// middle of a trial. So until then it has no field for the participant's keys to type into, and no
/// path that names the study.
pub fn save_failure_view(
    error: &SaveError,
    has_rescue_copy: bool,
    other_folder: Option<&Field>,
    styling: &Styling,
) -> View<Message> {
    let cause = other_folder.map_or(&error.cause_without_path, |_| &error.message);
    let safety = if has_rescue_copy {
        RESCUED
    } else {
        NOT_RESCUED
    };
    let mut body = vec![
        Text::phrase(21.0, styling.say(Phrase::StorageProblem)).into(),
        Text::plain(15.0, sentence(cause)).alert().into(),
        Text::plain(16.0, safety).quiet().into(),
    ];
    let button = |label, remedy| Button::new(label, Message::SaveFailure(remedy));
    let mut buttons = vec![button("Try again", SaveRemedy::Retry).main()];
    if let Some(folder) = other_folder {
        body.push(Text::plain(16.0, ADVICE).quiet().into());
        body.push(PagePart::Field(folder.clone()));
        buttons.push(button("Use that folder", SaveRemedy::UseTypedFolder));
        buttons.push(button("Browse…", SaveRemedy::Browse));
    } else {
        buttons.push(button("Use the rescue folder", SaveRemedy::UseRescueFolder));
        buttons.push(button("Details…", SaveRemedy::ShowDetails));
    }
    View::page(body, buttons)
}

pub fn sound_loss_view(cause: &str, styling: &Styling) -> View<Message> {
    let body = [
        Text::phrase(21.0, styling.say(Phrase::SoundProblem)).into(),
        Text::plain(15.0, sentence(cause)).alert().into(),
    ];
    let button = |label, remedy| Button::new(label, Message::SoundLoss(remedy));
    let buttons = vec![
        button("Try again", SoundRemedy::Retry).main(),
        button("Go on without sound", SoundRemedy::GoOnWithout),
    ];
    View::page(body, buttons)
}
