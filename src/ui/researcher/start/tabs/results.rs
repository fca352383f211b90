//! The tab that exports a study and makes its report.

use crate::export::Format;
use crate::store::Include;
use crate::ui::researcher::start::Message;
use crate::ui::researcher::start::prompt::Wanted;
use crate::ui::researcher::start::study::Study;
use crate::ui::widgets::{Button, Element, Kit};
use crate::ui::wording::PILOTS_LEFT_OUT;

const FORMATS: [(&str, Format); 5] = [
    ("CSV", Format::Csv),
    ("CSV with ; and ,", Format::Csv2),
    ("Excel", Format::Xlsx),
    ("BIDS", Format::Bids),
    ("Psych-DS", Format::PsychDs),
];

pub fn view<'a>(kit: &Kit<'a, Message>, study: &Study, include: Include) -> Element<'a, Message> {
    let stored_in = format!("Sessions are stored in {}", study.folder().display());
    let parts = [
        kit.quiet(15.0, "Export every session of this study as")
            .into(),
        kit.button_row(export_buttons()).into(),
        kit.button_row(report_buttons(study, include)).into(),
        kit.quiet(15.0, stored_in).into(),
        kit.button_row(folder_buttons(study)).into(),
    ];
    kit.column(10.0, parts).into()
}

pub fn buttons(study: &Study, include: Include) -> Vec<Button<Message>> {
    let mut buttons = export_buttons().to_vec();
    buttons.extend(report_buttons(study, include));
    buttons.extend(folder_buttons(study));
    buttons
}

fn export_buttons() -> [Button<Message>; 5] {
    FORMATS.map(|(label, format)| Button::new(label, Message::Export(format)).small())
}

fn report_buttons(study: &Study, include: Include) -> [Button<Message>; 3] {
    let pilots = if include.pilots {
        "Pilots are included"
    } else {
        PILOTS_LEFT_OUT
    };
    let open = Message::OpenOutside(study.results_folder());
    [
        Button::new("Make the report", Message::Report).small(),
        Button::new("Open the results folder", open).small(),
        Button::new(pilots, Message::TogglePilots).small(),
    ]
}

fn folder_buttons(study: &Study) -> [Button<Message>; 2] {
    let open = Message::OpenOutside(study.data.clone());
    [
        Button::new("Open the data folder", open).small(),
        Button::new("Change it…", Message::AskFor(Wanted::Folder)).small(),
    ]
}
