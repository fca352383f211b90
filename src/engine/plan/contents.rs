//! Lists what a plan contains, such as its questions, sounds and fonts, across all its blocks.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Control, Effect, Figure, Interrupt, Mode, Page, Pages, Plan, Probe, ProbeSignal, Question,
    Settings, Style, TrialPlan,
};
use crate::engine::language::markdown::{self, Document};
use crate::engine::language::{Vocabulary, Wording, Wordings};
use crate::engine::tower::{Distances, Problem, Puzzle};

impl Plan {
    /// The questions whose answers go into the summary: the opening questions, and each block's
    /// quiz and closing questions.
    pub fn questions(&self) -> impl Iterator<Item = &Question> {
        let blocks = self.blocks.iter();
        let of_blocks = blocks.flat_map(|block| block.quiz.iter().chain(&block.questions));
        self.fields.iter().chain(of_blocks)
    }

    /// The distinct questions that are asked after trials or during interruptions. Where several
    /// differ only in their prompts, the first two are kept, which is enough to show that the
    /// prompt varies.
    pub fn trial_questions(&self) -> Vec<Question> {
        let mut distinct: Vec<Question> = Vec::new();
        for question in self.all_trial_questions() {
            let is_alike = |known: &&Question| {
                known.name == question.name
                    && known.form == question.form
                    && known.items == question.items
            };
            let alike: Vec<&Question> = distinct.iter().filter(is_alike).collect();
            if alike.len() < 2 && alike.iter().all(|known| known.prompt != question.prompt) {
                distinct.push(question.clone());
            }
        }
        distinct
    }

    /// Every level that each tag has in any trial, by the tag's name.
    pub fn tags(&self) -> BTreeMap<String, BTreeSet<String>> {
        let mut levels = BTreeMap::<String, BTreeSet<String>>::new();
        for (name, level) in self.trial_settings().flat_map(|settings| &settings.tags) {
            levels
                .entry(name.clone())
                .or_default()
                .insert(level.clone());
        }
        levels
    }

    /// Whether the plan has any page other than the standard rules.
    pub fn has_own_pages(&self) -> bool {
        self.pages().any(|page| !page.is_empty())
    }

    /// Solves every problem of the plan in advance, so that no trial waits for a search. The
    /// solutions stay in memory for as long as the caller holds the result.
    pub fn prepare(&self) -> Vec<Distances> {
        self.problems().map(Problem::prepare).collect()
    }

    /// Every problem that the plan can show.
    pub fn problems(&self) -> impl Iterator<Item = Problem> {
        self.trials().flat_map(TrialPlan::problems)
    }

    pub fn puzzles(&self) -> BTreeSet<Puzzle> {
        self.trial_settings()
            .map(|settings| settings.puzzle)
            .collect()
    }

    pub fn has_probes(&self) -> bool {
        self.probes().next().is_some()
    }

    /// Whether some trial cannot be done by touch alone.
    pub fn needs_keyboard(&self) -> bool {
        let has_only_keys = |settings: &Settings| settings.input == [Control::Keys];
        self.has_probes() || self.trial_settings().any(has_only_keys)
    }

    /// The minimum numbers of moves among the problems of counting trials, outside practice blocks.
    pub fn count_minima(&self) -> BTreeSet<u32> {
        let blocks = self.blocks.iter().filter(|block| !block.practice);
        let trials = blocks.flat_map(|block| &block.trials);
        let counted = trials.filter(|trial| trial.settings.mode == Mode::Count);
        let problems = counted.flat_map(TrialPlan::problems);
        problems.map(|problem| problem.minimum()).collect()
    }

    /// The questions of every place where one can be asked.
    fn every_question(&self) -> impl Iterator<Item = &Question> {
        self.questions().chain(self.all_trial_questions())
    }

    pub fn has_sound(&self) -> bool {
        let mut questions = self.every_question();
        self.pages().any(|page| page.audio.is_some())
            || questions.any(|question| question.audio.is_some())
            || self.probes().any(|probe| probe.signal == ProbeSignal::Tone)
            || self
                .trial_settings()
                .any(|settings| !settings.sounds.events().is_empty())
    }

