//! Times input as it leaves the compositor, through a second pointer, keyboard and touch screen.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};
use wayland_client::protocol::wl_keyboard::{self, KeyState, WlKeyboard};
use wayland_client::protocol::wl_pointer::{self, ButtonState, WlPointer};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::protocol::wl_touch::{self, WlTouch};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum};

use crate::desktop::device::system::SystemResult;
use crate::desktop::device::system::tick::{self, Sources};
use crate::desktop::device::{InputKind, Moment, Stamper};
use crate::engine::session::event::StampSource;

const SOURCES: Sources = Sources {
    thread: StampSource::Wayland,
    tick: StampSource::WaylandCompositor,
};

/// The clocks that a compositor's ticks may be on, since the Wayland protocol does not say. Input
/// from libinput is on the first, and input from a nested Weston is on the second.
const CLOCKS: [ClockId; 2] = [ClockId::Monotonic, ClockId::Realtime];

/// The age, in microseconds, that a promptly delivered tick has when it is compared with the right
/// clock.
const AGREEING_US: Range<i64> = 0..10_000;

/// The first version of `wl_seat` in which an input device can be released.
const SEAT_VERSION: u32 = 3;

/// The listening thread's state.
struct Listening {
    stamper: Stamper,
    /// The clock that the compositor's ticks are on, once that is known.
    clock: Option<ClockId>,
    /// The ID of the window's own surface. The title bar and the borders are other surfaces, whose
    /// input iced never sees.
    surface: u32,
    /// The pointers that are over the window's surface, and the fingers that came down on it.
    pointers_inside: HashSet<WlPointer>,
    fingers_inside: HashSet<i32>,
    seats: HashMap<WlSeat, Devices>,
}

#[derive(Default)]
struct Devices {
    pointer: Option<WlPointer>,
    keyboard: Option<WlKeyboard>,
    touch: Option<WlTouch>,
}

/// Queues the time of every press, release, key, touch and movement, until the connection fails.
pub fn listen(connection: &Connection, surface: u32, stamper: &Stamper) -> SystemResult<()> {
    let mut queue = connection.new_event_queue();
    connection.display().get_registry(&queue.handle(), ());
    let mut listening = Listening {
        stamper: stamper.clone(),
        clock: None,
        surface,
        pointers_inside: HashSet::new(),
        fingers_inside: HashSet::new(),
        seats: HashMap::new(),
    };
    loop {
        queue.blocking_dispatch(&mut listening)?;
    }
}

impl Listening {
    fn is_window(&self, surface: &WlSurface) -> bool {
        surface.id().protocol_id() == self.surface
    }

    fn stamp(&mut self, kind: InputKind, tick: u32) {
        let moment = self.moment_of(tick);
        self.stamper.push(kind, moment);
    }

    fn stamp_movement(&mut self, tick: u32) {
        let moment = self.moment_of(tick);
        self.stamper.push_movement(moment.instant);
    }

    fn moment_of(&mut self, tick: u32) -> Moment {
        let received = Instant::now();
        self.learn_clock(tick);
        match self.clock {
            Some(clock) => tick::moment(received, tick::age_us(tick, read(clock)), &SOURCES),
            None => Moment::in_window(received),
        }
    }

    /// Works out which clock the ticks are on. A tick that seems old could come from a stall or
    /// from a different clock, so a clock is trusted only once a tick has agreed with it.
    fn learn_clock(&mut self, tick: u32) {
        let agrees = |&clock: &ClockId| AGREEING_US.contains(&tick::age_us(tick, read(clock)));
        self.clock = self.clock.or_else(|| CLOCKS.into_iter().find(agrees));
    }
}

fn read(clock: ClockId) -> Duration {
    // The conversion fails only for a date before 1970.
    clock_gettime(clock).try_into().unwrap_or_default()
}

/// Follows a device as it is plugged in and out.
fn follow<D>(device: &mut Option<D>, is_there: bool, get: impl FnOnce() -> D, release: fn(&D)) {
    if is_there {
        device.get_or_insert_with(get);
    } else if let Some(gone) = device.take() {
        release(&gone);
    }
}

impl Dispatch<WlRegistry, ()> for Listening {
    fn event(
        _: &mut Listening,
        registry: &WlRegistry,
        event: wl_registry::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Listening>,
    ) {
        if let wl_registry::Event::Global {
            name,
            interface,
            version: SEAT_VERSION..,
        } = event
            && interface == WlSeat::interface().name
        {
            registry.bind::<WlSeat, _, _>(name, SEAT_VERSION, queue, ());
        }
    }
}

impl Dispatch<WlSeat, ()> for Listening {
    fn event(
        listening: &mut Listening,
        seat: &WlSeat,
        event: wl_seat::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Listening>,
    ) {
        let wl_seat::Event::Capabilities {
            capabilities: WEnum::Value(capabilities),
        } = event
        else {
            return;
        };
        let devices = listening.seats.entry(seat.clone()).or_default();
        follow(
            &mut devices.pointer,
            capabilities.contains(Capability::Pointer),
            || seat.get_pointer(queue, ()),
            WlPointer::release,
        );
        follow(
            &mut devices.keyboard,
            capabilities.contains(Capability::Keyboard),
            || seat.get_keyboard(queue, ()),
            WlKeyboard::release,
        );
        follow(
            &mut devices.touch,
            capabilities.contains(Capability::Touch),
            || seat.get_touch(queue, ()),
            WlTouch::release,
        );
    }
}

impl Dispatch<WlPointer, ()> for Listening {
    fn event(
        listening: &mut Listening,
        pointer: &WlPointer,
        event: wl_pointer::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Listening>,
    ) {
        match event {
            wl_pointer::Event::Enter { surface, .. } if listening.is_window(&surface) => {
                listening.pointers_inside.insert(pointer.clone());
            }
            wl_pointer::Event::Leave { .. } => {
                listening.pointers_inside.remove(pointer);
            }
            wl_pointer::Event::Motion { time, .. } => listening.stamp_movement(time),
            wl_pointer::Event::Button { time, state, .. }
                if listening.pointers_inside.contains(pointer) =>
            {
                let kind = match state {
                    WEnum::Value(ButtonState::Pressed) => InputKind::Press,
                    _ => InputKind::Release,
                };
                listening.stamp(kind, time);
            }
            _ => {}
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Listening {
    fn event(
        listening: &mut Listening,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Listening>,
    ) {
        if let wl_keyboard::Event::Key {
            time,
            state: WEnum::Value(KeyState::Pressed),
            ..
        } = event
        {
            listening.stamp(InputKind::Key, time);
        }
    }
}

impl Dispatch<WlTouch, ()> for Listening {
    fn event(
        listening: &mut Listening,
        _: &WlTouch,
        event: wl_touch::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Listening>,
    ) {
        match event {
            wl_touch::Event::Down {
                time, surface, id, ..
            } if listening.is_window(&surface) => {
                listening.fingers_inside.insert(id);
                listening.stamp(InputKind::Touch, time);
            }
            wl_touch::Event::Up { time, id, .. } if listening.fingers_inside.contains(&id) => {
                listening.fingers_inside.remove(&id);
                listening.stamp(InputKind::Lift, time);
            }
            wl_touch::Event::Motion { time, .. } => listening.stamp_movement(time),
            wl_touch::Event::Cancel => listening.fingers_inside.clear(),
            _ => {}
        }
    }
}
