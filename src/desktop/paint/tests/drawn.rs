//! Lays out a view with no display, and finds its parts by the words that they show.

use iced::{Event, Point, Rectangle, Settings, Size, Theme, touch};
use iced_test::Simulator;
use iced_test::selector::Candidate;

use crate::desktop::paint;
use crate::desktop::renderer::Renderer;
use crate::desktop::widgets::{Action, Kit, Look, Viewport};
use crate::player::screens::Message;
use crate::player::testing::{Participant, WINDOW};
use crate::study::Assets;

/// The look and the window that a participant's screen is drawn with.
pub struct Display {
    look: Look,
    viewport: Viewport,
}

/// A piece of text on the screen.
pub struct Label {
    pub text: String,
    pub bounds: Rectangle,
}

/// A view that has been laid out.
pub struct Drawn<'a, M>(Simulator<'a, Action<M>, Theme, Renderer>);

impl Display {
    pub fn of(participant: &Participant) -> Display {
        let session = participant.session();
        let mut look = Look::new(&session.plan().setup, Assets::default());
        look.restyle(session.style());
        let viewport = Viewport {
            size: WINDOW,
            scale: 1.0,
            has_shown_end: participant.has_shown_end,
            ..Viewport::default()
        };
        Display { look, viewport }
    }
}

pub fn draw<'a>(display: &'a Display, participant: &Participant) -> Drawn<'a, Message> {
    let kit = Kit::new(&display.look, &display.viewport, None);
    let element = paint::view(&kit, participant.player.view());
    Drawn(Simulator::with_size(
        Settings::default(),
        Size::from(WINDOW),
        element,
    ))
}

/// Where a text is drawn on the participant's screen.
#[track_caller]
pub fn bounds_of(participant: &Participant, text: &str) -> Rectangle {
    draw(&Display::of(participant), participant).bounds_of(text)
}

impl<M> Drawn<'_, M> {
    /// Finds all the plain text. iced does not report a paragraph that has stressed words.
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
            "the search must select nothing, so that it visits every widget"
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

    /// Finds the button around each of these texts.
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
            "the search must select nothing, so that it visits every widget"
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

    /// Returns what a click on this text asks for.
    #[track_caller]
    pub fn click(mut self, text: &str) -> Option<Action<M>> {
        let centre = self.bounds_of(text).center();
        self.press_at(centre, false)
    }

    /// Returns what a click or a tap at this position asks for.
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
