//! A scratch folder to run the program in, and readers of what it writes.

mod command;
mod files;
mod lab;
pub mod samples;

pub use command::{Output, run};
pub use files::{
    copy, edit, files, first_lines, forget_features, header, present, project_path, remove_session,
    rows, traces_of, unseal,
};
#[cfg(target_os = "linux")]
pub use lab::HANOI;
pub use lab::Lab;
