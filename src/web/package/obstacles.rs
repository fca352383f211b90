//! Finds what a study asks for that a package cannot do.

use super::Target;
use crate::base::english::series;
use crate::engine::blueprint::Balance;
use crate::engine::blueprint::online::DEFAULT_MAX_PARTICIPANTS;
use crate::study::Protocol;

/// A page holds its media as text, which a phone must be able to keep in its memory.
const MAX_MEDIA_IN_A_PAGE: usize = 50_000_000;

/// Lists the reasons why a study cannot be packaged for this target.
pub fn obstacles(protocol: &Protocol, target: Target) -> Vec<String> {
    let mut obstacles = match target {
        Target::Jatos | Target::Page => in_a_browser(protocol, target),
        Target::Station => at_stations(protocol),
    };
    if protocol.station.is_some() {
        obstacles.push("it is a station's copy. Package the original session file".into());
    }
    obstacles
}

fn in_a_browser(protocol: &Protocol, target: Target) -> Vec<String> {
    let mut obstacles = Vec::new();
    let parts = protocol.parts_for_the_lab();
    if !parts.is_empty() {
        let parts = series(&parts, "and");
        obstacles.push(format!("it uses {parts}, which need the lab"));
    }
    if let Some(visits @ 2..) = protocol.visits {
        obstacles.push(format!(
            "it has {visits} visits, and a package has no roster that says which visit is \
             somebody's next, or what they had before. Run it online from this program, or on stations"
        ));
    }
    if protocol.needs_group_named() {
        obstacles.push(
            "the experimenter chooses its groups, and a package would draw them. Run it online from \
             this program, or on stations".into(),
        );
    }
    if protocol.balance == Balance::Completed && protocol.has_anything_to_balance() {
        obstacles.push(
            "it balances by completed sessions, and a package has no roster that shows who has \
             dropped out. Remove `balance`"
                .into(),
        );
    }
    if protocol.online.max_participants != DEFAULT_MAX_PARTICIPANTS {
        let remedy = match target {
            Target::Jatos => "Remove it, and limit the workers of the batch in JATOS",
            Target::Page | Target::Station => "Remove it",
        };
        obstacles.push(format!(
            "it has `max_participants`, and a package cannot count who has taken part. {remedy}"
        ));
    }
    let assets = protocol.source.assets.iter();
    let bytes: usize = assets.map(|(_, asset)| asset.bytes.len()).sum();
    if target == Target::Page && bytes > MAX_MEDIA_IN_A_PAGE {
        obstacles.push(format!(
            "its pictures and sounds have {} MB, and a page holds up to {}",
            bytes.div_ceil(1_000_000),
            MAX_MEDIA_IN_A_PAGE / 1_000_000
        ));
    }
    obstacles
}

fn at_stations(protocol: &Protocol) -> Vec<String> {
    let pattern = protocol.id_pattern.iter();
    let too_short = pattern.filter(|pattern| pattern.prefixes().is_empty());
    let reason = |pattern| {
        format!(
            "its `id_pattern`, {pattern}, needs three digits or letters, because the first tells the stations apart"
        )
    };
    too_short.map(reason).collect()
}
