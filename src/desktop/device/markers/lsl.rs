//! A Lab Streaming Layer stream of codes, each with the time of its event and not of its sending.

use std::time::{Duration, Instant};

use labstream::{Format, Outlet, StreamInfo};
use sysinfo::{MacAddr, Networks, System};

use super::{Output, OutputError, TimedCode};
use crate::base::digest::sha256;

/// How often the two clocks are read together. The quickest reading is kept.
const CLOCK_READINGS: usize = 5;

/// The protocol has no way to ask whether the last samples have left, so they are given this long.
const TIME_TO_DRAIN: Duration = Duration::from_millis(300);

/// This bit of a network address says that software made it up, and may make up another.
const LOCALLY_ADMINISTERED: u8 = 0b10;

/// A stream of markers that recorders on the network can find.
pub struct Stream {
    outlet: Outlet,
}

/// One moment on both clocks.
struct Anchor {
    instant: Instant,
    lsl_seconds: f64,
    /// How far apart the two may have been read.
    uncertainty: Duration,
}

impl Anchor {
    fn read() -> Anchor {
        let instant = Instant::now();
        let lsl_seconds = labstream::clock();
        let uncertainty = instant.elapsed();
        Anchor {
            instant,
            lsl_seconds,
            uncertainty,
        }
    }
}

/// The clocks are compared anew each time, since on some systems they drift apart, or only one
/// counts a sleep.
fn on_lsl_clock(happened: Instant) -> f64 {
    let now = (0..CLOCK_READINGS)
        .map(|_| Anchor::read())
        .min_by_key(|anchor| anchor.uncertainty)
        .expect("the clocks are read at least once");
    let age = now.instant.saturating_duration_since(happened);
    now.lsl_seconds - age.as_secs_f64()
}

/// A recorder finds a stream again by this after a resume, on whatever host. So it must stay the
/// same on one computer, and differ even between clones of one disk.
fn source_id(stream: &str, host: &str, addresses: impl Iterator<Item = MacAddr>) -> String {
    let is_built_in =
        |address: &MacAddr| !address.is_unspecified() && address.0[0] & LOCALLY_ADMINISTERED == 0;
    let card = addresses.filter(is_built_in).map(|address| address.0).min();
    let card_hash = sha256(&card.unwrap_or_default());
    format!("hanoi-lab-{stream}-{host}-{card_hash:.8}")
}

impl Stream {
    pub(super) fn open(name: &str) -> Result<Stream, OutputError> {
        let host = System::host_name().unwrap_or_default();
        let networks = Networks::new_with_refreshed_list();
        let addresses = networks.values().map(|network| network.mac_address());
        let info = StreamInfo::builder(name, "Markers", Format::Int32)
            .irregular()
            .channel_count(1)
            .source_id(&source_id(name, &host, addresses))
            .build()?;
        let outlet = Outlet::new(info)?;
        Ok(Stream { outlet })
    }
}

impl Output for Stream {
    fn send(&mut self, TimedCode { code, happened }: TimedCode) -> Result<(), OutputError> {
        let time = on_lsl_clock(happened);
        Ok(self.outlet.push_at(&[i32::from(code)], time)?)
    }

    fn wait_for_recorder(&self, timeout: Duration) -> bool {
        self.outlet.wait_for_consumers(timeout)
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        if self.outlet.has_consumers() {
            std::thread::sleep(TIME_TO_DRAIN);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_source_is_one_computers_own_whatever_virtual_networks_come_and_go() {
        let card = MacAddr([0x3C, 0, 0, 0, 0, 1]);
        let other_card = MacAddr([0x3C, 0, 0, 0, 0, 2]);
        let made_up = MacAddr([0x02, 0x42, 0, 0, 0, 0]);
        let id = |host, addresses: &[MacAddr]| source_id("S", host, addresses.iter().copied());
        let booth = id("booth", &[card]);
        assert_eq!(booth, id("booth", &[MacAddr::UNSPECIFIED, made_up, card]));
        assert_ne!(booth, id("booth", &[other_card]));
        assert_ne!(id("booth", &[]), id("booth2", &[]));
    }
}
