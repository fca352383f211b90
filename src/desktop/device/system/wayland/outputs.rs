//! Asks the compositor for its monitors.

use std::collections::BTreeMap;

use wayland_client::protocol::wl_output::{self, Mode, WlOutput};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::{Connection, Dispatch, Proxy, QueueHandle, WEnum};

use crate::desktop::device::system::{ListedMonitor, SystemResult};

/// The monitors that have been described so far, by the compositor's number for each.
#[derive(Default)]
struct Outputs(BTreeMap<u32, ListedMonitor>);

/// Lists the monitors over a new connection. On the window's own connection, the compositor would
/// report these output objects to iced as if they were iced's.
pub fn list() -> SystemResult<Vec<ListedMonitor>> {
    let connection = Connection::connect_to_env()?;
    let mut queue = connection.new_event_queue();
    connection.display().get_registry(&queue.handle(), ());
    let mut outputs = Outputs::default();
    // The first round trip lists the monitors, and the second describes them.
    queue.roundtrip(&mut outputs)?;
    queue.roundtrip(&mut outputs)?;
    Ok(outputs.0.into_values().collect())
}

impl Dispatch<WlRegistry, ()> for Outputs {
    fn event(
        _: &mut Outputs,
        registry: &WlRegistry,
        event: wl_registry::Event,
        _: &(),
        _: &Connection,
        queue: &QueueHandle<Outputs>,
    ) {
        if let wl_registry::Event::Global {
            name, interface, ..
        } = event
            && interface == WlOutput::interface().name
        {
            registry.bind::<WlOutput, _, _>(name, 1, queue, name);
        }
    }
}

impl Dispatch<WlOutput, u32> for Outputs {
    fn event(
        outputs: &mut Outputs,
        _: &WlOutput,
        event: wl_output::Event,
        name: &u32,
        _: &Connection,
        _: &QueueHandle<Outputs>,
    ) {
        let monitor = outputs.0.entry(*name).or_default();
        match event {
            wl_output::Event::Geometry {
                physical_width,
                physical_height,
                ..
            } => monitor.millimetres = [physical_width, physical_height].map(i32::unsigned_abs),
            wl_output::Event::Mode {
                flags: WEnum::Value(flags),
                width,
                height,
                refresh: millihertz,
            } if flags.contains(Mode::Current) => {
                monitor.pixels = [width, height].map(i32::unsigned_abs);
                monitor.refresh_hz = f64::from(millihertz) / 1000.0;
            }
            _ => {}
        }
    }
}
