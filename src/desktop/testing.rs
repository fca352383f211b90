//! Lays out a view with no display, and finds its parts by the words that they show.

use iced::{Event, Point, Rectangle, Settings, Size, Theme, touch};
use iced_test::Simulator;
use iced_test::selector::Candidate;

use super::renderer::Renderer;
use super::widgets::{Action, Element, Kit, Look, Viewport};
use crate::engine::plan::Setup;
use crate::study::Assets;

pub const WINDOW: Size = Size::new(1024.0, 600.0);

/// A session's look, in a window whose text has all been read.
pub struct Display {
    pub look: Look,
    pub viewport: Viewport,
}

/// A piece of text on the screen.
pub struct Label {
    pub text: String,
    pub bounds: Rectangle,
}

/// A view that has been laid out.
pub struct Drawn<'a, M>(Simulator<'a, Action<M>, Theme, Renderer>);

impl Display {
    pub fn new(setup: &Setup) -> Display {
        Display {
            look: Look::new(setup, Assets::default()),
            viewport: Viewport {
                size: WINDOW,
                scale: 1.0,
                has_shown_end: true,
                ..Viewport::default()
            },
        }
    }

    pub fn draw<'a, M: Clone + PartialEq + 'static>(
        &'a self,
        view: impl FnOnce(&Kit<'a, M>) -> Element<'a, M>,
    ) -> Drawn<'a, M> {
        let kit = Kit::new(&self.look, &self.viewport, None);
        Drawn(Simulator::with_size(
            Settings::default(),
            WINDOW,
            view(&kit),
        ))
    }
}

impl<M> Drawn<'_, M> {
    /// All the plain text. iced does not tell of a paragraph that has stressed words.
    pub fn labels(&mut self) -> Vec<Label> {
        let mut labels = Vec::new();
        let found = self.0.find(|candidate: Candidate| {
            if let Candidate::Text {
                content, bounds, ..
            } = candidate
            {
                let text = content.replace('\u{200f}', "");
                labels.push(Label { text, bounds });
            }
            None::<()>
        });
        assert!(
            found.is_err(),
            "it selects nothing, so as to see everything"
        );
        labels
    }

    pub fn texts(mut self) -> Vec<String> {
        self.labels().into_iter().map(|label| label.text).collect()
    }

    #[track_caller]
    pub fn bounds_of(&mut self, text: &str) -> Rectangle {
        let labels = self.labels();
        let Some(label) = labels.iter().find(|label| label.text == text) else {
            let texts: Vec<&String> = labels.iter().map(|label| &label.text).collect();
            panic!("`{text}` is not among {texts:?}");
        };
        label.bounds
    }

    /// The button around each of these texts.
    pub fn buttons_of(&mut self, texts: &[&str]) -> Vec<Rectangle> {
        let mut boxes = Vec::new();
        let found = self.0.find(|candidate: Candidate| {
            if let Candidate::Container { bounds, .. } = candidate {
                boxes.push(bounds);
            }
            None::<()>
        });
        assert!(
            found.is_err(),
            "it selects nothing, so as to see everything"
        );
        let centres: Vec<Point> = texts
            .iter()
            .map(|text| self.bounds_of(text).center())
            .collect();
        // Boxes come outermost first, and the first that holds no other option is the button.
        let button_around = |own: &Point| {
            let holds_only_it = |bounds: &&Rectangle| {
                centres
                    .iter()
                    .all(|centre| bounds.contains(*centre) == (centre == own))
            };
            *boxes.iter().find(holds_only_it).unwrap()
        };
        centres.iter().map(button_around).collect()
    }

    /// What a click on this text asks for.
    #[track_caller]
    pub fn click(mut self, text: &str) -> Action<M> {
        let centre = self.bounds_of(text).center();
        let action = self.press_at(centre, false);
        action.unwrap_or_else(|| panic!("`{text}` is no button"))
    }

    /// What a click or a tap there asks for.
    pub fn press_at(mut self, position: Point, is_touch: bool) -> Option<Action<M>> {
        self.0.point_at(position);
        if is_touch {
            let id = touch::Finger(1);
            let tap = [
                touch::Event::FingerPressed { id, position },
                touch::Event::FingerLifted { id, position },
            ];
            self.0.simulate(tap.map(Event::Touch));
        } else {
            self.0.simulate(iced_test::simulator::click());
        }
        self.0.into_messages().next()
    }
}
