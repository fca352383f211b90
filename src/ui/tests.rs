//! Touch, which no X server of a test can send, through the real widgets with no display.

use std::time::{Duration, Instant};

use iced::touch::Event::{FingerLifted, FingerMoved, FingerPressed};
use iced::touch::Finger;
use iced::{Event, Point, window};
use iced_test::Simulator;

use super::Launch;
use super::app::{App, Message};
use super::system::FIRST_SIZE;
use crate::device::Stamper;
use crate::drive::PreparedStudy;
use crate::session::event::{Method, Origin, Status};
use crate::store::{Enrolment, Stored};
use crate::testing::protocol;

fn screen(app: &App) -> Simulator<'_, Message> {
    Simulator::with_size(iced::Settings::default(), FIRST_SIZE, app.view())
}

/// As if the person had taken a good look first, so that no tap is an echo.
fn unhurried(mut message: Message) -> Message {
    if let Message::Caused(gesture, _) = &mut message {
        gesture.began += Duration::from_secs(60);
    }
    message
}

/// Delivers one batch of events, and then draws two frames.
fn deliver(app: &mut App, events: impl IntoIterator<Item = iced::touch::Event>) {
    let mut batch: Vec<Event> = events.into_iter().map(Event::Touch).collect();
    for _ in 0..3 {
        let mut screen = screen(app);
        batch.push(Event::Window(
            window::Event::RedrawRequested(Instant::now()),
        ));
        screen.simulate(batch.drain(..));
        Vec::from_iter(screen.into_messages())
            .into_iter()
            .for_each(|message| drop(app.update(unhurried(message))));
    }
}

fn tap(app: &mut App, labels: &[&str]) {
    for label in labels {
        let (id, position) = (
            Finger(1),
            screen(app).find(*label).expect(label).bounds().center(),
        );
        deliver(
            app,
            [
                FingerPressed { id, position },
                FingerLifted { id, position },
            ],
        );
    }
}

#[test]
fn a_session_is_played_by_touch_alone_and_a_palm_does_no_harm() {
    let (data, study) = (
        tempfile::tempdir().unwrap(),
        "consent = 'May we?'\n[[block]]\ntrials = { choose_disks = [1, 2] }\nquestions = { name = 'q' }",
    );
    let booking = PreparedStudy::new(protocol(study).unwrap(), data.path().to_owned()).unwrap();
    let launch = Launch::Intake(
        booking.into(),
        Enrolment::new(String::new(), Origin::Participant),
    );
    let app = &mut App::new(
        launch.screen().unwrap(),
        Stamper::default(),
        true,
        Default::default(),
    );
    tap(
        app,
        &[
            "Keyboard", "P", "7", "8", "Delete", "Start", "I agree", "Continue", "1", "Start",
            "Pause", "Go on",
        ],
    );
    let (finger, palm, [a, b]) = (
        Finger(1),
        Finger(2),
        [170.0, 512.0].map(|x| Point::new(x, 300.0)),
    );
    let edge = Point::new(900.0, 570.0);
    deliver(
        app,
        [
            FingerPressed {
                id: palm,
                position: edge,
            },
            FingerLifted {
                id: palm,
                position: edge,
            },
        ],
    );
    deliver(
        app,
        [
            FingerPressed {
                id: finger,
                position: a,
            },
            FingerPressed {
                id: palm,
                position: b,
            },
            FingerMoved {
                id: finger,
                position: b,
            },
            FingerLifted {
                id: palm,
                position: a,
            },
            FingerLifted {
                id: finger,
                position: b,
            },
        ],
    );
    tap(app, &["Continue", "5", "Continue"]);
    let scores = Stored::open_one(data.path()).unwrap().scores;
    assert_eq!(
        (scores.header.participant_id.as_str(), scores.status()),
        ("P7", Status::Completed)
    );
    let attempts = scores.trials[0]
        .attempts
        .iter()
        .map(|scored| (scored.attempt.method, scored.is_optimal()));
    assert_eq!(Vec::from_iter(attempts), [(Some(Method::Touch), true)]);
}
