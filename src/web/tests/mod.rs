//! Plays the page against the server, with a fake browser and a fake network between them.

mod access;
mod designs;
mod enrolment;
mod faults;
mod packages;
mod pages;
mod player;
mod site;
mod tab;
mod tampering;

/// A study with every kind of screen, which the tests in real browsers play too.
const EVERYTHING: &str = include_str!("../../../tests/browser/everything.toml");

/// A study of two short trials.
const SHORT: &str = "block = { instructions = [], trials = [{ disks = 2 }, { disks = 3 }] }";
