//! Plays sessions in tests, with a fake clock.

use crate::base::time::{Micros, Timestamp};
use crate::data::{Enrolment, Roster};
use crate::engine::measure::{Cell, DataRow, DataTable, Layout, Scores};
use crate::engine::session::event::{Header, Origin, Record};
use crate::engine::session::{Input, Screen, Session, Spot};
use crate::engine::tower::Peg;
use crate::study::templates::{BLANK, Template};
use crate::study::{self, Protocol};

pub fn protocol(text: &str) -> Result<Protocol, study::Error> {
    Protocol::built_in(&Template {
        name: "test",
        text: text.to_owned().leak(),
        ..*BLANK
    })
}

pub fn noon() -> Timestamp {
    "2026-03-01T12:00:00+01:00".parse().unwrap()
}

pub fn start(protocol: &Protocol, participant: &str) -> Session {
    let enrolment = Enrolment {
        seed: Some(7),
        group: protocol
            .needs_group_named()
            .then(|| protocol.groups[0].name.clone()),
        ..Enrolment::new(participant.into(), Origin::Participant)
    };
    let (plan, header) = Roster::default().assign(protocol, &enrolment).unwrap();
    Session::start(plan, header, noon())
}

/// A session with a fake clock. `now` is the time in milliseconds.
pub struct Script {
    pub session: Session,
    pub now: i64,
}

impl Script {
    /// Starts a session of one block that has these TOML keys, and shows its first board at time 0.
    pub fn block(keys: &str) -> Script {
        Script::file(&format!("[[block]]\n{keys}"))
    }

    pub fn file(text: &str) -> Script {
        let mut script = Script::starting(text);
        script.go_on();
        script
    }

    /// Starts a session from the text of a session file, and stays at its very first screen.
    pub fn starting(text: &str) -> Script {
        Script {
            session: start(&protocol(text).unwrap(), "P1"),
            now: 0,
        }
    }

    pub fn after(&mut self, milliseconds: i64, input: Input) -> &mut Script {
        self.now += milliseconds;
        self.session.handle(Micros::ms(self.now), input);
        self
    }

    /// Stops the session after its latest event, as a crash would, and resumes it this many
    /// milliseconds later.
    pub fn resume_after(&mut self, milliseconds: i64) -> &mut Script {
        let cut = &self.session;
        let cut_at = cut.records().last().unwrap().timestamp;
        let now = Micros::ms(milliseconds).after(cut_at).unwrap();
        let records = cut.records().to_vec();
        self.resume_from(records, now)
    }

    /// Resumes the session as if its log held only these records.
    pub fn resume_from(&mut self, records: Vec<Record>, now: Timestamp) -> &mut Script {
        let plan = self.session.plan().clone();
        let header = self.session.header().clone();
        let id = header.participant_id.clone();
        self.session = Session::resume(plan, header, id, records, Micros::ZERO, now);
        self
    }

    /// Continues past results and instructions to the next board, without any time passing.
    pub fn go_on(&mut self) -> &mut Script {
        loop {
            match self.session.screen() {
                Screen::Page(_) | Screen::Result { until: None } => self.after(0, Input::Continue),
                Screen::Onset(_) | Screen::Return => self.after(0, Input::Shown),
                _ => return self,
            };
        }
    }

    /// Makes moves such as "AC AB" with the keyboard. Each takes 300 ms of thinking and 200 ms of
    /// moving.
    pub fn moves(&mut self, moves: &str) -> &mut Script {
        for pegs in moves.split_whitespace() {
            for (letter, wait) in pegs.chars().zip([300, 200]) {
                let peg = letter.to_string().parse().unwrap();
                self.after(wait, Input::PegKey(peg));
            }
        }
        self
    }

    /// The names of the events since the latest trial began, with spaces between.
    pub fn events_of_trial(&self) -> String {
        let names: Vec<&str> = self
            .session
            .records()
            .iter()
            .map(|record| record.event.name())
            .collect();
        let start = names
            .iter()
            .rposition(|&name| name == "trial_start")
            .unwrap();
        names[start + 1..].join(" ")
    }

    /// The text of the page that is showing.
    #[track_caller]
    pub fn page(&self) -> &str {
        match self.session.screen() {
            Screen::Page(shown) => &shown.page.text,
            other => panic!("{other:?} is no page"),
        }
    }

    /// The name of the question that is showing.
    #[track_caller]
    pub fn question(&self) -> &str {
        match self.session.screen() {
            Screen::Question(question) => &question.name,
            other => panic!("{other:?} is no question"),
        }
    }

    pub fn scores(&self) -> Scores {
        scores(&self.session)
    }

    pub fn rows(&self, table: DataTable, columns: &str) -> Vec<String> {
        rows(&self.session, table, columns)
    }
}

pub fn scores(session: &Session) -> Scores {
    let mut scores = Scores::new(session.header().clone(), noon());
    for record in session.records() {
        scores.apply(record).unwrap();
    }
    scores
}

/// The values of the named columns in each row of a table, joined by commas. A column of a feature
/// that the study does not use can be named too. Every such column is asserted to hold nothing, so
/// that leaving it out of the table loses nothing.
pub fn rows(session: &Session, table: DataTable, columns: &str) -> Vec<String> {
    let scores = scores(session);
    let written = Layout::of(session.header()).names(table);
    let layout = Layout::of(&Header {
        features: None,
        ..session.header().clone()
    });
    let names = layout.names(table);
    for row in scores.rows(table, &layout) {
        for (name, cell) in names.iter().zip(row) {
            let is_nothing = matches!(cell, Cell::Empty | Cell::Integer(0));
            assert!(is_nothing || written.contains(name), "{name} is lost");
        }
    }
    let places: Vec<usize> = columns
        .split(' ')
        .map(|column| names.iter().position(|name| name == column).expect(column))
        .collect();
    let pick = |row: DataRow| {
        let text_at = |&place: &usize| row[place].text().trim_end_matches(".000").to_owned();
        let cells: Vec<String> = places.iter().map(text_at).collect();
        cells.join(",")
    };
    scores.rows(table, &layout).map(pick).collect()
}

pub fn press(peg: Peg, level: Option<usize>) -> Input {
    let spot = level.map_or(Spot::of_peg(peg), |level| Spot::of_place(peg, level));
    Input::Press { spot, touch: false }
}

pub fn drag_to(peg: Option<Peg>) -> Input {
    Input::Release { peg, dragged: true }
}

/// The input that answers a question. `|` separates the parts of the answer.
pub fn answer(parts: &str) -> Input {
    Input::Answer(parts.split('|').map(String::from).collect())
}
