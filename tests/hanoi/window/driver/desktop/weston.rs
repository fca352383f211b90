//! A Wayland compositor that fills the X server's screen. Tests can therefore give it input and
//! read its pixels through the X server.

use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Area, Colour, Desktop, Place, Process, wait_until};

const BLACK: Colour = [0; 3];
const SOCKET: &str = "wayland-test";

/// A running Weston, which ends when it is dropped.
pub struct Weston {
    pub process: Process,
    /// The folder that holds the compositor's socket.
    runtime_folder: TempDir,
}

impl Weston {
    pub fn start(desktop: &Desktop) -> Weston {
        let runtime_folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("weston");
        command
            .args(["--backend=x11-backend.so", "--use-pixman", "--fullscreen"])
            .args([
                "--idle-time=0",
                "--no-config",
                &format!("--socket={SOCKET}"),
            ])
            .arg(format!("--width={}", desktop.width))
            .arg(format!("--height={}", desktop.height))
            .env("XDG_RUNTIME_DIR", runtime_folder.path())
            .stderr(Stdio::null());
        let process = desktop.open(&mut command);
        wait_until("the compositor's desktop", || {
            !desktop.shows(BLACK, Area::pixel(100, 100))
        });
        // Weston's pointer starts in the top left corner, and follows only the relative movements
        // of the X server's pointer. So the two must start at the same place.
        desktop.point_at(Place::new(0.0, 0.0));
        Weston {
            process,
            runtime_folder,
        }
    }

    /// Makes the command open its window on this compositor.
    pub fn serve(&self, command: &mut Command) {
        command
            .env("XDG_RUNTIME_DIR", self.runtime_folder.path())
            .env("WAYLAND_DISPLAY", SOCKET)
            .env_remove("DISPLAY");
    }
}
