//! A study's trials as pictures, its sessions so far, and its results.

use iced::Fill;
use iced::widget::text::Wrapping;

use super::{Act, Start, Study, Tab};
use crate::english::counted;
use crate::export::Format;
use crate::protocol::{Block, Mode, Task, TrialPlan};
use crate::session::event::Origin;
use crate::store::{Entry, Standing};
use crate::ui::app::Element;
use crate::ui::kit::Kit;
use crate::ui::screens::errand::Wanted;

impl Start {
    /// The tab, and the buttons that turn its pages.
    pub(super) fn tab_content<'a>(
        &self,
        kit: &Kit<'a>,
        study: &Study,
    ) -> (Element<'a>, Option<Element<'a>>) {
        let turn = |by| Act::Turn { list: 1, by };
        match self.tab {
            Tab::Trials => {
                let trials = listed_trials(study);
                let (shown, pager) = kit.paged(&trials, 9, self.pages[1], turn);
                let rows = shown.chunks(3).map(|row| {
                    let cards = row
                        .iter()
                        .map(|(place, trial)| trial_card(kit, place, trial));
                    kit.row(cards.chain((row.len()..3).map(|_| kit.gap())))
                        .into()
                });
                (kit.column(8.0, rows).into(), Some(pager))
            }
            Tab::Sessions => {
                let (shown, pager) = kit.paged(&study.sessions, 6, self.pages[1], turn);
                let rows = shown
                    .iter()
                    .map(|(entry, standing)| session_row(kit, entry, *standing));
                (
                    kit.column(
                        5.0,
                        [kit.text(16.0, tally(study)).into()]
                            .into_iter()
                            .chain(rows),
                    )
                    .into(),
                    Some(pager),
                )
            }
            Tab::Results => (self.results(kit, study), None),
        }
    }

    fn results<'a>(&self, kit: &Kit<'a>, study: &Study) -> Element<'a> {
        let button = |label: &str, act| kit.button(label, act).small().into();
        let formats = [
            (Format::Csv, "CSV"),
            (Format::Csv2, "CSV with ; and ,"),
            (Format::Xlsx, "Excel"),
            (Format::Bids, "BIDS"),
            (Format::PsychDs, "Psych-DS"),
        ];
        let exports = formats.map(|(format, label)| button(label, Act::Export(format)));
        let pilots = if self.include.pilots {
            "Pilots are included"
        } else {
            "Pilots are left out"
        };
        let parts = [
            kit.quiet(15.0, "Export every session of this study as")
                .into(),
            kit.row(exports).into(),
            kit.row([
                button("Make the report", Act::Report),
                button("Open the results folder", Act::Reveal(study.results())),
                button(pilots, Act::IncludePilots),
            ])
            .into(),
            kit.quiet(
                15.0,
                format!("Sessions are stored in {}", study.folder().display()),
            )
            .into(),
            kit.row([
                button("Open the data folder", Act::Reveal(study.data.clone())),
                button("Change it…", Act::Ask(Some(Wanted::Folder))),
            ])
            .into(),
        ];
        kit.column(10.0, parts).into()
    }
}

/// Each trial with where it stands. A block whose problems several groups share is listed once.
fn listed_trials(study: &Study) -> Vec<(String, &TrialPlan)> {
    let groups = &study.protocol.groups;
    let is_same = |a: &Block, b: &Block| {
        a.name == b.name
            && a.trials
                .iter()
                .map(|trial| trial.task)
                .eq(b.trials.iter().map(|trial| trial.task))
    };
    let mut listed = Vec::new();
    for (index, group) in groups.iter().enumerate() {
        for block in &group.blocks {
            let sharers = || {
                groups
                    .iter()
                    .map(|other| other.blocks.iter().any(|theirs| is_same(block, theirs)))
            };
            let owner = if sharers().all(|shares| shares) {
                String::new()
            } else {
                format!("{}: ", group.name)
            };
            if owner.is_empty() && index > 0 {
                continue;
            }
            let numbered = (1..).zip(&block.trials);
            listed.extend(numbered.map(|(number, trial)| {
                (
                    format!(
                        "{owner}{} {}",
                        block.name,
                        trial.name.clone().unwrap_or(number.to_string())
                    ),
                    trial,
                )
            }));
        }
    }
    listed
}

fn trial_card<'a>(kit: &Kit<'a>, place: &str, trial: &TrialPlan) -> Element<'a> {
    let problem = trial.task.hardest();
    let facts = match (trial.task, trial.settings.mode) {
        (Task::Choose(..), _) => trial.task.to_string(),
        (_, Mode::Play) => format!("minimum {}", counted(problem.minimum() as usize, "move")),
        (_, mode) => format!("{mode}, {}", counted(problem.minimum() as usize, "move")),
    };
    let pictures = [
        kit.picture(problem.start(), 96.0, 44.0),
        kit.quiet(14.0, "→").into(),
        kit.picture(problem.goal(), 96.0, 44.0),
    ];
    let lines = [
        kit.text(14.0, place).wrapping(Wrapping::None).into(),
        kit.row(pictures).spacing(kit.px(6.0)).into(),
        kit.quiet(14.0, facts).into(),
    ];
    kit.card(kit.column(1.0, lines))
        .width(Fill)
        .clip(true)
        .into()
}

fn tally(study: &Study) -> String {
    let counts = study.protocol.groups.iter().map(|group| {
        let count = counted(
            study.roster.members(Origin::Participant, &group.name),
            "participant",
        );
        if group.name.is_empty() {
            count
        } else {
            format!("{}: {count}", group.name)
        }
    });
    let unfinished = study
        .sessions
        .iter()
        .filter(|(_, standing)| *standing == Standing::Unfinished)
        .count();
    Vec::from_iter(
        counts.chain((unfinished > 0).then(|| counted(unfinished, "unfinished session"))),
    )
    .join("   ·   ")
}

fn session_row<'a>(kit: &Kit<'a>, entry: &Entry, standing: Standing) -> Element<'a> {
    let header = &entry.header;
    let origin = (header.origin != Origin::Participant).then(|| header.origin.to_string());
    let facts = [
        Some(format!("visit {}", header.visit)),
        (!header.group.is_empty()).then(|| header.group.clone()),
        origin,
    ];
    let cell = |words: String, width: f32| {
        iced::widget::container(kit.text(15.0, words).wrapping(Wrapping::None))
            .width(kit.px(width))
            .clip(true)
            .into()
    };
    let state: Element = match standing {
        Standing::Unfinished => kit
            .button("Resume", Act::Resume(entry.folder.clone()))
            .small()
            .into(),
        _ => kit.quiet(14.0, standing.to_string()).into(),
    };
    let cells = [
        cell(header.participant_id.clone(), 150.0),
        cell(
            Vec::from_iter(facts.into_iter().flatten()).join(", "),
            220.0,
        ),
        cell(entry.started.format("%Y-%m-%d %H:%M").to_string(), 140.0),
        iced::widget::container(state).align_right(Fill).into(),
        kit.button("Replay", Act::Replay(entry.folder.clone()))
            .small()
            .into(),
    ];
    kit.row(cells).into()
}
