//! The program as its users meet it. Tests that need a display or another program are ignored
//! unless asked for: see .ci/run.

mod amendments;
mod architecture;
mod command_line;
mod consumers;
mod docs;
mod export;
mod import;
mod manipulations;
mod media;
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
