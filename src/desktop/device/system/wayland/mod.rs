//! Support for Wayland. A compositor reports a window's input only to the client that owns the
//! window, so this module shares iced's connection, with event queues of its own.

mod frames;
mod outputs;
mod stamps;

use std::any::Any;
use std::cell::RefCell;
use std::rc::Rc;

use frames::Frames;
use raw_window_handle::{RawDisplayHandle, RawWindowHandle};
use wayland_backend::client::{Backend, ObjectId};
use wayland_client::globals::{GlobalListContents, registry_queue_init};
use wayland_client::protocol::wl_registry::{self, WlRegistry};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{ConnectError, Connection, Dispatch, Proxy, QueueHandle, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;

use super::{FrameReport, Handles, ListedMonitor, Listener, System, SystemResult};
use crate::engine::session::event::{DisplayServer, OnsetSource};

/// Finds out whether the compositor that the environment names is there.
pub fn check_connection() -> Result<(), ConnectError> {
    Connection::connect_to_env().map(drop)
}

/// iced's connection to the compositor, and the surface of the program's window.
#[derive(Clone)]
pub struct Wayland {
    /// This is `None` if the compositor does not report frames.
    frames: Option<Rc<RefCell<Frames>>>,
    connection: Connection,
    surface: WlSurface,
    /// These handles keep `connection` and `surface` alive, so this field is dropped last.
    handles: Handles,
}

impl Wayland {
    pub fn open(handles: Handles) -> SystemResult<Wayland> {
        let mut wayland = Wayland::connect(handles)?;
        let frames = Frames::open(&wayland.connection).ok();
        wayland.frames = frames.map(RefCell::new).map(Rc::new);
        Ok(wayland)
    }

    #[expect(unsafe_code, reason = "the toolkit gives its objects only as pointers")]
    fn connect(handles: Handles) -> SystemResult<Wayland> {
        let display = handles
            .display
            .display_handle()
            .map(|handle| handle.as_raw());
        let window = handles.window.window_handle().map(|handle| handle.as_raw());
        let (Ok(RawDisplayHandle::Wayland(display)), Ok(RawWindowHandle::Wayland(window))) =
            (display, window)
        else {
            return Err("the window is not on Wayland".into());
        };
        // SAFETY: this is a live `wl_display`, and whoever has the connection also holds
        // `handles.display`, which keeps it alive.
        let backend = unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) };
        // SAFETY: this is a live `wl_surface`, and `handles.window` keeps it alive.
        let surface =
            unsafe { ObjectId::from_ptr(WlSurface::interface(), window.surface.as_ptr().cast()) }?;
        let connection = Connection::from_backend(backend);
        Ok(Wayland {
            frames: None,
            surface: WlSurface::from_id(&connection, surface)?,
            connection,
            handles,
        })
    }
}

impl System for Wayland {
    fn name(&self) -> DisplayServer {
        DisplayServer::Wayland
    }

    fn listener(&self) -> SystemResult<Listener> {
        // The listening thread gets its own `Connection`. If it shared this one's event queue, it
        // could take an answer that the window is waiting for.
        let connection = Wayland::connect(self.handles.clone())?.connection;
        // The thread does not hold the window, which must be free to close.
        let display = self.handles.display.clone();
        let surface = self.surface.id().protocol_id();
        Ok(Box::new(move |stamper| {
            let outcome = stamps::listen(&connection, surface, stamper);
            drop(connection);
            drop(display);
            outcome
        }))
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        outputs::list()
    }

    fn keep_awake(&self) -> SystemResult<Box<dyn Any>> {
        let (globals, queue) = registry_queue_init::<NoEvents>(&self.connection)?;
        let manager: ZwpIdleInhibitManagerV1 = globals.bind(&queue.handle(), 1..=1, ())?;
        let inhibitor = manager.create_inhibitor(&self.surface, &queue.handle(), ());
        manager.destroy();
        Ok(Box::new(Inhibitor {
            inhibitor,
            _owner: self.clone(),
        }))
    }

    fn wait_for_server(&self) {
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the event loop finds out for itself that the compositor has gone"
        )]
        let _ = self.connection.roundtrip();
    }

    fn report_next_frame(&self) -> SystemResult<FrameReport> {
        let frames = self
            .frames
            .clone()
            .ok_or("the compositor reports no frames")?;
        frames.borrow_mut().ask(&self.surface);
        Ok(FrameReport {
            source: OnsetSource::WaylandPresentation,
            wait: Box::new(move |until| frames.borrow_mut().wait(until)),
        })
    }

    fn may_have_lost_pixels(&self) -> bool {
        false
    }
}

/// The compositor keeps the display on until this is dropped.
struct Inhibitor {
    inhibitor: ZwpIdleInhibitorV1,
    _owner: Wayland,
}

impl Drop for Inhibitor {
    fn drop(&mut self) {
        self.inhibitor.destroy();
    }
}

/// The state of an event queue whose events are all ignored.
struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

impl Dispatch<WlRegistry, GlobalListContents> for NoEvents {
    fn event(
        _: &mut NoEvents,
        _: &WlRegistry,
        _: wl_registry::Event,
        _: &GlobalListContents,
        _: &Connection,
        _: &QueueHandle<NoEvents>,
    ) {
    }
}
