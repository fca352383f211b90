//! Finds the sessions whose codes could be traced back to participant IDs. Somebody who has the
//! session file could work out what each ID would have drawn at random, and compare that with the
//! de-identified data.

use std::collections::BTreeMap;
use std::ops::Range;

use super::member::Member;
use crate::data::file_names::SESSION_FILE;
use crate::data::folder::session_file::load_protocol;
use crate::study::Protocol;

/// The range of the seeds that the program drew before data format 3, when a seed had 32 bits. A
/// seed outside this range is assumed to have been chosen by the researcher.
const OLD_DRAWN_SEEDS: Range<u64> = 1_000_000..1 << 32;
/// How many bits of random draws a session with a 32-bit seed may reveal and still be safe. All
/// such seeds can be tried, but with this few bits every ID matches the data under many seeds.
const MAX_BITS_OF_OLD_SEED: f64 = 28.0;

/// Counts the sessions that could be traced. Simulated sessions have no person behind them, and
/// imported sessions drew nothing at random, so neither kind counts.
pub fn count_traceable(members: &[Member]) -> usize {
    let is_at_risk = |member: &&Member| member.origin.is_played() && !member.draws.has_secret_seed;
    let at_risk: Vec<&Member> = members.iter().filter(is_at_risk).collect();
    let mut uses_of_seed = BTreeMap::<u64, usize>::new();
    for member in &at_risk {
        *uses_of_seed.entry(member.draws.seed).or_default() += 1;
    }
    let mut protocols = BTreeMap::new();
    let is_traceable = |member: &&&Member| {
        let protocol = protocols
            .entry(member.draws.session_file_sha256.clone())
            .or_insert_with(|| protocol_of(member));
        let is_seed_shared = uses_of_seed[&member.draws.seed] > 1;
        // A session whose session file cannot be read counts as traceable, because nothing shows
        // that it is safe.
        protocol
            .as_ref()
            .is_none_or(|protocol| can_be_traced(member, protocol, is_seed_shared))
    };
    at_risk.iter().filter(is_traceable).count()
}

fn protocol_of(member: &Member) -> Option<Protocol> {
    let mut folders = member.identity.folders.iter();
    folders.find_map(|folder| load_protocol(&folder.join(SESSION_FILE)).ok())
}

fn can_be_traced(member: &Member, protocol: &Protocol, is_seed_shared: bool) -> bool {
    let draws = &member.draws;
    let Some(group) = protocol
        .groups
        .iter()
        .find(|group| group.name == draws.group)
    else {
        return true;
    };
    let is_old = draws.format < 3;
    let had_row_in_turn = is_old && draws.has_latin_row && group.latin_rows(member.visit) > 1;
    let was_seed_drawn = is_old
        && protocol.seed.is_none()
        && !is_seed_shared
        && OLD_DRAWN_SEEDS.contains(&draws.seed);
    let bits = protocol.bits_drawn(group, member.visit);
    if was_seed_drawn {
        had_row_in_turn || bits > MAX_BITS_OF_OLD_SEED
    } else {
        had_row_in_turn || bits > 0.0 || protocol.groups.len() > 1
    }
}
