//! How long people take over each stage of a move. Each time is log-normal, both between people and
//! within a person.

use crate::base::random::Random;
use crate::base::time::Micros;

/// A stage of making a move.
#[derive(Clone, Copy)]
pub enum Stage {
    /// From the start of a problem with this minimum to the first pick-up.
    Planning(u32),
    /// From a drop to the next pick-up.
    Thinking,
    /// From a pick-up to its drop.
    Carrying,
}

impl Stage {
    /// The mean of the logarithm of the seconds, and its standard deviation within a person.
    fn logarithm(self) -> (f64, f64) {
        match self {
            Stage::Planning(minimum) => (1.42 + 0.25 * (f64::from(minimum) / 4.0).ln(), 0.59),
            Stage::Thinking => (-0.17, 0.63),
            Stage::Carrying => (-0.29, 0.52),
        }
    }

    fn mean_s(self) -> f64 {
        let (mean, deviation) = self.logarithm();
        (mean + deviation.powi(2) / 2.0).exp()
    }
}

/// The mean time of a shortest solution, for somebody of average pace.
pub fn typical_solution_time(minimum: u32) -> Micros {
    let moves = f64::from(minimum);
    let seconds = Stage::Planning(minimum).mean_s()
        + moves * Stage::Carrying.mean_s()
        + (moves - 1.0) * Stage::Thinking.mean_s();
    Micros::from_ms(1000.0 * seconds)
}

/// How much slower than average a person is at each stage, in natural logarithms.
pub struct Pace {
    planning: f64,
    thinking: f64,
    carrying: f64,
}

impl Pace {
    pub fn draw(random: &mut Random) -> Pace {
        Pace {
            planning: 0.41 * random.normal(),
            thinking: 0.32 * random.normal(),
            carrying: 0.36 * random.normal(),
        }
    }

    /// Draws how long the person takes over a stage this time.
    pub fn time(&self, stage: Stage, random: &mut Random) -> Micros {
        let (mean, deviation) = stage.logarithm();
        let own = match stage {
            Stage::Planning(_) => self.planning,
            Stage::Thinking => self.thinking,
            Stage::Carrying => self.carrying,
        };
        let seconds = (mean + own + deviation * random.normal()).exp();
        Micros::from_ms(1000.0 * seconds)
    }

    /// The factor by which the person thinks longer between moves than most people do.
    pub fn slowness(&self) -> f64 {
        self.thinking.exp()
    }
}