    /// All the text that the plan can show, for checking that a font can draw it.
    pub fn wording(&self) -> BTreeSet<String> {
        let questions = self.every_question();
        let mut wording: BTreeSet<String> = questions.flat_map(Question::wording).collect();
        wording.extend(self.pages().map(|page| page.text.clone()));
        wording.extend(self.consent_items.iter().cloned());
        for style in self.styles() {
            wording.extend(style.wording());
            let letters = style.appearance.and_then(|own| own.ball_letters);
            wording.extend(letters.unwrap_or_default());
        }
        let words = self.setup.words();
        let vocabularies: BTreeSet<Vocabulary> =
            self.styles().map(|style| style.vocabulary()).collect();
        for vocabulary in vocabularies {
            wording.extend(
                words
                    .restyled(vocabulary, &Wordings::new())
                    .all()
                    .map(String::from),
            );
        }
        wording
    }

    /// The names of the font files that the plan uses.
    pub fn fonts(&self) -> BTreeSet<String> {
        let of_styles = self.styles().filter_map(|style| style.font().cloned());
        of_styles
            .chain(self.setup.appearance.font.clone())
            .collect()
    }

    /// The names of the picture files that the plan can show.
    pub fn pictures(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for page in self.pages() {
            names.extend(files_in(&markdown::parse(&page.text), &page.folder));
        }
        let questions = self.every_question();
        let mut labels: BTreeSet<String> = questions.flat_map(Question::wording).collect();
        labels.extend(self.consent_items.iter().cloned());
        let own_wording = self.setup.text.values().flat_map(Wording::forms);
        labels.extend(own_wording.map(String::from));
        let whole_study = Style {
            appearance: Some(self.setup.appearance.clone()),
            ..Style::default()
        };
        for style in self.styles().chain([whole_study]) {
            labels.extend(style.wording());
            if let Some(appearance) = style.appearance {
                names.extend(appearance.pictures);
                names.extend(appearance.background);
            }
        }
        for label in labels {
            names.extend(files_in(&markdown::parse_label(&label), ""));
        }
        names
    }

    /// The names of the sound files that the plan can play.
    pub fn sounds(&self) -> BTreeSet<String> {
        let questions = self.every_question();
        let mut names = BTreeSet::from_iter(questions.filter_map(|asked| asked.audio.clone()));
        names.extend(self.pages().filter_map(|page| page.audio.clone()));
        for settings in self.trial_settings() {
            for (_, effect) in settings.sounds.by_key() {
                if let Some(Effect::File(name)) = effect {
                    names.insert(name.clone());
                }
            }
        }
        names
    }

    fn styles(&self) -> impl Iterator<Item = Style> {
        let of_blocks = self.blocks.iter().map(|block| block.style.clone());
        let of_trials = self.trial_settings().map(Settings::style);
        of_blocks.chain(of_trials).chain([self.style.clone()])
    }

    fn pages(&self) -> impl Iterator<Item = &Page> {
        let of_blocks = self.blocks.iter().flat_map(|block| &block.instructions);
        let of_trials = self.trials().flat_map(|trial| &trial.instructions);
        let outside_blocks = self.consent.iter().chain([&self.debrief]);
        of_blocks
            .chain(of_trials)
            .chain(self.interruptions().map(|interrupt| &interrupt.page))
            .chain(outside_blocks)
            .flat_map(Pages::iter)
    }

    fn all_trial_questions(&self) -> impl Iterator<Item = &Question> {
        let in_trials = self
            .interruptions()
            .flat_map(|interrupt| &interrupt.questions);
        self.trial_settings()
            .flat_map(|settings| &settings.trial_questions)
            .chain(in_trials)
    }

    fn interruptions(&self) -> impl Iterator<Item = &Interrupt> {
        self.trial_settings()
            .flat_map(|settings| &settings.interrupt)
    }

    fn probes(&self) -> impl Iterator<Item = &Probe> {
        self.trial_settings().flat_map(|settings| &settings.probe)
    }

    fn trial_settings(&self) -> impl Iterator<Item = &Settings> {
        self.trials().map(|trial| &trial.settings)
    }

    fn trials(&self) -> impl Iterator<Item = &TrialPlan> {
        self.blocks.iter().flat_map(|block| &block.trials)
    }
}

/// The names of the picture files in a text whose pictures lie in `folder`.
fn files_in(text: &Document, folder: &str) -> Vec<String> {
    let file_of = |address| match Figure::parse(address, folder) {
        Ok(Figure::File(name)) => Some(name),
        _ => None,
    };
    text.pictures().filter_map(file_of).collect()
}
