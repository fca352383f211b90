//! The gallery, from which a new study is made of one of the shipped designs.

use std::collections::BTreeMap;
use std::path::Path;

use iced::widget::container;
use iced::{Fill, Size, Task, Top, padding};
use strum::VariantArray;

use super::{Dialog, LabelledBox, Message, Subject, cancel, typed_path};
use crate::base::english::sentence;
use crate::base::text;
use crate::data::editing::SessionFile;
use crate::data::forecast::SessionLength;
use crate::data::preview::Glimpse;
use crate::data::studies::choice::Choice;
use crate::desktop::researcher::miniature::{ASPECT, Miniature};
use crate::desktop::researcher::start::work::later;
use crate::desktop::researcher::start::{self, Response, Start, StartScreenError, Tab};
use crate::desktop::screen::Next;
use crate::desktop::tasks;
use crate::desktop::widgets::Element;
use crate::desktop::widgets::desk::{self, Press, PressStyle, quiet};
use crate::study::draft::{Focus, PreviewStart};
use crate::study::sections::block::INSTRUCTIONS;
use crate::study::templates::{self, Purpose, Template};
use crate::study::{Protocol, Role};

const MAX_WIDTH: f32 = 1400.0;
const PURPOSES_WIDTH: f32 = 206.0;
const CARDS_ACROSS: usize = 3;
/// The width and the height, in pixels, that the window needs for everything but the cards.
const AROUND_THE_CARDS: Size = Size::new(PURPOSES_WIDTH + 116.0, 290.0);
const MAX_HEIGHT: f32 = 660.0;
/// How many of the monitor's pixels a card's picture is prepared for.
const PICTURE_PIXELS: f32 = 340.0;

/// The chosen design, and the cards that have been prepared so far.
pub struct Gallery {
    pub chosen: &'static Template,
    cards: BTreeMap<&'static str, (Miniature, SessionLength)>,
}

impl Dialog {
    pub fn new_study(design: &str, folder: &Path) -> Dialog {
        let boxes = vec![
            LabelledBox::new("Study's name", ""),
            LabelledBox::new("Save it in", folder.display()).with_browser(tasks::pick_folder),
        ];
        let gallery = Gallery {
            chosen: design_called(design),
            cards: BTreeMap::new(),
        };
        Dialog::new(Subject::NewStudy(Box::new(gallery)), boxes)
    }
}

pub fn design_called(name: &str) -> &'static Template {
    templates::find(name).unwrap_or(templates::BLANK)
}

impl Gallery {
    pub fn view<'a>(&'a self, form: Element<'a, Message>, window: Size) -> Element<'a, Message> {
        let purpose = |&purpose: &Purpose| {
            let label = container(desk::text(purpose)).padding([6, 8]).width(Fill);
            let choose = Message::ChooseDesign(purpose.designs()[0].name);
            Press::row(label, purpose == self.chosen.purpose, choose).into()
        };
        let purposes = desk::scrolled(desk::column(2, Purpose::VARIANTS.iter().map(purpose)));
        let width =
            (window.width.min(MAX_WIDTH) - AROUND_THE_CARDS.width).max(300.0) / CARDS_ACROSS as f32;
        let designs = self.chosen.purpose.designs();
        let row = |row: &[&'static Template]| {
            desk::row(row.iter().map(|design| self.card(design, width)))
                .align_y(Top)
                .into()
        };
        let cards =
            desk::scrolled(desk::column(8, designs.chunks(CARDS_ACROSS).map(row)).width(Fill));
        let height = (window.height - AROUND_THE_CARDS.height).clamp(100.0, MAX_HEIGHT);
        let shelves = desk::row([purposes.width(PURPOSES_WIDTH).into(), cards.into()]);
        let body = [shelves.spacing(14).align_y(Top).height(height).into(), form];
        let buttons = vec![
            Press::labelled("Create and edit", Message::Confirm).style(PressStyle::Main),
            Press::labelled("Run the design as it is", Message::RunDesignAsItIs),
            cancel(),
        ];
        desk::dialog(
            "New study: choose a design to start from",
            MAX_WIDTH,
            desk::column(12, body),
            buttons,
        )
    }

