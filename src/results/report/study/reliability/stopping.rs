//! Finds the participants for whom a stopping rule or a block's time limit may have ended a block
//! early.

use std::collections::BTreeSet;

use crate::engine::session::event::PersonId;
use crate::results::analysis::session::SessionResult;

/// Imported data is taken to have a stopping rule only if at least this many participants, and at
/// least [`MIN_SHARE_OF_ALL`] of all, stopped early on a failure. Fewer have more likely dropped
/// out.
const MIN_PEOPLE: usize = 3;
const MIN_SHARE_OF_ALL: f64 = 0.05;
/// Imported data is taken to have a stopping rule only if at least this share of the participants
/// who stopped early ended on a failure.
const MIN_SHARE_OF_SHORT: f64 = 0.75;

/// A participant counts as having stopped early only if they lack at least this many problems, and
/// at least one problem in [`ONE_LACKING_IN`]. A few can be missing by chance, because an imported
/// trial with no move may have no row.
const MIN_LACKING: usize = 2;
const ONE_LACKING_IN: usize = 10;

/// How many problems an imported session has in a block, and whether the last was left unsolved.
struct Ending<'a> {
    person: PersonId<'a>,
    problems: usize,
    is_unsolved: bool,
}

/// Returns the participants for whom `block` may have ended early. `sessions` must all be of one
/// visit.
pub fn stopped_in<'a>(block: &String, sessions: &[&'a SessionResult]) -> BTreeSet<PersonId<'a>> {
    let stopped = sessions
        .iter()
        .filter(|session| session.stopped_blocks.contains(block));
    let people = stopped.map(|session| session.header.person());
    people.chain(stopped_imports(block, sessions)).collect()
}

/// Returns the imported participants for whom `block` seems to have ended early. Imported data does
/// not record its stopping rules, so a rule is inferred if the people who fail get fewer problems.
fn stopped_imports<'a>(block: &String, sessions: &[&'a SessionResult]) -> Vec<PersonId<'a>> {
    let imports = sessions.iter().filter(|session| session.is_imported());
    let endings: Vec<Ending> = imports
        .filter_map(|session| Ending::of(session, block))
        .collect();
    let most = endings
        .iter()
        .map(|ending| ending.problems)
        .max()
        .unwrap_or(0);
    let lacking = MIN_LACKING.max(most.div_ceil(ONE_LACKING_IN));
    let short = endings
        .iter()
        .filter(|ending| ending.problems + lacking <= most);
    let failed = short.clone().filter(|ending| ending.is_unsolved);
    let failed: Vec<PersonId> = failed.map(|ending| ending.person).collect();
    let share_of = |all: usize| failed.len() as f64 / all as f64;
    let is_a_rule = failed.len() >= MIN_PEOPLE
        && share_of(endings.len()) >= MIN_SHARE_OF_ALL
        && share_of(short.count()) >= MIN_SHARE_OF_SHORT;
    if is_a_rule { failed } else { vec![] }
}

impl<'a> Ending<'a> {
    fn of(session: &'a SessionResult, block: &String) -> Option<Ending<'a>> {
        let mut trials = session.trials.iter().filter(|trial| trial.block == *block);
        let first_tries = trials.clone().filter(|trial| trial.try_number == 1);
        Some(Ending {
            person: session.header.person(),
            problems: first_tries.count(),
            is_unsolved: trials.next_back()?.solved != Some(true),
        })
    }
}
