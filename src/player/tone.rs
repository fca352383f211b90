//! The sound effects that are built in.

use std::f32::consts::{PI, TAU};

use crate::engine::session::event::SoundCause;

/// How long a beep takes to reach full volume. A sudden start would click.
const ATTACK_SECONDS: f32 = 0.006;

/// One of the built-in sound effects, which are all short and gentle.
#[derive(Clone, Copy, Debug, strum::Display, strum::VariantArray)]
pub enum Tone {
    /// A rising chime.
    Solved,
    /// Two soft beeps that fall in pitch.
    Failed,
    /// A low, short beep.
    Violation,
    /// A quiet tick.
    Legal,
    /// The probe tone of a secondary task. It sounds unlike all the other effects.
    Probe,
}

/// A sine wave that swells and dies away.
struct Beep {
    hertz: f32,
    seconds: f32,
    peak: f32,
}

impl Tone {
    /// The sample rate of every tone, in hertz.
    pub const RATE: u32 = 48_000;

    /// The tone that is played for a cause if the study names no file. Speech has none.
    pub fn of(cause: SoundCause) -> Option<Tone> {
        match cause {
            SoundCause::Solved => Some(Tone::Solved),
            SoundCause::Failed => Some(Tone::Failed),
            SoundCause::Violation => Some(Tone::Violation),
            SoundCause::Legal => Some(Tone::Legal),
            SoundCause::Probe => Some(Tone::Probe),
            SoundCause::Shown | SoundCause::Replay | SoundCause::Unpause => None,
        }
    }

    /// The tone's samples, in one channel.
    pub fn samples(self) -> Vec<f32> {
        self.beeps().iter().flat_map(Beep::samples).collect()
    }

    fn beeps(self) -> Vec<Beep> {
        let beep = |hertz, seconds, peak| Beep {
            hertz,
            seconds,
            peak,
        };
        match self {
            Tone::Solved => vec![
                beep(523.25, 0.12, 0.25),
                beep(659.26, 0.12, 0.25),
                beep(783.99, 0.30, 0.25),
            ],
            Tone::Failed => vec![beep(392.0, 0.20, 0.22), beep(311.13, 0.32, 0.22)],
            // A laptop's loudspeakers can hardly play a lower pitch than this.
            Tone::Violation => vec![beep(220.0, 0.20, 0.35)],
            Tone::Legal => vec![beep(1200.0, 0.04, 0.12)],
            Tone::Probe => vec![beep(1000.0, 0.10, 0.22)],
        }
    }
}

impl Beep {
    fn samples(&self) -> impl Iterator<Item = f32> {
        let rate = Tone::RATE as f32;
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
        for &tone in <Tone as strum::VariantArray>::VARIANTS {
            let samples: Vec<f32> = [0.0]
                .into_iter()
                .chain(tone.samples())
                .chain([0.0])
                .collect();
            let peak = samples.iter().copied().fold(0.0, f32::max);
            let steps = samples.windows(2).map(|pair| (pair[1] - pair[0]).abs());
            assert!(samples.len() < Tone::RATE as usize, "{tone:?}");
            assert!((0.05..0.4).contains(&peak), "{tone:?}");
            assert!(steps.fold(0.0, f32::max) < 0.03, "{tone:?}");
        }
    }
}
