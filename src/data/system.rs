//! The two values that only the operating system can give: the time of day, and a secret seed.

use chrono::{Local, SubsecRound};

use crate::base::time::Timestamp;

/// The local time now, cut to the microsecond as it is in every stored file.
pub fn wall_time() -> Timestamp {
    Local::now().fixed_offset().trunc_subsecs(6)
}

/// Draws a seed that nobody can guess, or find by trying every seed. The seed has 63 bits, so that
/// it is also a valid integer in TOML.
pub fn draw_seed() -> u64 {
    // The six fixed bits of a UUID lie at different places in its two halves.
    let (high, low) = uuid::Uuid::new_v4().as_u64_pair();
    (high ^ low) >> 1
}
