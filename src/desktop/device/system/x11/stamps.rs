//! Times input as it leaves the X server, on a connection and a thread of its own.

use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, KeyEventFlags, PointerEventFlags, XIEventMask,
};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use crate::desktop::device::system::Outcome;
use crate::desktop::device::system::tick::{self, Sources};
use crate::desktop::device::{InputKind, Stamper};
use crate::engine::session::event::StampSource;

/// The mouse buttons that stand for the wheel.
const WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;

const SOURCES: Sources = Sources {
    thread: StampSource::X11,
    tick: StampSource::X11Server,
};

/// Before XInput 2.1, raw events stop while a button is held.
pub fn check_version(connection: &RustConnection) -> Outcome<()> {
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err("XInput is too old".into());
    }
    Ok(())
}

/// Queues the time of every press, release and key, until the connection fails.
pub fn listen(connection: &RustConnection, root: Window, stamper: &Stamper) -> Outcome<()> {
    let mut server_clock = ServerClock::calibrate(connection, root)?;
    let mask = XIEventMask::RAW_BUTTON_PRESS
        | XIEventMask::RAW_BUTTON_RELEASE
        | XIEventMask::RAW_KEY_PRESS;
    let masks = [xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![mask],
    }];
    connection.xinput_xi_select_events(root, &masks)?.check()?;
    loop {
        let event = connection.wait_for_event()?;
        let received = Instant::now();
        let (kind, tick) = match event {
            Event::XinputRawButtonPress(event) if is_button(&event) => {
                (InputKind::Press, event.time)
            }
            Event::XinputRawButtonRelease(event) if is_button(&event) => {
                (InputKind::Release, event.time)
            }
            Event::XinputRawKeyPress(event) if !is_repeat(&event) => (InputKind::Key, event.time),
            _ => continue,
        };
        let age_us = server_clock.observe(tick, received);
        stamper.push(kind, tick::moment(received, age_us, &SOURCES));
    }
}

/// Not the wheel, and not touch, which is emulated as a pointer but reaches the window as touch.
fn is_button(event: &xinput::RawButtonPressEvent) -> bool {
    !WHEEL_BUTTONS.contains(&event.detail)
        && !event.flags.contains(PointerEventFlags::POINTER_EMULATED)
}

fn is_repeat(event: &xinput::RawKeyPressEvent) -> bool {
    event.flags.contains(KeyEventFlags::KEY_REPEAT)
}

/// Knows when one of the server's ticks began.
struct ServerClock {
    tick: u32,
    began: Instant,
}

impl ServerClock {
    /// An event that arrives so long before its tick should begin shows that ticks begin earlier.
    const EARLY_US: Range<i64> = -100_000..0;

    const CALIBRATION_ROUNDS: usize = 60;
    const CALIBRATION_PAUSE: Duration = Duration::from_micros(70);

    /// Asks for the server's time until its millisecond has turned over a few times.
    fn calibrate(connection: &RustConnection, root: Window) -> Outcome<ServerClock> {
        let window = create_hidden_window(connection, root)?;
        let mut clock = ServerClock::ask(connection, window)?;
        for _ in 0..Self::CALIBRATION_ROUNDS {
            std::thread::sleep(Self::CALIBRATION_PAUSE);
            let answer = ServerClock::ask(connection, window)?;
            clock.observe(answer.tick, answer.began);
        }
        connection.destroy_window(window)?;
        Ok(clock)
    }

    /// The server's tick, taken to begin as it arrives. X has no request for its time, but stamps
    /// the notice that a property has changed.
    fn ask(connection: &RustConnection, window: Window) -> Outcome<ServerClock> {
        connection.change_property8(
            PropMode::REPLACE,
            window,
            AtomEnum::WM_NAME,
            AtomEnum::STRING,
            &[],
        )?;
        connection.flush()?;
        loop {
            if let Event::PropertyNotify(event) = connection.wait_for_event()? {
                return Ok(ServerClock {
                    tick: event.time,
                    began: Instant::now(),
                });
            }
        }
    }

    /// How many microseconds after its tick began an event was received. One that is early corrects
    /// this clock.
    fn observe(&mut self, tick: u32, received: Instant) -> i64 {
        let reading = Duration::from_millis(self.tick.into()) + (received - self.began);
        let age_us = tick::age_us(tick, reading);
        if !Self::EARLY_US.contains(&age_us) {
            return age_us;
        }
        self.tick = tick;
        self.began = received;
        0
    }
}

/// A window that is never shown, and that is told when one of its properties changes.
fn create_hidden_window(connection: &RustConnection, root: Window) -> Outcome<Window> {
    let window = connection.generate_id()?;
    let attributes = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    connection.create_window(
        x11rb::COPY_DEPTH_FROM_PARENT,
        window,
        root,
        0, // x
        0, // y
        1, // width
        1, // height
        0, // border width
        WindowClass::INPUT_ONLY,
        x11rb::COPY_FROM_PARENT,
        &attributes,
    )?;
    Ok(window)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_that_comes_before_its_tick_corrects_the_clock() {
        let began = Instant::now();
        let at = |us| began + Duration::from_micros(us);
        let mut clock = ServerClock { tick: 100, began };
        assert_eq!(clock.observe(110, at(10_700)), 700);
        assert_eq!(clock.observe(120, at(19_800)), 0);
        assert_eq!(clock.observe(130, at(30_700)), 900);
    }
}
