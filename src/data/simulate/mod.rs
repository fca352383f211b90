//! Runs and stores simulated participants, so that a design and its analysis can be tried out.

mod effects;
mod participant;

use std::path::Path;

pub use effects::{Effect, EffectError, Effects};
pub use participant::{SimulatedParticipant, time_to_read};

use crate::data::system::{draw_seed, wall_time};
use crate::data::{self, Amendments, Enrolment, Recorder, Roster, RosterEntry};
use crate::engine::plan::Plan;
use crate::engine::session::event::{Header, Origin};
use crate::engine::session::{Agreement, Session};
use crate::study::Protocol;

/// Simulates and stores every planned visit of `count` participants, and calls `on_stored` after
/// each participant. Returns the groups of earlier simulations that the study no longer has.
pub fn run(
    protocol: &Protocol,
    data: &Path,
    count: u32,
    seed: Option<u64>,
    effects: &Effects,
    mut on_stored: impl FnMut(),
) -> Result<Vec<data::LostGroup>, data::Error> {
    let seed = seed.unwrap_or_else(draw_seed);
    let station = data::preferences::station();
    let earlier = Roster::read(data, &protocol.study)?;
    let mut counts = earlier.group_counts(protocol);
    data::keep_media(data, protocol)?;
    for id in earlier
        .free_ids(protocol, Origin::Simulated, "SIM001")
        .take(count as usize)
    {
        // Each participant gets a roster of only their own sessions. Searching everybody's sessions
        // for each participant would take quadratic time.
        let mut own = earlier.emptied();
        for visit in 1..=protocol.visits.unwrap_or(1) {
            let enrolment = Enrolment {
                visit: Some(visit),
                seed: Some(seed),
                ..Enrolment::new(id.clone(), Origin::Simulated)
            };
            let (plan, mut header) = own.assign_among(&counts, protocol, &enrolment)?;
            header.station.get_or_insert(station.clone());
            counts.add(&header, &header.group);
            let effect = effects.of(&header.group);
            own.entries
                .push(store_one(protocol, data, plan, header, effect)?);
        }
        on_stored();
    }
    Ok(earlier.lost_groups(protocol, Origin::Simulated))
}

fn store_one(
    protocol: &Protocol,
    data: &Path,
    plan: Plan,
    header: Header,
    effect: f64,
) -> Result<RosterEntry, data::Error> {
    let started = wall_time();
    let agreement = Agreement::simulated(&plan);
    let mut session = Session::start_after(agreement, plan, header.clone(), started);
    SimulatedParticipant::new(&mut session, &protocol.source.assets, effect).play_while(|_| true);
    let recorder = Recorder::create(data, &session, Some(&protocol.source))?;
    Ok(RosterEntry {
        folder: recorder.folder().to_owned(),
        header,
        started,
        amendments: Amendments::default(),
    })
}

/// Plays a session to its end as a simulated adult.
#[cfg(test)]
pub fn play(session: &mut Session) {
    let assets = crate::study::Assets::default();
    SimulatedParticipant::new(session, &assets, 0.0).play_while(|_| true);
}

#[cfg(test)]
pub mod tests;
