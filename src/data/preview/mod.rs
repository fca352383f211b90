//! Enrols a made-up participant, so that a researcher can try out a part of a study. Nothing is
//! stored.

mod glimpse;

use std::collections::BTreeMap;

pub use glimpse::Glimpse;

use super::{Enrolment, Error, Roster};
use crate::base::time::Timestamp;
use crate::engine::plan::{Block, Markers, Plan};
use crate::engine::session::Session;
use crate::engine::session::event::{Header, Origin};
use crate::engine::tower::Problem;
use crate::study::draft::PreviewStart;
use crate::study::sections::block;
use crate::study::{Protocol, Role};

/// The ID of the made-up participant. It replaces `{participant}` in the study's texts.
const PARTICIPANT: &str = "PREVIEW";

/// The seed of example problems. It is fixed, so that a previewed trial is the one that the
/// editor shows.
const EXAMPLE_SEED: u64 = 0;

/// Why a preview cannot be shown.
#[derive(Debug, thiserror::Error)]
pub enum PreviewError {
    #[error("no group gets the block {0}, so it cannot be previewed")]
    Unused(String),
    #[error("this part is empty, so there is nothing to preview yet")]
    Empty,
    #[error(transparent)]
    Data(#[from] Error),
}

/// The part of a study that a preview plays, as a plan of its own.
pub struct Excerpt {
    pub plan: Plan,
    pub header: Header,
}

impl Excerpt {
    /// Makes the plan for a preview. If the `wanted` group and visit never get the previewed block,
    /// the nearest group and visit that do get it are used.
    pub fn of(
        protocol: &Protocol,
        begin_at: &PreviewStart,
        wanted: Role,
    ) -> Result<Excerpt, PreviewError> {
        let role = nearest_role(protocol, begin_at, wanted)?;
        let is_one_trial =
            matches!(begin_at, PreviewStart::InBlock(_, list, _) if *list == block::TRIALS.name);
        let (whole, header) = if is_one_trial {
            example(protocol, role)?
        } else {
            assign(protocol, role, None)?
        };
        Excerpt::cut_from(whole, header, begin_at)
    }

    fn cut_from(
        whole: Plan,
        header: Header,
        begin_at: &PreviewStart,
    ) -> Result<Excerpt, PreviewError> {
        let mut plan = begin_at.cut(whole);
        // A preview waits for no scanner and sends no markers.
        plan.setup.markers = Markers {
            photodiode: plan.setup.markers.photodiode,
            ..Markers::default()
        };
        plan.setup.kiosk = false;
        for block in &mut plan.blocks {
            block.wait_for_scanner = false;
        }
        let session = Session::start(plan.clone(), header.clone(), Timestamp::default());
        if session.is_over() && plan.consent.is_none() {
            return Err(PreviewError::Empty);
        }
        Ok(Excerpt { plan, header })
    }
}

fn nearest_role(
    protocol: &Protocol,
    begin_at: &PreviewStart,
    wanted: Role,
) -> Result<Role, PreviewError> {
    let mut roles = Role::all_in(protocol);
    roles.sort_by_key(|role| (role.group != wanted.group, role.visit != wanted.visit));
    let name = match begin_at {
        PreviewStart::InBlock(name, ..) => name,
        // Only the first visit is sure to have the consent and every field.
        PreviewStart::Top(..) => {
            return Ok(Role {
                visit: 1,
                ..roles[0]
            });
        }
        PreviewStart::Whole => return Ok(roles[0]),
    };
    let gets_it = |role: &Role| {
        let mut blocks = protocol.groups[role.group].blocks_in(role.visit);
        blocks.any(|block| block.name == *name)
    };
    roles
        .into_iter()
        .find(gets_it)
        .ok_or_else(|| PreviewError::Unused(name.clone()))
}

/// Returns the first problem of each block that a group gets at a visit, by the block's name. Problems
/// that are drawn anew for each participant are only examples.
pub fn first_problems(protocol: &Protocol, role: Role) -> BTreeMap<String, Problem> {
    // A study that could run out of problems in its planned visits is refused when it is read.
    let blocks = example(protocol, role)
        .into_iter()
        .flat_map(|(plan, _)| plan.blocks);
    let first = |block: Block| Some((block.name.clone(), block.trials.first()?.hardest()));
    blocks.filter_map(first).collect()
}

/// Draws a plan that is always the same, and that has every trial of a list that is sampled.
fn example(protocol: &Protocol, role: Role) -> Result<(Plan, Header), Error> {
    let mut unsampled = protocol.clone();
    for block in &mut unsampled.blueprint.groups[role.group].blocks {
        block.sample = None;
    }
    assign(&unsampled, role, Some(EXAMPLE_SEED))
}

fn assign(protocol: &Protocol, role: Role, seed: Option<u64>) -> Result<(Plan, Header), Error> {
    let enrolment = Enrolment {
        group: Some(protocol.groups[role.group].name.clone()),
        visit: Some(role.visit),
        seed,
        ..Enrolment::new(PARTICIPANT.into(), Origin::Participant)
    };
    let (mut plan, header) = Roster::default().assign(protocol, &enrolment)?;
    protocol.leave_out_asked(&mut plan, &protocol.usual_past(role.visit));
    Ok((plan, header))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::plan::Task;
    use crate::engine::session::Screen;
    use crate::study::draft::Document;
    use crate::study::draft::tests::{LEVELS, at};
    use crate::testing::{noon, protocol};

    fn excerpt(path: &'static str, wanted: Role) -> Excerpt {
        let begin_at = PreviewStart::at(&Document::parse(LEVELS).unwrap(), &at(path));
        Excerpt::of(
            &protocol(LEVELS).unwrap(),
            &begin_at,
            wanted.for_part(&at(path)),
        )
        .unwrap()
    }

    #[test]
    fn a_preview_begins_at_the_part_and_has_its_groups_settings() {
        let first_screen = |path| {
            let Excerpt { plan, header } = excerpt(path, Role::FIRST);
            match Session::start(plan, header, noon()).screen() {
                Screen::Page(shown) => shown.page.text.clone(),
                Screen::Question(question) => question.name.clone(),
                Screen::Onset(shown) => format!(
                    "{}, {} tries",
                    Task::Fixed(shown.problem),
                    shown.settings.tries
                ),
                other => panic!("{other:?}"),
            }
        };
        assert_eq!(first_screen("block 0"), "first");
        assert_eq!(first_screen("block 0 instructions 1"), "second of 3");
        assert_eq!(
            first_screen("block 0 trials 1"),
            "AAA to BBB, minimum 7, 3 tries"
        );
        assert_eq!(first_screen("block 0 questions 1"), "block1_b");

        let fast = Role { group: 1, visit: 1 };
        assert_eq!(
            excerpt("block 0", fast).plan.blocks[0].trials[0]
                .settings
                .tries,
            2
        );
        let header = excerpt("group 0 block 0", fast).header;
        assert_eq!((header.group.as_str(), header.visit), ("slow", 2));
        let Plan {
            consent, blocks, ..
        } = excerpt("consent 1", fast).plan;
        assert_eq!(
            (consent.unwrap().0[0].text.as_str(), blocks.len()),
            ("two", 0)
        );
    }
}
