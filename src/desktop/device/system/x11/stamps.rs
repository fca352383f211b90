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

use crate::desktop::device::system::SystemResult;
use crate::desktop::device::system::tick::{self, Sources};
use crate::desktop::device::{InputKind, Stamper};
use crate::engine::session::event::StampSource;

/// The mouse buttons that stand for the wheel.
const WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;

const SOURCES: Sources = Sources {
    thread: StampSource::X11,
    tick: StampSource::X11Server,
};

/// Requires XInput 2.1. In earlier versions, raw events stop while a button is held.
pub fn check_version(connection: &RustConnection) -> SystemResult<()> {
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err("XInput is too old".into());
    }
    Ok(())
}

/// Queues the time of every press, release and key, until the connection fails.
pub fn listen(connection: &RustConnection, root: Window, stamper: &Stamper) -> SystemResult<()> {
    let mut server_clock = ServerClock::calibrate(connection, root)?;
    let mask = XIEventMask::RAW_BUTTON_PRESS
        | XIEventMask::RAW_BUTTON_RELEASE
        | XIEventMask::RAW_KEY_PRESS;
    select(connection, root, mask)?;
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

/// Queues the time of every movement of the pointer, until the connection fails.
pub fn listen_to_movements(
    connection: &RustConnection,
    root: Window,
    stamper: &Stamper,
) -> SystemResult<()> {
    let mut server_clock = ServerClock::calibrate(connection, root)?;
    select(connection, root, XIEventMask::RAW_MOTION)?;
    loop {
        if let Event::XinputRawMotion(event) = connection.wait_for_event()? {
            let received = Instant::now();
            let age_us = server_clock.observe(event.time, received);
            stamper.push_movement(tick::moment(received, age_us, &SOURCES).instant);
        }
    }
}

fn select(connection: &RustConnection, root: Window, mask: XIEventMask) -> SystemResult<()> {
    let masks = [xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![mask],
    }];
    Ok(connection.xinput_xi_select_events(root, &masks)?.check()?)
}

/// Returns true for a real mouse button. X also reports the wheel and touches as buttons, but a
/// touch reaches the window as a touch.
fn is_button(event: &xinput::RawButtonPressEvent) -> bool {
    !WHEEL_BUTTONS.contains(&event.detail)
        && !event.flags.contains(PointerEventFlags::POINTER_EMULATED)
}

fn is_repeat(event: &xinput::RawKeyPressEvent) -> bool {
    event.flags.contains(KeyEventFlags::KEY_REPEAT)
}

/// Relates the X server's clock to this program's: the instant at which one of the server's
/// millisecond ticks began.
struct ServerClock {
    tick: u32,
    began: Instant,
}

impl ServerClock {
    /// The ages, in microseconds, of an event that seems to arrive before its tick began. Such an
    /// event shows that the server's ticks begin earlier than was thought.
    const EARLY_US: Range<i64> = -100_000..0;

    const CALIBRATION_ROUNDS: usize = 60;
    const CALIBRATION_PAUSE: Duration = Duration::from_micros(70);

    /// Asks for the server's time until its millisecond has turned over a few times.
    fn calibrate(connection: &RustConnection, root: Window) -> SystemResult<ServerClock> {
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

    /// Asks the server for its current tick, and takes that tick to begin when the answer arrives.
    /// X has no request for the time, so this changes a window property and reads the time on the
    /// resulting event.
    fn ask(connection: &RustConnection, window: Window) -> SystemResult<ServerClock> {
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

    /// Returns how many microseconds after the start of its tick an event was received. An event
    /// that seems to come before its tick corrects this clock.
    fn observe(&mut self, tick: u32, received: Instant) -> i64 {
        let server_time = Duration::from_millis(self.tick.into()) + (received - self.began);
        let age_us = tick::age_us(tick, server_time);
        if !Self::EARLY_US.contains(&age_us) {
            return age_us;
        }
        self.tick = tick;
        self.began = received;
        0
    }
}

/// Creates a window that is never shown, and that gets an event when one of its properties changes.
fn create_hidden_window(connection: &RustConnection, root: Window) -> SystemResult<Window> {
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
