//! Finds the sessions whose codes could be matched to IDs, by somebody who has the session file and
//! tries each ID against what was drawn at random.

use std::collections::BTreeMap;
use std::ops::Range;

use super::member::Member;
use crate::data::folder::file_names::SESSION_FILE;
use crate::data::folder::session_file::load_protocol;
use crate::engine::session::event::Origin;
use crate::study::Protocol;

/// Before data format 3 a drawn seed had 32 bits. Any outside these is taken to have been chosen.
const OLD_DRAWN_SEEDS: Range<u64> = 1_000_000..1 << 32;
/// Every such seed can be tried. With fewer bits in the data, each ID fits them with many seeds.
const MAX_BITS_OF_OLD_SEED: f64 = 28.0;

/// A simulated session has no person behind it, and an imported one has drawn nothing.
pub fn count_traceable(members: &[Member]) -> usize {
    let is_at_risk = |member: &&Member| {
        matches!(member.origin, Origin::Participant | Origin::Pilot)
            && !member.draws.has_secret_seed
    };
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
        // Without its session file, nothing shows that it is safe.
        protocol
            .as_ref()
            .is_none_or(|protocol| can_be_traced(member, protocol, is_seed_shared))
    };
    at_risk.iter().filter(is_traceable).count()
}

fn protocol_of(member: &Member) -> Option<Protocol> {
    let mut folders = member.claim.folders.iter();
    folders.find_map(|folder| load_protocol(&folder.join(SESSION_FILE)).ok())
}

fn can_be_traced(member: &Member, protocol: &Protocol, is_seed_shared: bool) -> bool {
    let draws = &member.draws;
    let Some(group) = protocol
        .groups
        .iter()
        .find(|group| group.name == member.group)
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
