//! A length of time that is either fixed or drawn at random from a range (jitter).

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::base::english::span;
use crate::base::random::Random;
use crate::base::time::Micros;

/// The shortest and the longest that something lasts. The two are equal for a fixed length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredRange", into = "StoredRange")]
pub struct TimeRange {
    pub least: Micros,
    pub most: Micros,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredRange {
    Fixed(Micros),
    Jittered(Micros, Micros),
}

impl TimeRange {
    pub const ZERO: TimeRange = TimeRange::fixed(Micros::ZERO);

    pub const fn fixed(length: Micros) -> TimeRange {
        TimeRange {
            least: length,
            most: length,
        }
    }

    pub fn is_fixed(self) -> bool {
        self.least == self.most
    }

    /// The length of a range that is fixed, or that `drawn` has made fixed.
    pub fn length(self) -> Micros {
        self.least
    }

    /// Draws a fixed length from the range. Every whole number of milliseconds above `least` is
    /// equally likely.
    pub fn drawn(self, random: &mut Random) -> TimeRange {
        let spread_ms = (self.most - self.least).as_ms() as usize;
        let extra_ms = random.below(spread_ms.saturating_add(1));
        TimeRange::fixed(self.least + Micros::ms(extra_ms as i64))
    }

    /// Writes the range as "500" or "500 to 900", in a unit that is `unit_ms` milliseconds long.
    pub fn in_units(self, unit_ms: f64) -> impl fmt::Display {
        let [least, most] = [self.least, self.most].map(|time| time.as_ms() / unit_ms);
        span(least, most)
    }
}

impl From<StoredRange> for TimeRange {
    fn from(stored: StoredRange) -> TimeRange {
        match stored {
            StoredRange::Fixed(length) => TimeRange::fixed(length),
            StoredRange::Jittered(least, most) => TimeRange { least, most },
        }
    }
}

impl From<TimeRange> for StoredRange {
    fn from(range: TimeRange) -> StoredRange {
        if range.is_fixed() {
            StoredRange::Fixed(range.least)
        } else {
            StoredRange::Jittered(range.least, range.most)
        }
    }
}
