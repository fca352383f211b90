//! How long the window takes to draw.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::base::time::Micros;

/// Counts frames by the time that each took.
#[derive(Default)]
pub struct Pace {
    counts: BTreeMap<Micros, u64>,
    pub frames: u64,
}

impl Pace {
    pub fn add_frame(&mut self, length: Duration) {
        // Lengths are rounded to a hundredth of a millisecond, so that an hour makes few entries.
        let Micros(exact) = length.into();
        *self.counts.entry(Micros(exact - exact % 10)).or_default() += 1;
        self.frames += 1;
    }

    pub fn median(&self) -> Option<Micros> {
        let mut seen = 0;
        for (&length, count) in &self.counts {
            seen += count;
            if seen > self.frames / 2 {
                return Some(length);
            }
        }
        None
    }

    pub fn longest(&self) -> Option<Micros> {
        self.counts.keys().next_back().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_counts_every_frame() {
        let mut pace = Pace::default();
        assert_eq!(pace.median(), None);
        for us in [40_000, 1_203, 1_207, 900, 5_000] {
            pace.add_frame(Duration::from_micros(us));
        }
        assert_eq!(pace.median(), Some(Micros(1_200)));
        assert_eq!(pace.longest(), Some(Micros::ms(40)));
    }
}
