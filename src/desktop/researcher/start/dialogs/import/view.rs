//! Lays out the import dialog: the table, its columns, what has been understood, and where it goes.

use iced::widget::container;
use iced::{Fill, FillPortion, Top};

use super::{Importing, Message, Picker, meanings};
use crate::base::english::{counted, sentence, series, shortened};
use crate::data::import::{self, ColumnPreview, Preview, Remedy, SessionPreview};
use crate::desktop::board;
use crate::desktop::researcher::start::StartScreenError;
use crate::desktop::researcher::start::dialogs::{self, cancel};
use crate::desktop::widgets::desk::{self, COLOURS, FIRST, Notice, Press, PressStyle, quiet, text};
use crate::desktop::widgets::{Element, Kit};
use crate::files::table::Meaning;

/// The height, in pixels, that the window needs for everything but the columns and the preview.
const AROUND_THE_PREVIEW: f32 = 262.0;
const MAX_PREVIEW_HEIGHT: f32 = 560.0;
/// Only so many columns, faults and notes are laid out, because thousands would stall the window.
const MAX_LINES: usize = 100;

const ABOUT: &str = "Score moves that were recorded elsewhere, such as on a wooden tower or by PEBL. Your \
                     own table, in Excel or CSV, needs one row for each move, like this:";
const EXAMPLE: [[&str; 8]; 4] = [
    [
        "ID", "Age", "Trial", "Start", "Goal", "From", "To", "Seconds",
    ],
    ["P01", "71", "1", "AA", "BB", "A", "C", "2.1"],
    ["P01", "", "1", "", "", "A", "B", "3.4"],
    ["P01", "", "1", "", "", "C", "B", "4.3"],
];
const ABOUT_EXAMPLE: &str = "A board gives each disk's peg, smallest disk first. Include the moves that broke a \
                             rule. Times and ages are optional, and the columns may have any titles.";

