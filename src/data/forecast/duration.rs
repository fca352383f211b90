//! Forecasts how long a session takes, by letting simulated adults play it. So every limit, stopping
//! rule, wait and page counts as it will in a real session.

use std::collections::BTreeMap;
use std::fmt;

use uuid::Uuid;

use crate::base::english::plural;
use crate::base::time::Timestamp;
use crate::data::simulate::{SimulatedParticipant, time_to_read};
use crate::engine::plan::{Pages, SessionSeed};
use crate::engine::session::Session;
use crate::engine::session::event::{Header, Origin};
use crate::study::{Protocol, Role};

const MOST_PEOPLE: usize = 100;
/// With fewer people than this, no range is given.
const PEOPLE_FOR_A_RANGE: usize = 20;
/// About how many events are simulated for a whole study. Long or many sessions get fewer people.
const EVENTS_IN_ALL: usize = 200_000;
/// A simulated session is cut off after this many events, which is most of a day's play.
const EVENTS_IN_A_SESSION: usize = 50_000;
/// A session is cut off sooner if it takes this many times its share of `EVENTS_IN_ALL`, so that a
/// study with many groups and visits is still forecast within a second or so.
const SHARES_IN_A_SESSION: usize = 5;

/// How long adults take over a session, in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SessionLength {
    pub mean_s: f64,
    /// The tenth and the ninetieth percentile.
    pub range_s: Option<(f64, f64)>,
    /// Whether a simulated session was cut off, so that the mean is too low.
    pub is_lower_bound: bool,
}

/// One simulated person's session.
struct Run {
    seconds: f64,
    events: usize,
}

pub fn of_each_session(protocol: &Protocol) -> Vec<(Role, SessionLength)> {
    // Visits that have the same blocks are simulated only once.
    let contents = |role: Role| {
        let blocks = protocol.groups[role.group].blocks_in(role.visit);
        let is_shortened = role.visit > 1 && protocol.asks_anything_once();
        (
            role.group,
            is_shortened,
            Vec::from_iter(blocks.map(|block| &block.name)),
        )
    };
    let roles = Role::all_in(protocol);
    let distinct = BTreeMap::from_iter(roles.iter().map(|&role| (contents(role), role)));
    let events = EVENTS_IN_ALL / distinct.len();
    let simulated = |(key, role)| (key, SessionLength::of(protocol, role, events));
    let lengths = BTreeMap::from_iter(distinct.into_iter().map(simulated));
    Vec::from_iter(roles.iter().map(|&role| (role, lengths[&contents(role)])))
}

impl SessionLength {
    /// A quick estimate, from a tenth as many events as a forecast has.
    pub fn estimate(protocol: &Protocol, role: Role) -> SessionLength {
        SessionLength::of(protocol, role, EVENTS_IN_ALL / 10)
    }

    /// Gives the mean alone, as in "about 9 minutes".
    pub fn roughly(self) -> String {
        SessionLength {
            range_s: None,
            ..self
        }
        .to_string()
    }

    /// Simulates people until there are enough, or until they have logged so many events.
    fn of(protocol: &Protocol, role: Role, mut events_left: usize) -> SessionLength {
        let mut seconds = Vec::new();
        let mut is_lower_bound = false;
        let most_events = EVENTS_IN_A_SESSION.min(SHARES_IN_A_SESSION * events_left);
        while seconds.is_empty() || (seconds.len() < MOST_PEOPLE && events_left > 0) {
            let run = simulate(protocol, role, seconds.len() as u64, most_events);
            seconds.push(run.seconds);
            is_lower_bound |= run.events >= most_events;
            events_left = events_left.saturating_sub(run.events);
        }
        seconds.sort_by(f64::total_cmp);
        let people = seconds.len();
        let range = (seconds[people / 10], seconds[people - 1 - people / 10]);
        SessionLength {
            mean_s: seconds.iter().sum::<f64>() / people as f64,
            range_s: (people >= PEOPLE_FOR_A_RANGE).then_some(range),
            is_lower_bound,
        }
    }
}

fn simulate(protocol: &Protocol, role: Role, seed: u64, most_events: usize) -> Run {
    let header = Header {
        seed,
        ..Header::new(Uuid::nil(), String::new(), Origin::Simulated)
    };
    let at_visit = SessionSeed {
        visit: role.visit,
        ..header.session_seed()
    };
    let mut plan = protocol.plan_as_listed(&protocol.groups[role.group], at_visit);
    let assets = &protocol.source.assets;
    // Consent comes before the session's clock starts.
    let consent = plan.consent.take();
    let pages = consent.iter().flat_map(Pages::iter);
    let consent_s: f64 = pages.map(|page| time_to_read(page, assets).as_s()).sum();
    let mut session = Session::start(plan, header, Timestamp::default());
    SimulatedParticipant::new(&mut session, assets, 0.0)
        .play_while(|session| session.records().len() < most_events);
    Run {
        seconds: consent_s + session.time().as_s(),
        events: session.records().len(),
    }
}

/// Writes the length as in "about 9 minutes (8 in 10 adults take 6 to 12)".
impl fmt::Display for SessionLength {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (unit, seconds_each) = match self.mean_s {
            ..90.0 => ("second", 1.0),
            ..10_800.0 => ("minute", 60.0),
            _ => ("hour", 3600.0),
        };
        let rounded = |seconds: f64| (seconds / seconds_each).round();
        let mean = rounded(self.mean_s);
        let units = plural(unit, mean != 1.0);
        if self.is_lower_bound {
            return write!(
                f,
                "more than {} {units}",
                (self.mean_s / seconds_each).floor()
            );
        }
        write!(f, "about {mean} {units}")?;
        match self
            .range_s
            .map(|(low, high)| (rounded(low), rounded(high)))
        {
            Some((low, high)) if low < high => write!(f, " (8 in 10 adults take {low} to {high})"),
            _ => Ok(()),
        }
    }
}
