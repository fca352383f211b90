//! Durations and wall times, as they are computed and written.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};
use std::time::Duration;

use chrono::{DateTime, FixedOffset, SecondsFormat, TimeDelta};
use serde::{Deserialize, Serialize};

/// A date and a time of day, with the offset from UTC where it was taken.
pub type Timestamp = DateTime<FixedOffset>;

/// Writes a timestamp as every stored file has it, such as `2025-03-01T14:05:09.000250+01:00`.
pub fn rfc3339(timestamp: Timestamp) -> String {
    timestamp.to_rfc3339_opts(SecondsFormat::Micros, false)
}

/// A duration in whole microseconds, so that the parts of a latency add up to it exactly.
/// It is always written as milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "f64", into = "f64")]
pub struct Micros(pub i64);

impl Micros {
    pub const ZERO: Micros = Micros(0);
    /// The largest time that is read from a file, about thirty years. No sum of such times can
    /// overflow.
    const LIMIT_MS: f64 = 1e12;

    pub const fn ms(milliseconds: i64) -> Micros {
        Micros(milliseconds * 1000)
    }

    /// Converts milliseconds, rounded to the microsecond and clamped to about thirty years.
    pub fn from_ms(milliseconds: f64) -> Micros {
        let limited = milliseconds.clamp(-Self::LIMIT_MS, Self::LIMIT_MS);
        Micros((limited * 1e3).round() as i64)
    }

    /// Reads milliseconds that are finite and not negative.
    pub fn parse(text: &str) -> Option<Micros> {
        let milliseconds: f64 = text.parse().ok()?;
        let is_in_range = (0.0..Self::LIMIT_MS).contains(&milliseconds);
        is_in_range.then(|| Micros::from_ms(milliseconds))
    }

    pub fn as_ms(self) -> f64 {
        self.0 as f64 / 1e3
    }

    pub fn as_s(self) -> f64 {
        self.0 as f64 / 1e6
    }

    /// Writes the duration in milliseconds with three decimals. An export writes millions of these,
    /// so this avoids the slower `format!`.
    pub fn write_to(self, out: &mut impl fmt::Write) -> fmt::Result {
        let size = self.0.unsigned_abs();
        let mut digits = itoa::Buffer::new();
        if self.0 < 0 {
            out.write_char('-')?;
        }
        out.write_str(digits.format(size / 1000))?;
        out.write_char('.')?;
        // Adding 1000 and dropping the first digit pads the decimals with zeros.
        out.write_str(&digits.format(1000 + size % 1000)[1..])
    }

    /// The wall time that lies this long after `anchor`. `None` if that date cannot be represented.
    pub fn after(self, anchor: Timestamp) -> Option<Timestamp> {
        anchor.checked_add_signed(TimeDelta::microseconds(self.0))
    }

    pub fn mean(values: impl IntoIterator<Item = Micros>) -> Option<Micros> {
        let mut sum = Micros::ZERO;
        let mut count = 0;
        for value in values {
            sum += value;
            count += 1;
        }
        (count > 0).then(|| Micros::from_ms(sum.as_ms() / f64::from(count)))
    }

    pub fn median(values: impl IntoIterator<Item = Micros>) -> Option<Micros> {
        let mut values: Vec<Micros> = values.into_iter().collect();
        values.sort_unstable();
        // If the number of values is odd, the two middle values are the same one.
        let upper_middle = *values.get(values.len() / 2)?;
        let lower_middle = values[(values.len() - 1) / 2];
        Micros::mean([upper_middle, lower_middle])
    }
}

impl fmt::Display for Micros {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_to(f)
    }
}

impl From<f64> for Micros {
    fn from(milliseconds: f64) -> Micros {
        Micros::from_ms(milliseconds)
    }
}

impl From<Micros> for f64 {
    fn from(time: Micros) -> f64 {
        time.as_ms()
    }
}

impl From<Duration> for Micros {
    fn from(duration: Duration) -> Micros {
        Micros(duration.as_micros().try_into().unwrap_or(i64::MAX))
    }
}

impl From<Micros> for Duration {
    /// Converts to the standard library's type, in which a negative duration becomes zero.
    fn from(time: Micros) -> Duration {
        Duration::from_micros(time.0.try_into().unwrap_or(0))
    }
}

impl Add for Micros {
    type Output = Micros;

    fn add(self, other: Micros) -> Micros {
        Micros(self.0.saturating_add(other.0))
    }
}

impl AddAssign for Micros {
    fn add_assign(&mut self, other: Micros) {
        *self = *self + other;
    }
}

impl Sub for Micros {
    type Output = Micros;

    fn sub(self, other: Micros) -> Micros {
        Micros(self.0.saturating_sub(other.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn milliseconds_have_three_decimals_and_read_back() {
        assert_eq!(Micros(1_234_005).to_string(), "1234.005");
        assert_eq!(Micros(-500).to_string(), "-0.500");
        assert_eq!(Micros::parse("1234.005"), Some(Micros(1_234_005)));
        for text in ["NaN", "inf", "-1", "1e300", ""] {
            assert_eq!(Micros::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_median_of_an_even_count_lies_between_the_middle_two() {
        assert_eq!(
            Micros::median([40, 10, 20, 1000].map(Micros)),
            Some(Micros(30))
        );
        assert_eq!(Micros::median([40, 10, 20].map(Micros)), Some(Micros(20)));
        assert_eq!(Micros::median([]), None);
    }
}
