//! The start screen's frame: the session files at the side, and the ID, tabs and notices beside them.

use iced::widget::container;
use iced::{Center, Fill, Top};

use super::library::Choice;
use super::{Act, Start, Tab};
use crate::english::sentence;
use crate::session::event::Origin;
use crate::store::name;
use crate::ui::app::Element;
use crate::ui::kit::{Field, Kit};
use crate::ui::screens::errand::Wanted;

impl Start {
    pub(super) fn home<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        // Built first, so that Tab goes on from the ID.
        let main = self.main(kit);
        kit.row([self.side(kit), main])
            .spacing(kit.px(24.0))
            .align_y(Top)
            .padding(kit.px(16.0))
            .into()
    }

    fn side<'a>(&self, kit: &Kit<'a>) -> Element<'a> {
        let (shown, pager) = kit.paged(&self.choices, 7, self.pages[0], |by| Act::Turn {
            list: 0,
            by,
        });
        let files = shown.iter().map(|choice| {
            let name: String = choice.name().chars().take(22).collect();
            kit.button(name, Act::Choose(choice.clone()))
                .small()
                .wide()
                .chosen(*choice == self.chosen)
                .into()
        });
        let files = kit.column(4.0, files).height(Fill).into();
        let wide = |label, act| kit.button(label, act).small().wide().into();
        let open = wide("Open a session file…", Act::Ask(Some(Wanted::SessionFile)));
        let tools = kit
            .row([wide("Demo", Act::Demo), wide("Test timing", Act::Timing)])
            .into();
        kit.column(
            8.0,
            [
                kit.text(30.0, "Hanoi Lab").into(),
                files,
                pager,
                open,
                tools,
            ],
        )
        .align_x(Center)
        .width(kit.px(216.0))
        .into()
    }

    fn main<'a>(&'a self, kit: &Kit<'a>) -> Element<'a> {
        let small = |label: &str, act| kit.button(label, act).small();
        let id = [
            kit.input(
                &self.id,
                &format!("Participant ID for {}", self.chosen.name()),
            ),
            small("Start", Act::Begin(Origin::Participant))
                .main()
                .into(),
        ];
        let pilot = small("Pilot", Act::Begin(Origin::Pilot)).into();
        let suggestion = self
            .study
            .as_ref()
            .ok()
            .map(|study| small(&format!("Use {}", study.next_id), Act::UseNextId).into());
        let id = kit.row(
            id.into_iter()
                .chain([pilot])
                .chain(suggestion)
                .chain([kit.keys_button(&self.id)]),
        );
        let tabs = [Tab::Trials, Tab::Sessions, Tab::Results].map(|tab| {
            small(&tab.to_string(), Act::Show(tab))
                .chosen(tab == self.tab)
                .into()
        });
        let (content, pager) = match &self.study {
            _ if self.id.shows_keys => (kit.keyboard(&self.id), None),
            Ok(study) => self.tab_content(kit, study),
            Err(faults) => (
                kit.card(kit.scrolled(kit.text(15.0, readable(&faults.to_string())).width(Fill)))
                    .into(),
                None,
            ),
        };
        let editing = match &self.chosen {
            Choice::BuiltIn(_) => vec![small("Save a copy to edit", Act::CopyToEdit).into()],
            Choice::File(path) => {
                vec![
                    small("Edit", Act::Reveal(path.clone())).into(),
                    small("Reload", Act::Reload).into(),
                ]
            }
        };

        let data = self
            .study
            .as_ref()
            .ok()
            .map(|study| format!("Data goes to {}", study.folder().display()));
        let facts = [self.chosen.summary()]
            .into_iter()
            .chain(data)
            .map(|fact| kit.quiet(14.0, fact).into());
        let about = kit.column(
            0.0,
            [kit.text(22.0, self.chosen.name()).into()]
                .into_iter()
                .chain(facts),
        );
        let parts = [
            kit.row([about.width(Fill).into()].into_iter().chain(editing))
                .into(),
            id.into(),
            kit.row(tabs.into_iter().chain([kit.gap()]).chain(pager))
                .into(),
            container(content).height(Fill).clip(true).into(),
        ];
        kit.column(12.0, parts.into_iter().chain(self.notice(kit)))
            .into()
    }

    fn notice<'a>(&self, kit: &Kit<'a>) -> Option<Element<'a>> {
        let warnings = self.study.iter().flat_map(|study| &study.warnings);
        let warnings: Vec<String> = warnings.map(|warning| sentence(warning)).collect();
        let warning = (!warnings.is_empty()).then(|| Err(warnings.join("\n")));
        let words = match self
            .notice
            .clone()
            .or(warning)
            .or(name::id_hint(&self.id.text).map(Ok))?
        {
            Ok(news) => kit.text(15.0, sentence(&news)).into(),
            Err(fault) => kit.alert(15.0, sentence(&fault)),
        };
        Some(
            container(kit.scrolled(words))
                .max_height(kit.px(110.0))
                .into(),
        )
    }
}

/// A report of faults without its box drawing, which needs a terminal's even columns.
fn readable(report: &str) -> String {
    let lines = report.lines().filter_map(|line| {
        match (line.trim().strip_prefix('×'), line.split_once('│')) {
            (Some(fault), _) => Some(format!("\n{}", sentence(fault.trim()))),
            (_, Some((_, quoted))) => Some(format!("      {}", quoted.trim())),
            _ => (!line.is_empty() && !line.starts_with(' ')).then(|| line.to_owned()),
        }
    });
    Vec::from_iter(lines).join("\n")
}

pub fn prompt<'a>(kit: &Kit<'a>, wanted: Wanted, field: &Field) -> Element<'a> {
    let title = kit.title(if wanted == Wanted::Folder {
        "Choose the data folder"
    } else {
        "Open a session file"
    });
    let body = [
        title,
        kit.quiet(
            17.0,
            "Browse for it, type its path, or drop it on this window.",
        )
        .into(),
    ];
    let buttons = [
        kit.button("Use this path", Act::Picked(wanted, None))
            .main()
            .into(),
        kit.button("Browse…", Act::Browse(wanted)).into(),
        kit.button("Cancel", Act::Ask(None)).into(),
    ];
    kit.page(body.into_iter().chain(kit.field(field)), buttons)
}
