//! Small helpers that know nothing of towers, sessions or files.

pub mod csv_text;
pub mod digest;
pub mod english;
pub mod keyword;
pub mod number;
pub mod random;
pub mod sync;
pub mod text;
pub mod time;
pub mod vlq;
