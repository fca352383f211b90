//! Sends markers to a serial trigger box, which puts each byte that it receives on its output
//! lines.

use std::io::Write;
use std::thread::sleep;
use std::time::Duration;

use serialport::SerialPort;

use super::{Output, OutputError, TimedCode};

const WRITE_TIMEOUT: Duration = Duration::from_millis(200);

/// A trigger box on a serial port. After a failure it connects again at the next marker.
pub struct TriggerBox {
    name: String,
    baud: u32,
    /// How long a code stays on the lines. If this is zero, the code stays until the next one.
    pulse: Duration,
    /// The open port. It is `None` while the box is unplugged.
    port: Option<Box<dyn SerialPort>>,
}

impl TriggerBox {
    pub(super) fn open(name: &str, baud: u32, pulse: Duration) -> Result<TriggerBox, OutputError> {
        Ok(TriggerBox {
            name: name.to_owned(),
            baud,
            pulse,
            port: Some(connect(name, baud, pulse)?),
        })
    }
}

fn connect(name: &str, baud: u32, pulse: Duration) -> Result<Box<dyn SerialPort>, OutputError> {
    // Some Arduino boards listen only while DTR is raised, and Windows leaves it low.
    let settings = serialport::new(name, baud).dtr_on_open(true);
    let mut port = settings.timeout(WRITE_TIMEOUT).open()?;
    // The lines are cleared, because they may still hold an old code, and a recorder would not
    // notice the same code being sent again.
    port.write_all(&[0])?;
    sleep(pulse);
    Ok(port)
}

impl Output for TriggerBox {
    fn send(&mut self, TimedCode { code, .. }: TimedCode) -> Result<(), OutputError> {
        // The port is put back only if it works.
        let mut port = match self.port.take() {
            Some(port) => port,
            None => connect(&self.name, self.baud, self.pulse)?,
        };
        port.write_all(&[code])?;
        if !self.pulse.is_zero() {
            sleep(self.pulse);
            // The zero lasts as long as the code, so that an amplifier sees two codes in a row as
            // two.
            port.write_all(&[0])?;
            sleep(self.pulse);
        }
        self.port = Some(port);
        Ok(())
    }
}
