//! Sends markers to a Lab Streaming Layer (LSL) stream. Each marker carries the time of its event,
//! not the time when it was sent.

use std::time::{Duration, Instant};

use labstream::{Format, Outlet, StreamInfo};
use sysinfo::{MacAddr, Networks, System};

use super::{Output, OutputError, TimedCode};
use crate::base::digest::sha256;

/// How many times the program's clock and LSL's are read together. The pair that was read quickest
/// is used.
const CLOCK_COMPARISONS: usize = 5;

/// How long a closing stream waits for its last markers to leave. LSL has no way to ask whether
/// they have.
const TIME_TO_DRAIN: Duration = Duration::from_millis(300);

/// The bit of a MAC address that marks it as made up by software. Such an address may change.
const LOCALLY_ADMINISTERED: u8 = 0b10;

/// A stream of markers that recorders on the network can find.
pub struct Stream {
    outlet: Outlet,
}

/// One moment, on both the program's clock and LSL's.
struct Anchor {
    instant: Instant,
    lsl_seconds: f64,
    /// How much time may have passed between reading the two clocks.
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

/// Converts an instant to LSL's clock. The two clocks are compared anew each time, because on some
/// systems they drift apart, or only one of them runs while the computer sleeps.
fn on_lsl_clock(happened: Instant) -> f64 {
    let now = (0..CLOCK_COMPARISONS)
        .map(|_| Anchor::read())
        .min_by_key(|anchor| anchor.uncertainty)
        .expect("the clocks are read at least once");
    let age = now.instant.saturating_duration_since(happened);
    now.lsl_seconds - age.as_secs_f64()
}

/// Makes the ID by which a recorder finds the stream again, on any host, after a session is
/// resumed. The ID must stay the same on one computer, and must differ even between computers whose
/// disks are clones.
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
