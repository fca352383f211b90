//! Finds the settings of a trial that conflict with each other, or with the trial's problem.

use crate::base::english::counted;
use crate::base::time::Micros;
use crate::engine::plan::{
    Mode, MoveFeedback, Pass, Question, Settings, ShowGoal, Subgoal, TrialPlan,
};
use crate::engine::tower::{Problem, ProblemError, State};
use crate::study::reader::{Faults, Place};

/// The shortest time that may be allowed for answering a probe. Nobody can react faster.
const SHORTEST_WINDOW: Micros = Micros::ms(100);

/// A question whose name or prompt has a word that begins with one of these asks about confidence.
const WORDS_FOR_CONFIDENCE: [&str; 11] = [
    "confid",
    "sure",
    "certain",
    "sicher",
    "segur",
    "sûr",
    "sicur",
    "zeker",
    "pewn",
    "уверен",
    "emin",
];

/// One trial that is being checked, and where to record its faults.
struct Check<'a> {
    /// The trial's settings, without those that have no effect in it.
    settings: Settings,
    trial: &'a TrialPlan,
    place: &'a Place,
    faults: &'a Faults,
}

/// Checks one trial. A move limit that is too low is reported at `limit_place`, and every other
/// fault at `place`.
pub fn check(trial: &TrialPlan, place: &Place, limit_place: &Place, faults: &Faults) {
    let mut settings = trial.settings.clone();
    settings.drop_what_cannot_act();
    let check = Check {
        settings,
        trial,
        place,
        faults,
    };
    check.move_limit(limit_place);
    check.goal();
    check.points();
    check.subgoal();
    check.interruption();
    check.probe();
    check.confidence();
}

