//! The sound effects that are built in.

use std::f32::consts::{PI, TAU};
use std::num::NonZero;

use rodio::buffer::SamplesBuffer;

use super::RATE;

/// How long a note takes to swell. A sudden start would click.
const ATTACK_SECONDS: f32 = 0.006;

/// A short, gentle sound.
#[derive(Clone, Copy, Debug)]
pub enum Tone {
    /// A rising chime.
    Solved,
    /// Two soft falling notes.
    Failed,
    /// A low, short note.
    Violation,
    /// A quiet tick.
    Legal,
    /// The signal of a second task, which is unlike all the others.
    Probe,
}

/// A sine wave that swells and dies away.
struct Note {
    hertz: f32,
    seconds: f32,
    peak: f32,
}

impl Tone {
    pub(super) fn source(self) -> SamplesBuffer {
        let samples: Vec<f32> = self.notes().iter().flat_map(Note::samples).collect();
        SamplesBuffer::new(NonZero::<u16>::MIN, RATE, samples)
    }

    fn notes(self) -> Vec<Note> {
        let note = |hertz, seconds, peak| Note {
            hertz,
            seconds,
            peak,
        };
        match self {
            Tone::Solved => vec![
                note(523.25, 0.12, 0.25),
                note(659.26, 0.12, 0.25),
                note(783.99, 0.30, 0.25),
            ],
            Tone::Failed => vec![note(392.0, 0.20, 0.22), note(311.13, 0.32, 0.22)],
            // A laptop's loudspeakers give little that is lower.
            Tone::Violation => vec![note(220.0, 0.20, 0.35)],
            Tone::Legal => vec![note(1200.0, 0.04, 0.12)],
            Tone::Probe => vec![note(1000.0, 0.10, 0.22)],
        }
    }
}

impl Note {
    fn samples(&self) -> impl Iterator<Item = f32> {
        let rate = RATE.get() as f32;
        let count = (self.seconds * rate) as u32;
        (0..count).map(move |index| {
            let time = index as f32 / rate;
            let swell = (time / ATTACK_SECONDS).min(1.0);
            let decay = (1.0 + (PI * time / self.seconds).cos()) / 2.0;
            self.peak * swell * decay * (TAU * self.hertz * time).sin()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_tone_is_short_gentle_and_free_of_clicks() {
        for tone in [
            Tone::Solved,
            Tone::Failed,
            Tone::Violation,
            Tone::Legal,
            Tone::Probe,
        ] {
            let samples: Vec<f32> = [0.0]
                .into_iter()
                .chain(tone.source())
                .chain([0.0])
                .collect();
            let peak = samples.iter().copied().fold(0.0, f32::max);
            let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
            assert!(samples.len() < RATE.get() as usize, "{tone:?}");
            assert!((0.05..0.4).contains(&peak), "{tone:?}");
            assert!(steps.fold(0.0, f32::max) < 0.03, "{tone:?}");
        }
    }
}
