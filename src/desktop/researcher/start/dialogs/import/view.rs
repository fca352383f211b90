//! Lays out the import dialog: the table, its columns, what has been understood, and where it goes.

use iced::widget::container;
use iced::{Fill, FillPortion, Top};

use super::columns::choice_of_meaning;
use super::explanation::explanation;
use super::{Importing, Message, Picker};
use crate::base::english::{counted, series, shortened};
use crate::desktop::researcher::start::dialogs::{self, cancel};
use crate::desktop::widgets::desk::{self, FIRST, Press, PressStyle, quiet, text};
use crate::desktop::widgets::{Element, Kit};

/// The height, in pixels, that the window needs for everything but the columns and the preview.
const AROUND_THE_PREVIEW: f32 = 262.0;
const MAX_PREVIEW_HEIGHT: f32 = 560.0;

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
        let columns = self.own_columns();
        let chosen = self.choosing.and_then(|index| columns.get(index));
        let mut right = match (chosen, preview) {
            (Some(column), _) => choice_of_meaning(column),
            (None, Ok(preview)) => self.understood(kit, preview),
            (None, Err(error)) => self.faults(error),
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
        let left = (!columns.is_empty()).then(|| pane(self.column_list(), 0, 2));
        desk::row(left.into_iter().chain([pane(right, 6, 3)]))
            .align_y(Top)
            .into()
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
