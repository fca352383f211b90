//! Tests that run the `hanoi` program as its users do. A test that needs a display or another
//! program is marked `#[ignore]`, and .ci/run runs it.

mod amendments;
mod architecture;
mod collect;
mod command_line;
mod consumers;
mod docs;
mod export;
mod import;
mod manipulations;
mod media;
mod online;
mod package;
mod people;
mod report;
mod session_files;
mod stored;
mod support;
mod tables;
mod towers;
#[cfg(target_os = "linux")]
mod window;
mod withdrawal;
