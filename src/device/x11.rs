//! Times input as it leaves the X server, on a connection and a thread of its own.

use std::ops::{Range, RangeInclusive};
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::errors::{ConnectError, ConnectionError, ReplyError, ReplyOrIdError};
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, KeyEventFlags, PointerEventFlags, XIEventMask,
};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{InputKind, Moment, Stamper};
use crate::session::event::StampSource;

/// The mouse buttons that stand for the wheel.
const WHEEL_BUTTONS: RangeInclusive<u32> = 4..=7;

/// Why the X server gives no times.
#[derive(Debug, thiserror::Error)]
enum X11Error {
    #[error("XInput is too old")]
    OldXInput,
    #[error(transparent)]
    Connect(#[from] ConnectError),
    #[error(transparent)]
    Connection(#[from] ConnectionError),
    #[error(transparent)]
    Reply(#[from] ReplyError),
    #[error(transparent)]
    NewId(#[from] ReplyOrIdError),
}

/// Starts the thread that gives `stamper` its times. Does nothing under Wayland, on a remote
/// display or on an old server: the window's own times then stand.
pub fn feed(stamper: Stamper) {
    if !is_local_x11() {
        return;
    }
    let Ok((connection, root)) = connect() else {
        return;
    };
    stamper.set_fed(true);
    std::thread::spawn(move || {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the window's own times take over, and the log names each time's source"
        )]
        let _ = listen(&connection, root, &stamper);
        stamper.set_fed(false);
    });
}

fn is_local_x11() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
    let is_local = std::env::var("DISPLAY").is_ok_and(|display| display.starts_with(':'));
    is_local && !is_wayland
}

/// A connection, and the root window of its screen.
fn connect() -> Result<(RustConnection, Window), X11Error> {
    let (connection, screen) = RustConnection::connect(None)?;
    let root = connection.setup().roots[screen].root;
    // Before version 2.1, raw events stop while a button is held.
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err(X11Error::OldXInput);
    }
    Ok((connection, root))
}

/// Queues the time of every press, release and key, until the connection fails.
fn listen(connection: &RustConnection, root: Window, stamper: &Stamper) -> Result<(), X11Error> {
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
        stamper.push(kind, server_clock.moment(tick, received));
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

/// The server stamps events in whole milliseconds, its ticks. This knows when one of them began.
struct ServerClock {
    tick: u32,
    began: Instant,
}

impl ServerClock {
    const TICK_US: i64 = 1000;
    /// A message takes this long to arrive when nothing holds it up.
    const TRANSIT_US: i64 = 150;
    /// An event that arrives so long before its tick should begin shows that ticks begin earlier.
    const EARLY_US: Range<i64> = -100_000..0;
    /// An event that arrives so long after its tick began was held up. Further out than a minute,
    /// it is on some other clock.
    const HELD_UP_US: Range<i64> = Self::TICK_US + Self::TRANSIT_US..60_000_000;

    const CALIBRATION_ROUNDS: usize = 60;
    const CALIBRATION_PAUSE: Duration = Duration::from_micros(70);

    /// Asks for the server's time until its millisecond has turned over a few times.
    fn calibrate(connection: &RustConnection, root: Window) -> Result<ServerClock, X11Error> {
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
    fn ask(connection: &RustConnection, window: Window) -> Result<ServerClock, X11Error> {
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
        let elapsed = received - self.began;
        let tick_at_receipt = self.tick.wrapping_add(elapsed.as_millis() as u32);
        let ticks_late = tick_at_receipt.wrapping_sub(tick) as i32;
        let within_tick_us = i64::from(elapsed.subsec_micros()) % Self::TICK_US;
        let late_us = i64::from(ticks_late) * Self::TICK_US + within_tick_us;
        if Self::EARLY_US.contains(&late_us) {
            self.tick = tick;
            self.began = received;
        }
        late_us
    }

    /// The time of receipt is the finer one, unless this thread was held up past the event's
    /// millisecond. The event is then placed in the middle of that millisecond.
    fn moment(&mut self, tick: u32, received: Instant) -> Moment {
        let late_us = self.observe(tick, received);
        let since_mid_tick = Duration::from_micros(late_us.abs_diff(Self::TICK_US / 2));
        if Self::HELD_UP_US.contains(&late_us)
            && let Some(mid_tick) = received.checked_sub(since_mid_tick)
        {
            return Moment {
                instant: mid_tick,
                source: StampSource::X11Server,
            };
        }
        Moment {
            instant: received,
            source: StampSource::X11,
        }
    }
}

/// A window that is never shown, and that is told when one of its properties changes.
fn create_hidden_window(connection: &RustConnection, root: Window) -> Result<Window, X11Error> {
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
    fn a_late_event_is_placed_in_the_middle_of_its_millisecond_even_when_the_counter_wraps() {
        let began = Instant::now();
        let at = |us| began + Duration::from_micros(us);
        let mut clock = ServerClock {
            tick: u32::MAX - 4,
            began,
        };
        assert_eq!(
            clock.moment(5, at(10_700)),
            Moment {
                instant: at(10_700),
                source: StampSource::X11
            }
        );
        assert_eq!(
            clock.moment(5, at(210_000)),
            Moment {
                instant: at(10_500),
                source: StampSource::X11Server
            }
        );
    }
}
