//! The limits on the size of pictures and sounds.

pub const MAX_PICTURE_BYTES: u64 = 20_000_000;
pub const MAX_SOUND_BYTES: u64 = 50_000_000;

pub const MILLION: u64 = 1_000_000;
pub const MAX_PIXELS: u64 = 25 * MILLION;
pub const MAX_MINUTES: u64 = 30;
