//! A Lab Streaming Layer stream of codes, each with the time of its event and not of its sending.

use std::time::{Duration, Instant};

use labstream::{Format, Outlet, StreamInfo};

pub struct Stream {
    outlet: Outlet,
    /// One moment on both clocks.
    anchor: (Instant, f64),
}

impl Stream {
    pub fn open(name: &str) -> Result<Stream, String> {
        // A recorder finds the stream again by its source after a resume.
        let info = StreamInfo::builder(name, "Markers", Format::Int32)
            .irregular()
            .channel_count(1);
        let outlet = info
            .source_id(&format!("hanoi-lab-{name}"))
            .build()
            .and_then(Outlet::new);
        let read_both = |_| (Instant::now(), labstream::clock(), Instant::now());
        let (before, lsl_time, _) = (0..5)
            .map(read_both)
            .min_by_key(|&(before, _, after)| after - before)
            .ok_or("no clock")?;
        Ok(Stream {
            outlet: outlet.map_err(|cause| cause.to_string())?,
            anchor: (before, lsl_time),
        })
    }
}

impl super::Output for Stream {
    fn send(&mut self, code: u8, happened: Instant) -> Result<(), String> {
        let time = self.anchor.1
            + happened
                .saturating_duration_since(self.anchor.0)
                .as_secs_f64();
        self.outlet
            .push_at(&[i32::from(code)], time)
            .map_err(|cause| cause.to_string())
    }
}

impl Drop for Stream {
    /// The protocol has no way to ask whether the last samples have left.
    fn drop(&mut self) {
        if self.outlet.has_consumers() {
            std::thread::sleep(Duration::from_millis(300));
        }
    }
}
