//! Tests of session folders on a real disk.

mod enrolment;
mod intake;
mod intrusions;
mod live;
mod random_input;
mod recovery;
mod renamed_groups;
mod support;
mod visits;
