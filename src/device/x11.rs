//! Times input as it leaves the X server, on a connection and a thread of its own.

use std::error::Error;
use std::time::{Duration, Instant};

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xinput::{
    self, ConnectionExt as _, KeyEventFlags, PointerEventFlags, XIEventMask,
};
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt as _, CreateWindowAux, EventMask, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::{Edge, Moment, Stamper};
use crate::session::event::StampSource;

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Does nothing under Wayland, on a remote display or on an old server: the window's own times then stand.
pub fn feed(stamper: Stamper) {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let is_local = std::env::var("DISPLAY").is_ok_and(|display| display.starts_with(':'));
    if is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET") || !is_local {
        return;
    }
    let Ok((connection, root)) = connect() else {
        return;
    };
    stamper.set_fed(true);
    std::thread::spawn(move || {
        let _ = listen(&connection, root, &stamper);
        stamper.set_fed(false);
    });
}

fn connect() -> Outcome<(RustConnection, u32)> {
    let (connection, screen) = RustConnection::connect(None)?;
    let root = connection.setup().roots[screen].root;
    // Before version 2.1, raw events stop while a button is held.
    let version = connection.xinput_xi_query_version(2, 2)?.reply()?;
    if (version.major_version, version.minor_version) < (2, 1) {
        return Err("XInput is too old".into());
    }
    Ok((connection, root))
}

fn listen(connection: &RustConnection, root: u32, stamper: &Stamper) -> Outcome<()> {
    let mut server = ServerClock::calibrate(connection, root)?;
    let mask = XIEventMask::RAW_BUTTON_PRESS
        | XIEventMask::RAW_BUTTON_RELEASE
        | XIEventMask::RAW_KEY_PRESS;
    let masks = [xinput::EventMask {
        deviceid: xinput::Device::ALL_MASTER.into(),
        mask: vec![mask],
    }];
    connection.xinput_xi_select_events(root, &masks)?.check()?;
    // Buttons 4 to 7 are the wheel. Touch is emulated as a pointer, but reaches the window as touch.
    let is_button = |event: &xinput::RawButtonPressEvent| {
        !(4..=7).contains(&event.detail)
            && !event.flags.contains(PointerEventFlags::POINTER_EMULATED)
    };
    loop {
        let (event, received) = (connection.wait_for_event()?, Instant::now());
        let (edge, time) = match event {
            Event::XinputRawButtonPress(event) if is_button(&event) => (Edge::Press, event.time),
            Event::XinputRawButtonRelease(event) if is_button(&event) => {
                (Edge::Release, event.time)
            }
            Event::XinputRawKeyPress(event) if !event.flags.contains(KeyEventFlags::KEY_REPEAT) => {
                (Edge::Key, event.time)
            }
            _ => continue,
        };
        stamper.push(edge, server.moment(time, received));
    }
}

/// The server stamps events in whole milliseconds. This knows when one of its milliseconds began.
struct ServerClock {
    tick: u32,
    began: Instant,
}

impl ServerClock {
    /// A message takes this long to arrive when nothing holds it up.
    const TRANSIT_US: i64 = 150;

    /// Asks for the server's time until its millisecond has turned over a few times.
    fn calibrate(connection: &RustConnection, root: u32) -> Outcome<ServerClock> {
        let (window, listening) = (
            connection.generate_id()?,
            CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE),
        );
        connection.create_window(
            0,
            window,
            root,
            0,
            0,
            1,
            1,
            0,
            WindowClass::INPUT_ONLY,
            0,
            &listening,
        )?;
        let ask = || -> Outcome<ServerClock> {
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
        };
        let mut clock = ask()?;
        for _ in 0..60 {
            std::thread::sleep(Duration::from_micros(70));
            let answer = ask()?;
            clock.moment(answer.tick, answer.began);
        }
        connection.destroy_window(window)?;
        Ok(clock)
    }

    /// The time of receipt is the finer one, unless this thread was held up past the event's millisecond.
    fn moment(&mut self, tick: u32, received: Instant) -> Moment {
        let elapsed = received - self.began;
        let ticks_late = self
            .tick
            .wrapping_add(elapsed.as_millis() as u32)
            .wrapping_sub(tick) as i32;
        let late_us = i64::from(ticks_late) * 1000 + i64::from(elapsed.subsec_micros() % 1000);
        if (-100_000..0).contains(&late_us) {
            *self = ServerClock {
                tick,
                began: received,
            };
        }
        // Further out than a minute, the event is on some other clock.
        let is_held_up = (1000 + Self::TRANSIT_US..60_000_000).contains(&late_us);
        match received
            .checked_sub(Duration::from_micros(late_us.abs_diff(500)))
            .filter(|_| is_held_up)
        {
            Some(instant) => Moment {
                instant,
                source: StampSource::X11Server,
            },
            None => Moment {
                instant: received,
                source: StampSource::X11,
            },
        }
    }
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
