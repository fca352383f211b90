//! Tests of the app through its real widgets, with no display. They include touch input, which a
//! test's X server cannot send.

use std::path::Path;
use std::time::{Duration, Instant};

use iced::touch::Event::{FingerLifted, FingerMoved, FingerPressed};
use iced::touch::{self, Finger};
use iced::{Event, Point, Settings, Theme, window};
use iced_test::Simulator;

use super::{App, FIRST_SIZE, Message, open_screen};
use crate::data::preview::Excerpt;
use crate::data::{Enrolment, Stored};
use crate::desktop::PreparedStudy;
use crate::desktop::renderer::{Observer, Presented, Renderer};
use crate::desktop::screen::Launch;
use crate::engine::session::event::{Method, Origin, Status};
use crate::player::input::{Key, KeyValue, Keystroke, Signal};
use crate::study::Role;
use crate::study::draft::PreviewStart;
use crate::testing::protocol;

const FINGER: Finger = Finger(1);
const PALM: Finger = Finger(2);

const PEG_A: Point = Point::new(170.0, 300.0);
const PEG_B: Point = Point::new(512.0, 300.0);
const LOWER_EDGE: Point = Point::new(900.0, 570.0);

fn screen(app: &App) -> Simulator<'_, Message, Theme, Renderer> {
    Simulator::with_size(
        Settings::default(),
        iced::Size::from(FIRST_SIZE),
        app.view(),
    )
}

/// Makes a tap look as if it came long after the last, so that the echo filter does not drop it.
fn unhurried(mut message: Message) -> Message {
    if let Message::Input(delivery) = &mut message
        && let Some(gesture) = &mut delivery.gesture
    {
        gesture.began = gesture.began + Duration::from_secs(60);
    }
    message
}

/// Delivers one batch of events, and then draws two more frames.
fn deliver(app: &mut App, events: impl IntoIterator<Item = touch::Event>) {
    let mut batch: Vec<Event> = events.into_iter().map(Event::Touch).collect();
    for _ in 0..3 {
        let mut screen = screen(app);
        let frame = window::Event::RedrawRequested(Instant::now());
        batch.push(Event::Window(frame));
        screen.simulate(batch.drain(..));
        let messages: Vec<Message> = screen.into_messages().collect();
        for message in messages {
            // With no window, there is nothing for a task to do.
            let _task = app.update(unhurried(message));
        }
        let now = Instant::now();
        app.state.sensors.frame_presented(Presented {
            from: now,
            until: now,
            waited: Duration::ZERO,
        });
    }
}

fn touch(app: &mut App, id: Finger, position: Point) {
    deliver(
        app,
        [
            FingerPressed { id, position },
            FingerLifted { id, position },
        ],
    );
}

fn tap(app: &mut App, labels: &[&str]) {
    for &label in labels {
        let position = screen(app).find(label).expect(label).bounds().center();
        touch(app, FINGER, position);
    }
}

fn press(app: &mut App, keys: &[&str]) {
    for &name in keys {
        let stroke = Keystroke {
            value: KeyValue::Named(name.into()),
            ..Keystroke::default()
        };
        let key = Signal::Key(Key::new(&stroke).unwrap());
        let _task = app.update(Message::Sensed(key));
    }
}

/// Opens the app on a study. If the ID is empty, the app asks for one.
fn at_intake(study: &str, id: &str, data: &Path) -> App {
    let study = PreparedStudy::new(protocol(study).unwrap(), data.to_owned()).unwrap();
    let intake = open_screen(Launch::Intake {
        study: Box::new(study),
        enrolment: Enrolment::new(id.into(), Origin::Participant),
        is_over_start_screen: false,
    });
    let mut app = App::new(
        intake.unwrap(),
        Default::default(),
        true,
        Default::default(),
    );
    deliver(&mut app, []);
    app
}

#[test]
fn enter_does_not_skip_a_question_because_the_one_before_was_skipped() {
    let data = tempfile::tempdir().unwrap();
    let study = "block = { trials = { disks = 1 } }
        field = [
            { name = 'a', prompt = 'First', type = 'rating', required = false },
            { name = 'b', prompt = 'Second', type = 'rating', required = false },
        ]";
    let app = &mut at_intake(study, "P1", data.path());
    press(app, &["Tab", "Enter"]);
    assert!(screen(app).find("Second").is_ok());
    assert_eq!(app.controls.focus(), None);
}

#[test]
fn a_preview_of_consent_ends_when_it_is_agreed_to() {
    let study = protocol("consent = 'May we?'\nblock = { trials = { disks = 1 } }").unwrap();
    let excerpt = Excerpt::of(&study, &PreviewStart::Top("consent", 0), Role::FIRST).unwrap();
    let preview = open_screen(Launch::Preview(Box::new(study), Box::new(excerpt))).unwrap();
    let app = &mut App::new(preview, Default::default(), true, Default::default());
    deliver(app, []);
    assert!(!app.is_closed);
    tap(app, &["I agree"]);
    assert!(app.is_closed);
}

#[test]
fn a_session_is_played_by_touch_alone_and_a_palm_does_no_harm() {
    let data = tempfile::tempdir().unwrap();
    let study = "consent = 'May we?'
        block = { trials = { choose_disks = [1, 2] }, questions = { name = 'q' } }";
    let app = &mut at_intake(study, "", data.path());

    tap(app, &["Keyboard", "P", "7", "8", "Delete", "Start"]);
    tap(
        app,
        &["I agree", "Continue", "1", "Start", "Pause", "Go on"],
    );
    touch(app, PALM, LOWER_EDGE);
    let drag_with_a_palm = [
        FingerPressed {
            id: FINGER,
            position: PEG_A,
        },
        FingerPressed {
            id: PALM,
            position: PEG_B,
        },
        FingerMoved {
            id: FINGER,
            position: PEG_B,
        },
        FingerLifted {
            id: PALM,
            position: PEG_A,
        },
        FingerLifted {
            id: FINGER,
            position: PEG_B,
        },
    ];
    deliver(app, drag_with_a_palm);
    tap(app, &["Continue", "5", "Continue"]);

    let scores = Stored::open_one(data.path()).unwrap().scores;
    assert_eq!(scores.header.participant_id, "P7");
    assert_eq!(scores.status(), Status::Completed);
    let [only] = &scores.trials[0].attempts[..] else {
        panic!(
            "the palm has made attempts: {:?}",
            scores.trials[0].attempts
        );
    };
    assert_eq!(only.attempt.method, Some(Method::Touch));
    assert!(only.is_optimal());
}