impl Check<'_> {
    fn refuse(&self, message: impl Into<String>) {
        self.faults.add(self.place, message);
    }

    fn move_limit(&self, place: &Place) {
        let hardest = self.trial.hardest();
        let minimum = hardest.minimum();
        if let Some(limit) = self.settings.moves_allowed(minimum)
            && limit < minimum
        {
            let message =
                format!("`move_limit` is {limit}, but {hardest} needs at least {minimum} moves");
            self.faults.add(place, message);
        }
    }

    fn goal(&self) {
        let settings = &self.settings;
        if settings.show_goal == ShowGoal::Throughout(false) && settings.mode == Mode::Count {
            self.refuse("with `show_goal = false`, a count would have no goal to count towards");
        }
        if settings.show_goal == ShowGoal::IN_PREVIEW && settings.preview == Micros::ZERO {
            self.refuse(
                "`show_goal` is \"preview\", but with no `preview_s` it would never be seen",
            );
        }
    }

    /// Warns if the trial's result tells the participant what a question then asks them to judge.
    fn confidence(&self) {
        let settings = &self.settings;
        let Some(question) = settings
            .trial_questions
            .iter()
            .find(|own| asks_confidence(own))
        else {
            return;
        };
        let telling = match settings.mode {
            Mode::Play if settings.show_minimum => {
                "`show_minimum` tells whether a solution took the fewest moves"
            }
            Mode::Play if settings.pass == Pass::Optimal => {
                "with pass = \"optimal\", the result tells whether a solution took the fewest moves"
            }
            Mode::Count if settings.move_feedback == MoveFeedback::Always => {
                "`move_feedback` tells whether the count was right"
            }
            _ => return,
        };
        let message = format!(
            "{telling}, which gives away the answer to the question “{}”",
            question.prompt
        );
        self.faults.warn(self.place, message);
    }

    fn points(&self) {
        let settings = &self.settings;
        let Some(points) = &settings.points else {
            return;
        };
        if points.spare_move != 0 && settings.move_limit.is_none() {
            self.refuse(
                "`points.spare_move` needs a `move_limit` or a `move_limit_factor`. For trials \
                 with neither, set it to 0",
            );
        }
    }

    fn subgoal(&self) {
        let Some(Subgoal::Board(subgoal)) = self.settings.subgoal else {
            return;
        };
        for problem in self.trial.problems() {
            if let Some(reason) = self.why_no_subgoal(subgoal, problem) {
                self.refuse(format!(
                    "`subgoal` {subgoal} does not suit {problem}: {reason}"
                ));
            }
        }
    }

    fn why_no_subgoal(&self, subgoal: State, problem: Problem) -> Option<String> {
        let rules = problem.rules();
        let moves_to_subgoal = match Problem::new(rules, problem.start(), subgoal) {
            Ok(to_subgoal) => to_subgoal.minimum(),
            Err(ProblemError::Goal(_, misfit)) => return Some(format!("it {misfit}")),
            Err(ProblemError::PieceCounts { .. }) => {
                let pieces = counted(subgoal.pieces().into(), rules.puzzle().noun());
                return Some(format!("it has {pieces}"));
            }
            Err(cause) => return Some(cause.to_string()),
        };
        let moves_from_subgoal = problem.distance_from(subgoal);
        if moves_to_subgoal == 0 || moves_from_subgoal == 0 {
            return Some("it must be neither the start nor the goal".into());
        }
        let most = match self.settings.pass {
            Pass::Optimal => problem.minimum(),
            Pass::Solved => self.settings.moves_allowed(problem.minimum())?,
        };
        let moves_via_subgoal = moves_to_subgoal + moves_from_subgoal;
        (moves_via_subgoal > most).then(|| {
            format!("a solution through it takes {moves_via_subgoal} moves, and {most} are allowed")
        })
    }

    fn interruption(&self) {
        let Some(interrupt) = &self.settings.interrupt else {
            return;
        };
        if interrupt.is_empty() {
            self.refuse("`interrupt` needs a `page`, `questions` or a `duration_s`");
        }
        if self
            .settings
            .time_limit
            .is_some_and(|limit| limit <= interrupt.warning)
        {
            self.refuse("`interrupt` can never happen: its `warning_ms` outlasts `time_limit_s`");
        }
        if interrupt.every == Some(1) && self.settings.lockout > Micros::ZERO {
            self.refuse(
                "`lockout_ms` can never happen, because an interruption follows every move. To \
                 lock the board before each, set `interrupt.warning_ms`",
            );
        }
        let latest_drawn = interrupt.after_move.map(|(_, most)| most);
        let Some(latest) = latest_drawn.or(interrupt.every) else {
            return;
        };
        let minimum = self.trial.easiest().minimum();
        let last_move = match self.settings.mode {
            Mode::Follow => Some(minimum),
            _ => self.settings.moves_allowed(minimum),
        };
        if let Some(last_move) = last_move
            && latest >= last_move
        {
            self.refuse(format!(
                "`interrupt` cannot happen after move {latest}, because the trial ends with move \
                 {last_move} at the latest"
            ));
        } else if latest >= minimum {
            let message = format!(
                "`interrupt` may be due after move {latest}, so somebody who solves the problem in \
                 its {minimum} moves would not be interrupted"
            );
            self.faults.warn(self.place, message);
        }
    }

    fn probe(&self) {
        let Some(probe) = &self.settings.probe else {
            return;
        };
        let shortest_wait = probe.every.unwrap_or_default().least;
        if !(SHORTEST_WINDOW..=shortest_wait).contains(&probe.response_window()) {
            self.refuse(format!(
                "`probe.window_ms` must be from {} to {}, so that it ends before the next signal",
                SHORTEST_WINDOW.as_ms(),
                shortest_wait.as_ms()
            ));
        }
        if let Some(limit) = self.settings.time_limit
            && limit <= shortest_wait
        {
            self.refuse(format!(
                "`probe` can never happen: its first signal takes at least {} s, and `time_limit_s` is {}",
                shortest_wait.as_s(),
                limit.as_s()
            ));
        }
    }
}

fn asks_confidence(question: &Question) -> bool {
    let text = format!("{} {}", question.name, question.prompt).to_lowercase();
    let mut words = text.split(|sign: char| !sign.is_alphabetic());
    words.any(|word| {
        WORDS_FOR_CONFIDENCE
            .iter()
            .any(|stem| word.starts_with(stem))
    })
}
