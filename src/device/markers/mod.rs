//! Event markers for EEG and the like. Each output has a thread, so that none can hold up the window.

mod lsl;
mod serial;

use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::error::{Error, Result};
use crate::protocol::{Codes, Markers};
use crate::session::event::{Event, Verdict};

trait Output: Send + 'static {
    fn send(&mut self, code: u8, happened: Instant) -> Result<(), String>;
}

pub struct Outputs {
    codes: Codes,
    queues: Vec<Sender<(u8, Instant)>>,
    threads: Vec<JoinHandle<()>>,
    news: Receiver<String>,
}

impl Outputs {
    /// Refuses a device that is missing.
    pub fn open(markers: &Markers) -> Result<Outputs> {
        let (tell, news) = channel();
        let mut outputs = Outputs {
            codes: markers.codes.clone(),
            queues: vec![],
            threads: vec![],
            news,
        };
        if let Some(port) = &markers.serial {
            let opened = serial::TriggerBox::open(port, markers.baud, markers.pulse.into());
            outputs.add(format!("the trigger box {port}"), opened, tell.clone())?;
        }
        if let Some(name) = &markers.lsl {
            outputs.add(
                format!("the LSL stream {name}"),
                lsl::Stream::open(name),
                tell,
            )?;
        }
        Ok(outputs)
    }

    fn add(
        &mut self,
        name: String,
        opened: Result<impl Output, String>,
        tell: Sender<String>,
    ) -> Result<()> {
        let mut output =
            opened.map_err(|cause| Error::Failure(format!("cannot open {name}: {cause}")))?;
        let (queue, marks) = channel();
        self.queues.push(queue);
        self.threads.push(std::thread::spawn(move || {
            let mut missed = 0;
            for (code, happened) in marks {
                let sent = output.send(code, happened);
                let news = match (&sent, missed) {
                    (Err(cause), 0) => Some(format!("{name} was lost: {cause}")),
                    (Ok(()), 1..) => Some(format!(
                        "{name} works again, after missing {missed} markers"
                    )),
                    _ => None,
                };
                news.into_iter().for_each(|news| drop(tell.send(news)));
                missed = if sent.is_ok() { 0 } else { missed + 1 };
            }
        }));
        Ok(())
    }

    pub fn mark(&self, event: &Event, happened: Instant) {
        let code = match event {
            Event::TrialStart(_) => self.codes.trial_start,
            Event::TrialEnd { .. } => self.codes.trial_end,
            Event::Pickup(_) => self.codes.pickup,
            Event::Attempt(attempt) if attempt.verdict() == Verdict::Legal => self.codes.legal,
            Event::Attempt(attempt) if attempt.verdict() == Verdict::Violation => {
                self.codes.violation
            }
            _ => return,
        };
        if code != 0 {
            self.queues
                .iter()
                .for_each(|queue| _ = queue.send((code, happened)));
        }
    }

    /// What has gone wrong, or come right again, since the last call.
    pub fn news(&self) -> Vec<String> {
        self.news.try_iter().collect()
    }
}

impl Drop for Outputs {
    /// Lets the last markers out, but waits for no device that hangs.
    fn drop(&mut self) {
        self.queues.clear();
        let patience = Instant::now() + Duration::from_secs(3);
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < patience {
            std::thread::sleep(Duration::from_millis(2));
        }
    }
}
