//! Measures how much of a session is drawn at random for that session alone. The more is drawn, the
//! more the data reveals about the session's seed.

use crate::engine::blueprint::{BlockOrder, Blueprint, Group, StudyBlock};
use crate::engine::plan::{Order, Repeat, Settings, TimeRange};

impl Blueprint {
    /// An upper bound on how many bits of a session's seed can be learnt from its orders, problems
    /// and waits. The result is 0 if the session draws nothing.
    pub fn bits_drawn(&self, group: &Group, visit: u32) -> f64 {
        let of_blocks: f64 = group.blocks_in(visit).map(bits_of_block).sum();
        match self.block_order {
            BlockOrder::Random => of_blocks + bits_of_shuffle(group.movable_blocks(visit)),
            BlockOrder::Fixed | BlockOrder::Latin => of_blocks,
        }
    }
}

fn bits_of_block(block: &StudyBlock) -> f64 {
    if block.is_per_participant() || block.sample.is_some() {
        return f64::INFINITY;
    }
    let settings = block.trials.iter().map(|trial| &trial.settings);
    let mut of_one_pass: f64 = settings.map(bits_of_trial).sum();
    if block.order == Order::Random {
        of_one_pass += bits_of_shuffle(block.trials.len());
    }
    match block.repeat {
        Repeat::Times(times) => of_one_pass * f64::from(times),
        Repeat::Ask if of_one_pass > 0.0 => f64::INFINITY,
        Repeat::Ask => 0.0,
    }
}

fn bits_of_trial(settings: &Settings) -> f64 {
    let probe_waits = settings.probe.as_ref().and_then(|probe| probe.every);
    if probe_waits.is_some_and(|waits| !waits.is_fixed()) {
        return f64::INFINITY;
    }
    let interrupt = settings.interrupt.as_ref();
    let lengths = [
        Some(settings.fixation),
        Some(settings.blank),
        settings.advance,
        interrupt.and_then(|interrupt| interrupt.duration),
    ];
    let bits_of_length = |range: TimeRange| ((range.most - range.least).as_ms() + 1.0).log2();
    let mut bits: f64 = lengths.into_iter().flatten().map(bits_of_length).sum();
    if let Some((least, most)) = interrupt.and_then(|interrupt| interrupt.after_move) {
        bits += f64::from(most.saturating_sub(least) + 1).log2();
    }
    let showings = settings.tries + u32::from(settings.demo_after_failure);
    bits * f64::from(showings)
}

fn bits_of_shuffle(items: usize) -> f64 {
    (2..=items).map(|choices| (choices as f64).log2()).sum()
}
