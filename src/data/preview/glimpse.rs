//! Finds the one screen that shows a part of a study, and the problems of that part's block.

use super::{Excerpt, PreviewError, example, nearest_role};
use crate::base::time::Micros;
use crate::engine::plan::{Block, Pages, TimeRange, TrialPlan};
use crate::study::draft::{Focus, PreviewStart, TrialScreen};
use crate::study::sections::block::{INSTRUCTIONS, TRIALS};
use crate::study::{Assets, Protocol, Role};

/// A plan that begins with the wanted screen. The same study always gives the same one.
pub struct Glimpse {
    pub excerpt: Excerpt,
    pub assets: Assets,
    /// The bytes of each font that the plan names.
    pub fonts: Vec<(String, std::sync::Arc<[u8]>)>,
    /// All the trials of the block whose board is shown. Other screens have none.
    pub trials: Vec<TrialPlan>,
    /// The number of the shown trial, and how many the block has.
    pub place: Option<(usize, usize)>,
}

impl Glimpse {
    pub fn of(protocol: &Protocol, focus: &Focus, wanted: Role) -> Result<Glimpse, PreviewError> {
        let (begin_at, screen) = match focus {
            Focus::Start(begin_at) => (begin_at.clone(), None),
            Focus::Trial {
                block,
                trial,
                screen,
            } => {
                let begin_at = first_with(protocol, wanted, block.as_ref(), *trial, *screen);
                (begin_at.ok_or(PreviewError::Empty)?, Some(*screen))
            }
        };
        let role = nearest_role(protocol, &begin_at, wanted)?;
        let (whole, header) = example(protocol, role)?;
        let mut trials = Vec::new();
        let mut place = None;
        if let (PreviewStart::InBlock(name, _, index), Some(TrialScreen::Board)) =
            (&begin_at, screen)
        {
            let named = whole.blocks.iter().filter(|block| block.name == *name);
            trials.extend(named.flat_map(|block| block.trials.clone()));
            place = Some((index + 1, trials.len()));
        }
        let mut excerpt = Excerpt::cut_from(whole, header, &begin_at)?;
        if let (Some(screen), Some(block)) = (screen, excerpt.plan.blocks.first_mut()) {
            begin_with(block, screen);
        }
        let with_bytes = |name: String| {
            let bytes = protocol.source.attached.get(&name)?.clone();
            Some((name, bytes))
        };
        Ok(Glimpse {
            fonts: excerpt
                .plan
                .fonts()
                .into_iter()
                .filter_map(with_bytes)
                .collect(),
            assets: protocol.source.assets.clone(),
            excerpt,
            trials,
            place,
        })
    }
}

/// Finds the first trial that has this screen, preferring one that is not practice. For a block
/// with no trials, it gives the block's first screen.
fn first_with(
    protocol: &Protocol,
    role: Role,
    name: Option<&String>,
    trial: Option<usize>,
    screen: TrialScreen,
) -> Option<PreviewStart> {
    let groups = protocol
        .groups
        .get(role.group)
        .into_iter()
        .chain(&protocol.groups);
    let mut blocks = Vec::from_iter(groups.flat_map(|group| &group.blocks));
    blocks.retain(|block| name.is_none_or(|name| block.name == *name));
    blocks.sort_by_key(|block| block.practice);
    let in_block = |block: &Block| {
        let has_screen = |trial| screen == TrialScreen::Board || contents(trial, screen).is_some();
        let index = trial.or_else(|| block.trials.iter().position(has_screen))?;
        Some(PreviewStart::InBlock(
            block.name.clone(),
            TRIALS.name,
            index,
        ))
    };
    blocks.iter().find_map(|block| in_block(block)).or_else(|| {
        let block = blocks.first().filter(|_| screen == TrialScreen::Board)?;
        Some(PreviewStart::InBlock(
            block.name.clone(),
            INSTRUCTIONS.name,
            0,
        ))
    })
}

/// Returns a block that consists of one of a trial's pages or questions.
fn contents(trial: &TrialPlan, screen: TrialScreen) -> Option<Block> {
    let settings = &trial.settings;
    let interrupt = settings.interrupt.as_ref();
    let (page, question) = match screen {
        TrialScreen::Board => return None,
        TrialScreen::Page(index) => (Some(trial.instructions.as_ref()?.0.get(index)?), None),
        TrialScreen::InterruptionPage(index) => (Some(interrupt?.page.0.get(index)?), None),
        TrialScreen::Question(index) => (None, Some(settings.trial_questions.get(index)?)),
        TrialScreen::InterruptionQuestion(index) => (None, Some(interrupt?.questions.get(index)?)),
    };
    Some(Block {
        instructions: Some(Pages(Vec::from_iter(page.cloned()))),
        questions: Vec::from_iter(question.cloned()),
        style: settings.style(),
        // The trial stays, because it gives the page's placeholders their values.
        ..Block::plain("", Vec::from_iter(page.map(|_| trial.clone())))
    })
}

/// Takes away whatever comes before a screen of the block's only trial.
fn begin_with(block: &mut Block, screen: TrialScreen) {
    let Some(trial) = block.trials.first_mut() else {
        return;
    };
    match contents(trial, screen) {
        Some(contents) => *block = contents,
        None => {
            trial.instructions = None;
            trial.settings.fixation = TimeRange::ZERO;
            trial.settings.preview = Micros::ZERO;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::session::{Screen, Session};
    use crate::study::draft::Document;
    use crate::study::draft::tests::at;
    use crate::testing::{noon, protocol};

    const STUDY: &str = "
        field = [{ name = 'hand' }, { name = 'age', asked_of = 'experimenter' }]
        settings = { fixation_ms = 500, trial_questions = [{ name = 'a' }, { name = 'b' }] }

        [[block]]
        practice = true
        trials.disks = 1

        [[block]]
        instructions = ['first', 'second']
        interrupt = { after_move = 1, page = 'wait', questions.name = 'sum' }
        trials = [{ disks = 2 }, { disks = 3, instructions = '{disks} disks' }]

        [[block]]
        instructions = 'goodbye'";

    #[test]
    fn each_part_is_shown_by_its_own_screen() {
        let study = protocol(STUDY).unwrap();
        let document = Document::parse(STUDY).unwrap();
        for (path, expected) in [
            ("", "AA of 2"),
            ("settings", "AA of 2"),
            ("block 0", "A of 1"),
            ("block 1 trials 1", "AAA of 2"),
            ("block 1 trials 1 instructions 0", "3 disks"),
            ("block 1 instructions 1", "second"),
            ("block 1 interrupt page 0", "wait"),
            ("block 1 interrupt questions 0", "interrupt_sum"),
            ("block 2", "goodbye"),
            ("settings trial_questions 1", "answer_b"),
            ("field 0", "hand"),
            ("field 1", "age"),
        ] {
            let focus = Focus::on(&document, &at(path));
            let Glimpse {
                excerpt, trials, ..
            } = Glimpse::of(&study, &focus, Role::FIRST).unwrap();
            let shown = match Session::start(excerpt.plan, excerpt.header, noon()).screen() {
                Screen::Page(shown) => shown.page.text.clone(),
                Screen::Question(question) => question.name.clone(),
                Screen::Onset(shown) => format!("{} of {}", shown.problem.start(), trials.len()),
                other => panic!("{other:?}"),
            };
            assert_eq!(shown, expected, "{path}");
        }
    }
}
