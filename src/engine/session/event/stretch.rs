//! Many positions of the pointer in one event. A row for each would make the log thirty times as
//! large, and as much slower to read.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::base::time::Micros;
use crate::base::vlq;

/// A place in the monitor's pixels, counted from the window's top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Position {
    pub x: i16,
    pub y: i16,
}

/// Where the pointer was at a time on the session's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    pub time: Micros,
    pub at: Position,
}

/// Some samples in the order of their times, during which the button stayed down or stayed up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stretch {
    pub pressed: bool,
    pub samples: Samples,
}

/// From one to [`Samples::MAX`] samples, held as the text that the log has.
///
/// Each sample is three numbers: by how many microseconds its interval differs from the one before,
/// and how far it lies from the sample before in x and in y. The first has its time and its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Arc<str>", into = "Arc<str>")]
pub struct Samples {
    text: Arc<str>,
    count: usize,
    first_time: Micros,
    last: Sample,
}

/// The error for a text that holds no samples.
#[derive(Debug, thiserror::Error)]
#[error("these are not positions of the pointer")]
pub struct NotSamples;

/// The latest sample that has been written or read, from which the next one is counted.
#[derive(Default)]
struct Cursor {
    latest: Option<Sample>,
    interval: i64,
}

impl Position {
    /// The nearest whole pixel.
    pub fn near(x: f32, y: f32) -> Position {
        Position {
            x: x.round() as i16,
            y: y.round() as i16,
        }
    }

    pub fn as_pair(self) -> [f32; 2] {
        [self.x, self.y].map(f32::from)
    }
}

impl Samples {
    pub const MAX: usize = 2000;

    /// Packs from one to [`Samples::MAX`] samples that are in the order of their times.
    pub fn of(samples: &[Sample]) -> Samples {
        let mut text = String::new();
        let mut cursor = Cursor::default();
        for &sample in samples {
            cursor.write(sample, &mut text);
        }
        Samples {
            text: text.into(),
            count: samples.len(),
            first_time: samples[0].time,
            last: samples[samples.len() - 1],
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = Sample> {
        let mut rest = self.text.as_bytes();
        let mut cursor = Cursor::default();
        std::iter::from_fn(move || cursor.read(&mut rest))
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn first_time(&self) -> Micros {
        self.first_time
    }

    pub fn last(&self) -> Sample {
        self.last
    }

    /// About how many bytes the event's row has in the log.
    pub fn bytes_in_log(&self) -> usize {
        const REST_OF_ROW: usize = 110;
        self.text.len() + REST_OF_ROW
    }
}

impl TryFrom<Arc<str>> for Samples {
    type Error = NotSamples;

    fn try_from(text: Arc<str>) -> Result<Samples, NotSamples> {
        let mut rest = text.as_bytes();
        let mut cursor = Cursor::default();
        let first = cursor.read(&mut rest).ok_or(NotSamples)?;
        let mut last = first;
        let mut count = 1;
        while !rest.is_empty() {
            let next = cursor.read(&mut rest).filter(|_| count < Samples::MAX);
            last = next.ok_or(NotSamples)?;
            count += 1;
        }
        Ok(Samples {
            text,
            count,
            first_time: first.time,
            last,
        })
    }
}

impl From<Samples> for Arc<str> {
    fn from(samples: Samples) -> Arc<str> {
        samples.text
    }
}

impl Cursor {
    fn write(&mut self, sample: Sample, text: &mut String) {
        let before = self.latest.unwrap_or_default();
        vlq::write((sample.time - before.time).0 - self.interval, text);
        vlq::write(i64::from(sample.at.x) - i64::from(before.at.x), text);
        vlq::write(i64::from(sample.at.y) - i64::from(before.at.y), text);
        self.move_to(sample);
    }

    /// Returns `None` at the end of the text, and for a sample that is impossible.
    fn read(&mut self, text: &mut &[u8]) -> Option<Sample> {
        let before = self.latest.unwrap_or_default();
        let interval = self.interval + vlq::read(text)?;
        let mut moved = |from: i16| i16::try_from(i64::from(from) + vlq::read(text)?).ok();
        let sample = Sample {
            time: before.time + Micros(interval),
            at: Position {
                x: moved(before.at.x)?,
                y: moved(before.at.y)?,
            },
        };
        self.move_to(sample);
        (interval >= 0).then_some(sample)
    }

    fn move_to(&mut self, sample: Sample) {
        if let Some(before) = self.latest.replace(sample) {
            self.interval = (sample.time - before.time).0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn samples_come_back_from_their_text_and_a_damaged_text_is_refused() {
        let samples = [
            (5000, 10, -3),
            (6000, 12, -3),
            (7001, 9, 4),
            (7001, -32768, 32767),
        ];
        let samples = samples.map(|(time, x, y)| Sample {
            time: Micros(time),
            at: Position { x, y },
        });
        let packed = Samples::of(&samples);
        assert_eq!(Vec::from_iter(packed.iter()), samples);
        assert_eq!(Samples::try_from(packed.text.clone()).unwrap(), packed);
        let too_many = "AAA".repeat(Samples::MAX + 1);
        for bad in [
            "", "AA", "AAAA", "DAA", "CAADAA", "AgggEA", "AA!", &too_many,
        ] {
            assert!(Samples::try_from(Arc::from(bad)).is_err(), "{bad:.9}");
        }
    }
}
