//! Tests of the real window, on a real X server. Every test works it through `driver::App`.
//!
//! Each test has its own display, folder and sound server, and .ci/run runs several at once. So a
//! test must wait for a condition, and not for a time. A test that has to meet a deadline belongs
//! in `alone`.

mod alone;
mod analysis;
mod data_folders;
mod designs;
mod driver;
mod editor;
mod experimenter;
mod jobs;
mod lab_work;
mod manipulations;
mod markers;
mod online;
mod packages;
mod pages;
mod play;
mod safety;
mod towers;
mod tracing;
mod whole_study;