impl Importing {
    pub(in crate::desktop::researcher::start::dialogs) fn view<'a>(
        &self,
        kit: &Kit<'a, dialogs::Message>,
        error: Element<'a, dialogs::Message>,
    ) -> Element<'a, dialogs::Message> {
        let height =
            (kit.viewport.size.height - AROUND_THE_PREVIEW).clamp(80.0, MAX_PREVIEW_HEIGHT);
        let body = kit.embed(dialogs::Message::Import, |kit| {
            let middle = container(self.middle(kit)).height(height);
            desk::column(8, [self.source_row(), middle.into(), self.target_row()]).into()
        });
        let ready = self
            .preview
            .iter()
            .flatten()
            .find(|_| self.awaited.is_none());
        let label = ready.map_or("Import".to_owned(), |own| {
            format!("Import {}", counted(own.session_count, "session"))
        });
        let confirm = Press::labelled(label, dialogs::Message::Import(Message::Import));
        let buttons = vec![
            confirm.style(PressStyle::Main).enabled(ready.is_some()),
            cancel(),
        ];
        desk::dialog(
            "Import a table of moves",
            1200.0,
            desk::column(0, [body, error]),
            buttons,
        )
    }

    fn source_row<'a>(&self) -> Element<'a, Message> {
        let mut parts = match &self.sources[..] {
            [] => {
                let path = desk::line_box(
                    "Drag a file onto this window, or type its path",
                    &self.typed_path,
                    Message::TypePath,
                );
                vec![path.id(FIRST).into()]
            }
            sources => {
                let names = Vec::from_iter(
                    sources
                        .iter()
                        .map(|own| own.file_name().unwrap_or_default().display()),
                );
                vec![
                    desk::one_line(text(series(&names, "and"))).into(),
                    Press::link("Clear", Message::Clear).into(),
                ]
            }
        };
        parts.push(Press::labelled("Choose files…", Message::Pick(Picker::Files)).into());
        parts.push(Press::labelled("PEBL folder…", Message::Pick(Picker::Folder)).into());
        desk::row(parts).into()
    }

    fn target_row<'a>(&self) -> Element<'a, Message> {
        let mut parts = vec![text("Add to").into()];
        if let Some((name, _)) = &self.open_study {
            let label = format!("the study {}", shortened(name, 24));
            parts.push(
                Press::option(label, self.is_for_open_study, Message::ForOpenStudy(true)).into(),
            );
        }
        parts.extend([
            Press::option(
                "a new study, named",
                !self.is_for_open_study,
                Message::ForOpenStudy(false),
            )
            .into(),
            desk::line_box(&self.name(), &self.new_name, Message::Name)
                .width(200)
                .into(),
            desk::gap(),
            quiet("Visit, where a row has none").into(),
            desk::line_box("1", &self.visit, Message::Visit)
                .width(44)
                .into(),
        ]);
        desk::row(parts).into()
    }

    fn middle<'a>(&self, kit: &Kit<'a, Message>) -> Element<'a, Message> {
        let Some(preview) = &self.preview else {
            return explanation();
        };
        let columns = self
            .columns
            .as_deref()
            .filter(|_| !self.is_pebl)
            .unwrap_or_default();
        let chosen = self.choosing.and_then(|index| columns.get(index));
        let mut right = match (chosen, preview) {
            (Some(column), _) => choice_of_meaning(column),
            (None, Ok(preview)) => self.understood(kit, preview),
            (None, Err(error)) => self.faults(error, columns),
        };
        let pane = |lines: Vec<Element<'a, Message>>, gap, share| {
            let lines = desk::column(gap, lines)
                .width(Fill)
                .padding(iced::padding::right(12));
            desk::card(desk::scrolled(lines))
                .padding(10)
                .width(FillPortion(share))
                .height(Fill)
                .into()
        };
        let has_balls = preview
            .iter()
            .any(|own| own.first_problem.rules().capacities().is_some());
        let needs_facts = self.is_pebl || has_balls || !self.capacities.is_empty();
        // The row keeps its place while the preview changes, so that typing in it is not interrupted.
        right.insert(
            0,
            desk::column(
                0,
                (needs_facts && chosen.is_none()).then(|| self.facts_row()),
            )
            .into(),
        );
        let left = (!columns.is_empty()).then(|| pane(self.column_list(columns), 0, 2));
        desk::row(left.into_iter().chain([pane(right, 6, 3)]))
            .align_y(Top)
            .into()
    }

    fn column_list<'a>(&self, columns: &[ColumnPreview]) -> Vec<Element<'a, Message>> {
        let line = |(index, column): (usize, &ColumnPreview)| {
            let meaning = match column.meaning {
                Some(Meaning::LeftOut) => quiet("This column is not used").color(COLOURS.alert),
                Some(meaning) => quiet(meanings::label(meaning)).color(COLOURS.accent),
                None => quiet("A factor of your own"),
            };
            let title = desk::one_line(text(shortened(&column.title, 16))).width(FillPortion(2));
            let cells = [
                title.into(),
                desk::one_line(meaning).width(FillPortion(3)).into(),
                quiet("›").into(),
            ];
            let choose = Message::ChooseColumn(Some(index));
            Press::row(
                desk::row(cells).padding([3, 4]),
                self.choosing == Some(index),
                choose,
            )
            .into()
        };
        let heading = text("Your columns. Press one to say what it holds.").size(14);
        let mut lines = vec![container(heading).padding([2, 4]).into()];
        lines.extend(columns.iter().enumerate().take(MAX_LINES).map(line));
        lines
    }

    fn understood<'a>(
        &self,
        kit: &Kit<'a, Message>,
        preview: &Preview,
    ) -> Vec<Element<'a, Message>> {
        let counts = [
            counted(preview.session_count, "session"),
            counted(preview.trial_count, "trial"),
            counted(preview.move_count, "attempted move"),
        ];
        let problem = preview.first_problem;
        let picture = |state| board::picture(kit, problem.rules(), state, 120.0, 40.0);
        let first = [
            quiet("The first problem").into(),
            picture(problem.start()),
            quiet("→").into(),
            picture(problem.goal()),
        ];
        let mut lines = vec![
            text(format!(
                "The table has been understood: {}.",
                series(&counts, "and")
            ))
            .into(),
            desk::row(first).into(),
        ];
        if !preview
            .first_sessions
            .iter()
            .any(|session| session.is_timed)
        {
            lines.push(
                Notice::Warning(
                    "No times have been read. If a column holds them, press that column at the left.".into(),
                )
                .view(),
            );
        }
        lines.extend(self.options());
        lines.extend(
            preview
                .notes
                .iter()
                .take(MAX_LINES)
                .map(|note| quiet(self.without_paths(note)).into()),
        );
        lines.push(desk::rule());
        lines.extend(preview.first_sessions.iter().map(session_line));
        lines
    }

    fn faults<'a>(
        &self,
        error: &StartScreenError,
        columns: &[ColumnPreview],
    ) -> Vec<Element<'a, Message>> {
        let is_given = |name| {
            columns
                .iter()
                .any(|column| column.meaning == Some(Meaning::Known(name)))
        };
        let needed = &meanings::NEEDED[..if is_given("state_after") { 4 } else { 6 }];
        let missing = needed.iter().filter(|name| !is_given(name));
        let missing = Vec::from_iter(
            missing.map(|name| format!("“{}”", meanings::label(Meaning::Known(name)))),
        );
        if !columns.is_empty() && !missing.is_empty() {
            let words = format!(
                "Say which of your columns holds {}: press that column at the left.",
                series(&missing, "and")
            );
            return vec![Notice::Warning(words).view(), explanation()];
        }
        let StartScreenError::Import(import::Error::Refused { faults, .. }) = error else {
            return vec![
                text(sentence(&error.to_string()))
                    .color(COLOURS.alert)
                    .into(),
            ];
        };
        let heading = format!(
            "The table has {}. Mend and save it, and it is read again here.",
            counted(faults.len(), "fault")
        );
        let fault = |fault: &String| {
            text(self.without_paths(fault))
                .size(14)
                .color(COLOURS.alert)
                .into()
        };
        let mut lines = vec![text(heading).into()];
        lines.extend(self.options());
        lines.extend(faults.iter().take(MAX_LINES).map(fault));
        lines
    }

    /// The options that a fault calls for, or that have been set.
    fn options<'a>(&self) -> Vec<Element<'a, Message>> {
        let mut lines = Vec::new();
        if self.drops_bad_times || self.has_remedy(Remedy::DropBadTimes) {
            let label = "Import a trial without its times if they cannot be right";
            lines.push(
                Press::tick_box(
                    label,
                    self.drops_bad_times,
                    Message::DropBadTimes(!self.drops_bad_times),
                )
                .into(),
            );
        }
        lines
    }

    /// Rewords a message for the window, where the file is in view and a column has its own title.
    fn without_paths(&self, message: &str) -> String {
        let mut message = message.to_owned();
        if let [only] = &self.tables()[..]
            && let Some(rest) = message.strip_prefix(&only.display().to_string())
        {
            message = rest
                .trim_start_matches([',', ':', ' ', '/', '\\'])
                .to_owned();
        }
        for column in self.columns.iter().flatten().filter(|_| !self.is_pebl) {
            if let Some(Meaning::Known(name)) = column.meaning {
                message = message.replace(
                    &format!("column `{name}`:"),
                    &format!("column {}:", column.title),
                );
            }
        }
        sentence(&message.replace('`', "'"))
    }

    /// The facts that a table or a log may lack.
    fn facts_row<'a>(&self) -> Element<'a, Message> {
        let mut parts = vec![
            quiet("Balls per peg in London").into(),
            desk::line_box("3,2,1", &self.capacities, Message::Capacities)
                .width(70)
                .into(),
        ];
        if self.is_pebl {
            parts.push(quiet("PEBL's time limit (seconds, or off)").into());
            parts.push(
                desk::line_box("", &self.time_limit, Message::TimeLimit)
                    .width(60)
                    .into(),
            );
        }
        desk::row(parts).into()
    }
}

