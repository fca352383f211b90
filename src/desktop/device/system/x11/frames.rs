//! Follows what the X server does with the window's pixels: when it loses them, and when it has shown
//! them.

use std::cell::Cell;
use std::time::{Duration, Instant};

use rustix::time::ClockId;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::present::{self, CompleteNotifyEvent, ConnectionExt as _};
use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt as _, EventMask, Window};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::device::system::{SystemResult, frames};

/// A connection that gets the events about one window's pixels.
pub struct Frames {
    connection: RustConnection,
    window: Window,
    has_present: bool,
    is_exposed: Cell<bool>,
    /// The number of the latest request for a refresh's time.
    serial: Cell<u32>,
}

impl Frames {
    pub fn watch(window: Window) -> SystemResult<Frames> {
        let (connection, _) = RustConnection::connect(None)?;
        let exposure = ChangeWindowAttributesAux::new().event_mask(EventMask::EXPOSURE);
        connection
            .change_window_attributes(window, &exposure)?
            .check()?;
        Ok(Frames {
            has_present: select_refreshes(&connection, window).is_ok(),
            connection,
            window,
            is_exposed: Cell::new(true),
            serial: Cell::new(0),
        })
    }

    pub fn has_present(&self) -> bool {
        self.has_present
    }

    /// Whether any of the window has been uncovered since the last call.
    pub fn take_exposure(&self) -> SystemResult<bool> {
        // The toolkit's connection may have had the event already, while ours is still on its way.
        self.connection.sync()?;
        self.take_events()?;
        Ok(self.is_exposed.take())
    }

    /// Waits for the start of the monitor's next refresh, and returns its time. That is the first
    /// refresh to show all that the server has taken so far.
    pub fn next_refresh(&self, until: Instant) -> SystemResult<Instant> {
        self.serial.set(self.serial.get().wrapping_add(1));
        // A target of 0 has passed, and a divisor of 1 then chooses the very next refresh.
        self.connection
            .present_notify_msc(self.window, self.serial.get(), 0, 1, 0)?;
        self.connection.flush()?;
        loop {
            frames::wait_for_data(self.connection.stream(), until)?;
            if let Some(refresh) = self.take_events()? {
                return frames::instant_of(Duration::from_micros(refresh.ust), ClockId::Monotonic);
            }
        }
    }

    /// Reads the events that have come, and returns any answer to the latest request for a refresh.
    fn take_events(&self) -> SystemResult<Option<CompleteNotifyEvent>> {
        let mut answer = None;
        while let Some(event) = self.connection.poll_for_event()? {
            match event {
                Event::Expose(_) => self.is_exposed.set(true),
                Event::PresentCompleteNotify(event) if event.serial == self.serial.get() => {
                    answer = Some(event);
                }
                _ => {}
            }
        }
        Ok(answer)
    }
}

fn select_refreshes(connection: &RustConnection, window: Window) -> SystemResult<()> {
    connection.present_query_version(1, 0)?.reply()?;
    let selection = connection.generate_id()?;
    let mask = present::EventMask::COMPLETE_NOTIFY;
    Ok(connection
        .present_select_input(selection, window, mask)?
        .check()?)
}
