//! Mixes the sounds that are playing into the blocks of samples that an output asks for.

use std::num::NonZero;
use std::sync::mpsc::Receiver;
use std::time::Instant;

use rodio::Source;
use rodio::mixer::{Mixer, MixerSource};

use crate::player::host::SoundReceipt;

/// A sound that is waiting to begin.
pub struct Cue {
    pub sound: Box<dyn Source + Send>,
    pub receipt: SoundReceipt,
    /// The sound is dropped if it has not begun by this time.
    pub expires: Option<Instant>,
}

/// The source of an output's samples. A sound always begins with the first sample of a block, so the
/// output needs to know only when that block will play.
pub struct Feed {
    cues: Receiver<Cue>,
    mixer: Mixer,
    mixed: MixerSource,
}

impl Feed {
    pub fn new(cues: Receiver<Cue>, channels: NonZero<u16>, rate: NonZero<u32>) -> Feed {
        let (mixer, mixed) = rodio::mixer::mixer(channels, rate);
        Feed { cues, mixer, mixed }
    }

    /// Fills a block of whole frames, and returns the receipts of the sounds that begin with it.
    pub fn fill(&mut self, block: &mut [f32]) -> Vec<SoundReceipt> {
        let mut receipts = Vec::new();
        for cue in self.cues.try_iter() {
            if cue.expires.is_none_or(|expires| Instant::now() < expires) {
                self.mixer.add(cue.sound);
                receipts.push(cue.receipt);
            }
        }
        block.fill_with(|| self.mixed.next().unwrap_or_default());
        receipts
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::channel;

    use rodio::buffer::SamplesBuffer;

    use super::*;

    #[test]
    fn a_sound_begins_with_the_block_that_returns_its_receipt_unless_it_has_expired() {
        let rate = NonZero::new(48_000).unwrap();
        let (cues, waiting) = channel();
        let mut feed = Feed::new(waiting, NonZero::new(2).unwrap(), rate);
        let mut next_block = || {
            let mut block = [9.0; 4];
            (feed.fill(&mut block).len(), block)
        };
        let cue = |expires| Cue {
            sound: Box::new(SamplesBuffer::new(
                NonZero::<u16>::MIN,
                rate,
                [0.5, 0.25, 0.125],
            )),
            receipt: SoundReceipt::default(),
            expires,
        };
        cues.send(cue(Some(Instant::now()))).unwrap();
        assert_eq!(next_block(), (0, [0.0; 4]));
        cues.send(cue(None)).unwrap();
        assert_eq!(next_block(), (1, [0.5, 0.5, 0.25, 0.25]));
        assert_eq!(next_block(), (0, [0.125, 0.125, 0.0, 0.0]));
    }
}
