//! Keeps the display on during a session.
//!
//! Nobody touches the computer during a rest or a scan, so a screen saver would hide the next
//! trial.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};

const REASON: &str = "A session is running";

/// A request to keep the display on, which lasts until this value is dropped.
pub struct Awake {
    /// The request that the X11 or Wayland server granted, if it granted one.
    by_server: Option<Box<dyn Any>>,
    is_granted_by_desktop: Arc<AtomicBool>,
    /// Dropping this sender ends the thread that holds the request to the desktop.
    _release: Sender<()>,
}

impl Awake {
    /// Asks the desktop on a separate thread, because on Linux its answer may be slow or never
    /// come.
    pub(super) fn start(by_server: Option<Box<dyn Any>>) -> Awake {
        let (release, released) = channel::<()>();
        let is_granted_by_desktop = Arc::new(AtomicBool::new(false));
        let is_granted = is_granted_by_desktop.clone();
        std::thread::spawn(move || {
            let grant = ask_desktop();
            is_granted.store(grant.is_some(), Relaxed);
            while released.recv().is_ok() {}
        });
        Awake {
            by_server,
            is_granted_by_desktop,
            _release: release,
        }
    }

    /// Whether the display server or the desktop has agreed to keep the display on.
    pub fn is_granted(&self) -> bool {
        self.by_server.is_some() || self.is_granted_by_desktop.load(Relaxed)
    }
}

/// Asks the desktop over D-Bus to hold back its screen saver until the returned connection closes.
/// GNOME before version 45 lacks Wayland's idle-inhibit protocol, and can be asked in no other way.
#[cfg(target_os = "linux")]
fn ask_desktop() -> Option<rustbus::RpcConn> {
    use rustbus::connection::Timeout;
    use rustbus::connection::ll_conn::force_finish_on_error;
    use rustbus::{MessageBuilder, MessageType, RpcConn};

    const SERVICE: &str = "org.freedesktop.ScreenSaver";
    let mut bus = RpcConn::session_conn(Timeout::Infinite).ok()?;
    let mut call = MessageBuilder::new()
        .call("Inhibit")
        .at(SERVICE)
        .on("/org/freedesktop/ScreenSaver")
        .with_interface(SERVICE)
        .build();
    call.body.push_param2("hanoi-lab", REASON).ok()?;
    let sent = bus.send_message(&mut call).ok()?.write_all();
    let serial = sent.map_err(force_finish_on_error).ok()?;
    let answer = bus.wait_response(serial, Timeout::Infinite).ok()?;
    (answer.typ == MessageType::Reply).then_some(bus)
}

/// Asks Windows or macOS to keep the display on and the computer awake until the result is dropped.
#[cfg(not(target_os = "linux"))]
fn ask_desktop() -> Option<keepawake::KeepAwake> {
    keepawake::Builder::default()
        .display(true)
        .idle(true)
        .reason(REASON)
        .create()
        .ok()
}
