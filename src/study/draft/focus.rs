//! Which of the participant's screens stands for a part of a study, in the editor's live preview.

use super::{Address, Document, PreviewStart, Step, words};
use crate::study::sections::{block, group, top_level, trial};

const TRIAL_QUESTIONS: &str = "trial_questions";
const INTERRUPTION: &str = "interrupt";

/// The screen that shows a part.
#[derive(Clone, Debug, PartialEq)]
pub enum Focus {
    /// The first screen of a preview that begins here.
    Start(PreviewStart),
    /// A screen of one trial. Without a block's name or a trial's index, the first trial that has
    /// such a screen is taken.
    Trial {
        block: Option<String>,
        trial: Option<usize>,
        screen: TrialScreen,
    },
}

/// One of a trial's screens. Each number is the index of a page or a question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TrialScreen {
    Board,
    Page(usize),
    Question(usize),
    InterruptionPage(usize),
    InterruptionQuestion(usize),
}

impl Focus {
    /// The first board of the study.
    pub const BOARD: Focus = Focus::Trial {
        block: None,
        trial: None,
        screen: TrialScreen::Board,
    };

    pub fn on(document: &Document, part: &Address) -> Focus {
        let around = |kind| {
            part.ancestors()
                .find(|own| own.index().is_some() && own.table_kind() == Some(kind))
        };
        let block = around(&block::KIND);
        let trial = around(&trial::KIND);
        let owner = (trial.clone().or(block.clone()).or(around(&group::KIND))).unwrap_or_default();
        let mut within = &part.steps()[owner.steps().len()..];
        if within.first() == Some(&Step::Key(top_level::SETTINGS.name)) {
            within = &within[1..];
        }
        let index_in = |steps: &[Step]| match steps.first() {
            Some(&Step::Index(index)) => index,
            _ => 0,
        };
        let screen = match *within {
            [Step::Key(TRIAL_QUESTIONS), ref rest @ ..] => TrialScreen::Question(index_in(rest)),
            [
                Step::Key(INTERRUPTION),
                Step::Key("questions"),
                ref rest @ ..,
            ] => TrialScreen::InterruptionQuestion(index_in(rest)),
            [Step::Key(INTERRUPTION), Step::Key(_), ref rest @ ..] => {
                TrialScreen::InterruptionPage(index_in(rest))
            }
            [Step::Key(_), ref rest @ ..] if trial.is_some() && is_list(&owner, within) => {
                TrialScreen::Page(index_in(rest))
            }
            [Step::Key(name), ..] if is_list(&owner, within) && !leads_to_trials(name) => {
                return Focus::Start(PreviewStart::at(document, part));
            }
            _ => TrialScreen::Board,
        };
        Focus::Trial {
            block: block.map(|block| words::block_name(document, &block)),
            trial: trial.and_then(|trial| trial.index()),
            screen,
        }
    }
}

fn is_list(owner: &Address, within: &[Step]) -> bool {
    owner.join(&within[..1]).list_kind().is_some()
}

fn leads_to_trials(list: &str) -> bool {
    [
        block::TRIALS.name,
        top_level::BLOCKS.name,
        top_level::GROUPS.name,
    ]
    .contains(&list)
}