fn choice_of_meaning<'a>(column: &ColumnPreview) -> Vec<Element<'a, Message>> {
    let title = format!(
        "What does the column “{}” hold?",
        shortened(&column.title, 30)
    );
    let option = |(meaning, label)| {
        let option = Press::option(
            label,
            column.meaning == Some(meaning),
            Message::Mean(meaning),
        );
        container(option).width(258).into()
    };
    vec![
        desk::row([
            text(title).width(Fill).into(),
            Press::link("Close", Message::ChooseColumn(None)).into(),
        ])
        .into(),
        quiet(format!(
            "It has values such as {}",
            shortened(&column.examples.join("  ·  "), 70)
        ))
        .into(),
        desk::row(meanings::ALL.map(option))
            .spacing(0)
            .wrap()
            .into(),
    ]
}

fn session_line<'a>(session: &SessionPreview) -> Element<'a, Message> {
    let mut facts = vec![format!("visit {}", session.visit)];
    facts.extend(Some(session.group.clone()).filter(|group| !group.is_empty()));
    facts.extend(
        session
            .fields
            .iter()
            .map(|(name, value)| format!("{name} {value}")),
    );
    facts.push(format!(
        "{} of {} solved",
        session.totals.solved, session.totals.problems
    ));
    facts.extend(
        session
            .violations
            .map(|count| counted(count as usize, "rule violation")),
    );
    facts.extend(
        session
            .first_duration
            .map(|time| format!("{:.1} s for the first trial", time.as_s())),
    );
    let cells = [
        text(shortened(&session.participant, 12))
            .size(14)
            .width(100),
        quiet(facts.join(", ")).width(Fill),
    ];
    desk::row(cells.map(Into::into)).into()
}

fn explanation<'a>() -> Element<'a, Message> {
    let line =
        |cells: [&str; 8]| desk::row(cells.map(|cell| text(cell).size(14).width(54).into())).into();
    let table = desk::card(desk::column(2, EXAMPLE.map(line))).padding(8);
    desk::column(
        8,
        [
            text(ABOUT).into(),
            table.into(),
            quiet(ABOUT_EXAMPLE).into(),
        ],
    )
    .into()
}