    fn card<'a>(&'a self, design: &'static Template, width: f32) -> Element<'a, Message> {
        let inner = width - 16.0;
        let (picture, length) = match self.cards.get(design.name) {
            Some((miniature, length)) => (miniature.view(inner), length.roughly()),
            None => (
                container(quiet("Preparing the picture…"))
                    .center_x(inner)
                    .center_y(inner * ASPECT)
                    .into(),
                String::new(),
            ),
        };
        let is_free_play = design.name == templates::DEFAULT.name;
        let length = if is_free_play {
            "As long as you like".to_owned()
        } else {
            sentence(&length)
        };
        let lines = [
            picture,
            desk::one_line(desk::text(design.title)).into(),
            quiet(length).color(desk::COLOURS.accent).height(17).into(),
            quiet(design.summary()).height(70).into(),
        ];
        let content = desk::column(2, lines)
            .padding(padding::all(8).bottom(2))
            .width(width);
        let is_chosen = design.name == self.chosen.name;
        Press::row(content, is_chosen, Message::ChooseDesign(design.name))
            .style(PressStyle::Card { is_chosen })
            .into()
    }
}

/// Finds the screen that shows what a design is like, and how long one session of it takes.
fn survey(design: &Template) -> Option<(Glimpse, SessionLength)> {
    let protocol = Protocol::built_in(design).ok()?;
    // The last group is the one that has a design's manipulation.
    let role = Role {
        group: protocol.groups.len() - 1,
        visit: 1,
    };
    let first = protocol.groups[role.group].blocks.first()?;
    let focus = if first.trials.is_empty() {
        Focus::Start(PreviewStart::InBlock(
            first.name.clone(),
            INSTRUCTIONS.name,
            0,
        ))
    } else {
        Focus::BOARD
    };
    Some((
        Glimpse::of(&protocol, &focus, role).ok()?,
        SessionLength::estimate(&protocol, role),
    ))
}

impl Start {
    /// Prepares, in the background, the cards that the gallery shows and does not have yet.
    pub(in crate::desktop::researcher::start) fn prepare_cards(&mut self) -> Task<start::Message> {
        let Some(gallery) = self.gallery() else {
            return Task::none();
        };
        let mut designs = gallery.chosen.purpose.designs();
        designs.retain(|design| !gallery.cards.contains_key(design.name));
        let prepare = |design: &'static Template| {
            later(
                move || survey(design),
                |start, found| {
                    let card = found.and_then(|(glimpse, length)| {
                        Some((Miniature::new(glimpse, PICTURE_PIXELS)?, length))
                    });
                    if let Some(gallery) = start.gallery() {
                        gallery.cards.extend(card.map(|card| (design.name, card)));
                    }
                    Ok(Next::Stay)
                },
            )
        };
        Task::batch(designs.into_iter().map(prepare))
    }

    fn gallery(&mut self) -> Option<&mut Gallery> {
        match &mut self.dialog.as_mut()?.subject {
            Subject::NewStudy(gallery) => Some(gallery),
            _ => None,
        }
    }

    /// Creates a study from a design, and opens it in the editor. `typed` holds the study's name
    /// and its parent folder.
    pub(super) fn create_study(&mut self, design: &'static Template, typed: &[String]) -> Response {
        let name = text::name(&typed[0])
            .map_err(|cause| StartScreenError::Typed("the study's name", cause))?;
        let folder = typed_path("the folder", &typed[1])?;
        let create = move || Ok(SessionFile::create(design, &name, &folder)?);
        Ok(self.wait_for("Creating", create, |start, path| {
            start.open_editor(path, None)
        }))
    }

    pub(super) fn run_as_it_is(&mut self, design: &Template) -> Next<start::Message> {
        self.tab = Tab::Run;
        Next::Run(self.choose(Choice::BuiltIn(design.name.into())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_design_has_one_card_with_a_picture_and_a_duration() {
        let designs = Vec::from_iter(
            Purpose::VARIANTS
                .iter()
                .flat_map(|purpose| purpose.designs()),
        );
        assert_eq!(designs.len(), templates::ALL.len());
        for design in designs {
            let (glimpse, length) = survey(design).expect(design.name);
            assert!(
                Miniature::new(glimpse, PICTURE_PIXELS).is_some(),
                "{}",
                design.name
            );
            assert!(
                (10.0..3600.0).contains(&length.mean_s),
                "{}: {length}",
                design.name
            );
        }
    }
}
