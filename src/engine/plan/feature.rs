//! The features that a study may do without. Each has columns of its own in the tables.

use std::collections::BTreeSet;

use super::{Block, Mode, MoveFeedback, Offer, Settings, Setup, TimeRange};
use crate::base::keyword::keyword_enum;
use crate::engine::tower::Puzzle;

keyword_enum! {
    /// A puzzle, a kind of trial or a setting whose columns are written only for a study that uses
    /// it.
    Feature {
        Hanoi,
        HanoiOnThreePegs,
        London,
        Following,
        Counting,
        Hints,
        Points,
        MoveFeedback,
        FeedbackOnRequest,
        Subgoal,
        Reset,
        GoalOnRequest,
        Interruption,
        SecondTask,
        Fixation,
        Blank,
        Advance,
        Quiz,
        Scanner,
        Tracing,
        RepeatedInterruption,
    }
}

impl Feature {
    pub fn used_by<'a>(
        blocks: impl Iterator<Item = &'a Block>,
        setup: &Setup,
    ) -> BTreeSet<Feature> {
        let mut used = BTreeSet::new();
        if setup.markers.scanner_key.is_some() {
            used.insert(Feature::Scanner);
        }
        for block in blocks {
            if !block.quiz.is_empty() {
                used.insert(Feature::Quiz);
            }
            used.extend(
                block
                    .trials
                    .iter()
                    .flat_map(|trial| of_trial(&trial.settings)),
            );
        }
        used
    }
}

fn of_trial(trial: &Settings) -> impl Iterator<Item = Feature> {
    let features = [
        (Feature::Hanoi, trial.puzzle == Puzzle::Hanoi),
        (Feature::HanoiOnThreePegs, trial.rules().is_classic()),
        (Feature::London, trial.puzzle == Puzzle::London),
        (Feature::Following, trial.mode == Mode::Follow),
        (Feature::Counting, trial.mode == Mode::Count),
        (Feature::Hints, trial.offers(Offer::Hint)),
        (Feature::Points, trial.points.is_some()),
        (
            Feature::MoveFeedback,
            trial.move_feedback != MoveFeedback::None,
        ),
        (Feature::FeedbackOnRequest, trial.offers(Offer::Feedback)),
        (Feature::Subgoal, trial.subgoal.is_some()),
        (Feature::Reset, trial.offers(Offer::Reset)),
        (Feature::GoalOnRequest, trial.offers(Offer::Goal)),
        (Feature::Interruption, trial.interrupt.is_some()),
        (
            Feature::RepeatedInterruption,
            trial.interrupts_every().is_some(),
        ),
        (Feature::SecondTask, trial.probe.is_some()),
        (Feature::Fixation, trial.fixation != TimeRange::ZERO),
        (Feature::Blank, trial.blank != TimeRange::ZERO),
        (Feature::Advance, trial.advance.is_some()),
        (Feature::Tracing, trial.record_pointer),
    ];
    features
        .into_iter()
        .filter_map(|(feature, is_used)| is_used.then_some(feature))
}
