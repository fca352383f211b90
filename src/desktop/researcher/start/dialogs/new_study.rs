//! The dialog that makes a study from one of the shipped designs.

use std::path::Path;

use iced::{Fill, padding};

use super::{Dialog, LabelledBox, Message, Subject, cancel, typed_path};
use crate::base::text;
use crate::desktop::researcher::choice::Choice;
use crate::desktop::researcher::start::{self, Response, Start, StartScreenError, Tab};
use crate::desktop::screen::Next;
use crate::desktop::session_file::SessionFile;
use crate::desktop::tasks;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Press, PressStyle, quiet};
use crate::study::templates::{self, Template};

/// The height, in pixels, that the window needs for everything but the list of designs.
const AROUND_THE_LIST: f32 = 330.0;

impl Dialog {
    pub fn new_study(design: &str, folder: &Path) -> Dialog {
        let boxes = vec![
            LabelledBox::new("Name", ""),
            LabelledBox::new("In the folder", folder.display()).with_browser(tasks::pick_folder),
        ];
        Dialog::new(Subject::NewStudy(design_called(design)), boxes)
    }
}

pub fn design_called(name: &str) -> &'static Template {
    templates::find(name).unwrap_or(templates::BLANK)
}

pub fn view<'a>(
    chosen: &Template,
    form: Element<'a, Message>,
    window_height: f32,
) -> Element<'a, Message> {
    let entry = |design: &Template| {
        let name = desk::text(Choice::BuiltIn(design.name.into()).name()).width(130);
        let line = desk::row([name.into(), quiet(design.summary()).width(Fill).into()]);
        let line = line.padding(padding::vertical(5).horizontal(8));
        Press::row(
            line,
            design.name == chosen.name,
            Message::ChooseDesign(design.name),
        )
        .into()
    };
    let designs = [templates::BLANK].into_iter().chain(templates::ALL);
    let list = desk::card(desk::scrolled(desk::column(0, designs.map(entry)))).padding(2);
    let body = [
        desk::text("Start from a design. You can change all of it afterwards.").into(),
        list.max_height((window_height - AROUND_THE_LIST).max(60.0))
            .into(),
        form,
        quiet("The study gets its own folder there, which will also hold its data.").into(),
    ];
    let is_a_design = chosen.name != templates::BLANK.name;
    let buttons = vec![
        Press::labelled("Create and edit", Message::Confirm).style(PressStyle::Main),
        Press::labelled("Run the design as it is", Message::RunDesignAsItIs).enabled(is_a_design),
        cancel(),
    ];
    desk::dialog("New study", 860.0, desk::column(8, body), buttons)
}

impl Start {
    /// Creates a study from a design, and opens it in the editor. `typed` holds the study's name
    /// and its parent folder.
    pub(super) fn create_study(&mut self, design: &'static Template, typed: &[String]) -> Response {
        let name = text::name(&typed[0])
            .map_err(|cause| StartScreenError::Typed("the study's name", cause))?;
        let folder = typed_path("the folder", &typed[1])?;
        let create = move || Ok(SessionFile::create(design, &name, &folder)?);
        Ok(self.wait_for("Creating", create, |start, path| start.open_editor(path)))
    }

    pub(super) fn run_as_it_is(&mut self, design: &Template) -> Next<start::Message> {
        self.tab = Tab::Run;
        Next::Run(self.choose(Choice::BuiltIn(design.name.into())))
    }
}
