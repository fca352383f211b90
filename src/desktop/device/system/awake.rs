//! Keeps the display on. A rest or a scan has no input, so a screen saver would hide the next trial.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Sender, channel};

/// The display stays on until this is dropped.
pub struct Awake {
    /// The display server's own way, if it has one.
    by_server: Option<Box<dyn Any>>,
    is_granted_by_desktop: Arc<AtomicBool>,
    /// Dropping it ends the thread that holds the desktop's grant.
    _release: Sender<()>,
}

impl Awake {
    /// On Linux the desktop is asked over D-Bus, which may be slow or gone, so that has a thread.
    pub(super) fn start(by_server: Option<Box<dyn Any>>) -> Awake {
        let (release, released) = channel::<()>();
        let is_granted_by_desktop = Arc::new(AtomicBool::new(false));
        let is_granted = is_granted_by_desktop.clone();
        std::thread::spawn(move || {
            let grant = ask_desktop();
            is_granted.store(grant.is_ok(), Relaxed);
            while released.recv().is_ok() {}
        });
        Awake {
            by_server,
            is_granted_by_desktop,
            _release: release,
        }
    }

    /// Whether the system has agreed.
    pub fn is_granted(&self) -> bool {
        self.by_server.is_some() || self.is_granted_by_desktop.load(Relaxed)
    }
}

fn ask_desktop() -> keepawake::Result<keepawake::KeepAwake> {
    keepawake::Builder::default()
        .display(true)
        // Linux's desktops do not sleep while the display is kept on, and Windows can.
        .idle(cfg!(not(target_os = "linux")))
        .app_name("Hanoi Lab")
        .app_reverse_domain("hanoi-lab")
        .reason("A session is running")
        .create()
}
