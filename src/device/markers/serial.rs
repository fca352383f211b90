//! A trigger box that puts each byte it receives on its output lines.

use std::io::Write;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serialport::SerialPort;

pub struct TriggerBox {
    name: String,
    baud: u32,
    pulse: Duration,
    /// `None` while it is unplugged.
    port: Option<Box<dyn SerialPort>>,
}

impl TriggerBox {
    pub fn open(name: &str, baud: u32, pulse: Duration) -> Result<TriggerBox, String> {
        Ok(TriggerBox {
            name: name.to_owned(),
            baud,
            pulse,
            port: Some(connect(name, baud)?),
        })
    }
}

fn connect(name: &str, baud: u32) -> Result<Box<dyn SerialPort>, String> {
    serialport::new(name, baud)
        .timeout(Duration::from_millis(200))
        .open()
        .map_err(|cause| cause.to_string())
}

impl super::Output for TriggerBox {
    fn send(&mut self, code: u8, _: Instant) -> Result<(), String> {
        let mut port = self
            .port
            .take()
            .map_or_else(|| connect(&self.name, self.baud), Ok)?;
        // The zero lasts as long as the code, so that an amplifier sees two codes in a row as two.
        for byte in [code]
            .into_iter()
            .chain((!self.pulse.is_zero()).then_some(0))
        {
            port.write_all(&[byte]).map_err(|cause| cause.to_string())?;
            sleep(self.pulse);
        }
        self.port = Some(port);
        Ok(())
    }
}
