//! Tests of touch input, through the real widgets with no display. A test's X server cannot send it.

use std::time::{Duration, Instant};

use iced::touch::Event::{FingerLifted, FingerMoved, FingerPressed};
use iced::touch::{self, Finger};
use iced::{Event, Point, Settings, Theme, window};
use iced_test::Simulator;

use super::{App, FIRST_SIZE, Message, open_screen};
use crate::data::{Enrolment, Stored};
use crate::desktop::PreparedStudy;
use crate::desktop::renderer::{Observer, Presented, Renderer};
use crate::desktop::screen::Launch;
use crate::engine::session::event::{Method, Origin, Status};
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

#[test]
fn a_session_is_played_by_touch_alone_and_a_palm_does_no_harm() {
    let data = tempfile::tempdir().unwrap();
    let protocol = protocol(
        "consent = 'May we?'
         [[block]]
         trials = { choose_disks = [1, 2] }
         questions = { name = 'q' }",
    );
    let study = PreparedStudy::new(protocol.unwrap(), data.path().to_owned()).unwrap();
    let nobody = Enrolment::new(String::new(), Origin::Participant);
    let intake = open_screen(Launch::Intake {
        study: Box::new(study),
        enrolment: nobody,
        is_over_start_screen: false,
    })
    .unwrap();
    let app = &mut App::new(intake, Default::default(), true, Default::default());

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
