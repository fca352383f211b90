//! A private X server with a window manager. A test starts a program on it, gives the program input
//! and reads its pixels. The timing benchmark includes this folder too, so the folder imports
//! nothing from the rest of the tests.

mod input;
mod pixels;
mod process;
mod sound;
mod wait;
mod weston;
mod wine;

use std::fs;
use std::process::{Command, Stdio};

use x11rb::connection::Connection;
use x11rb::protocol::randr::{ConnectionExt as _, ModeInfo, Rotation};
use x11rb::protocol::screensaver::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    Atom, AtomEnum, Blanking, ClientMessageEvent, ConfigureWindowAux, ConnectionExt as _,
    CreateWindowAux, EventMask, Exposures, InputFocus, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::{CURRENT_TIME, NONE};

pub use input::{KeyCode, MouseButton, Place};
pub use pixels::{Area, Capture, Colour};
pub use process::Process;
pub use sound::{SoundServer, tone_wav};
pub use wait::{sleep_ms, wait_for, wait_until, watch_until};
pub use weston::Weston;
pub use wine::{WINE, Wine};

/// This configuration removes Openbox's mouse bindings. With them, Openbox freezes the pointer at
/// each press, and the X server then misplaces gestures that are faster than a hand could make.
const OPENBOX_CONFIG: &str =
    "<openbox_config xmlns='http://openbox.org/3.4/rc'><mouse/></openbox_config>";

const BITS_PER_VALUE: u8 = 32;

/// A running Xvfb and Openbox, which show one window at a time. Both end when the `Desktop` is
/// dropped.
pub struct Desktop {
    connection: RustConnection,
    pub root: Window,
    width: i16,
    height: i16,
    /// The value for DISPLAY, such as ":1".
    pub display: String,
    pub window_manager: Process,
    /// The X server. This is the last field, so that the server is the last thing to be dropped.
    pub server: Process,
}

impl Desktop {
    pub fn new(width: i16, height: i16) -> Desktop {
        let mut server = start_server(width, height);
        let display_number = server.output_lines().next().unwrap();
        let display = format!(":{display_number}");
        let (connection, _) = RustConnection::connect(Some(&display)).unwrap();
        let window_manager = start_window_manager(&display);
        Desktop {
            root: connection.setup().roots[0].root,
            connection,
            width,
            height,
            display,
            window_manager,
            server,
        }
    }

    /// Waits for the previous program's window to close, and starts a program without waiting for
    /// its window.
    pub fn spawn(&self, command: &mut Command) -> Process {
        watch_until("the last window to go", || self.window().is_none());
        command
            .env("DISPLAY", &self.display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .stdout(Stdio::null());
        Process::spawn(command)
    }

    /// Starts a program, and returns when its window has the keyboard focus.
    pub fn open(&self, command: &mut Command) -> Process {
        let program = self.spawn(command);
        watch_until("a window", || {
            self.window()
                .is_some_and(|window| window == self.focused_window())
        });
        program
    }

    /// Returns once the X server has handled every request and input that was sent before.
    pub fn synchronise(&self) {
        self.focused_window();
    }

    pub fn focus_nothing(&self) {
        self.set_focus(NONE, InputFocus::NONE);
    }

    pub fn focus_window(&self) {
        self.set_focus(self.window().unwrap(), InputFocus::PARENT);
    }

    pub fn resize_window(&self, width: u32, height: u32) {
        let window = self.window().unwrap();
        let size = ConfigureWindowAux::new().width(width).height(height);
        self.connection.configure_window(window, &size).unwrap();
        self.connection.flush().unwrap();
    }

    /// Returns the x and y of the window's top left corner on the screen.
    pub fn window_origin(&self) -> [i16; 2] {
        let request =
            self.connection
                .translate_coordinates(self.window().unwrap(), self.root, 0, 0);
        let origin = request.unwrap().reply().unwrap();
        [origin.dst_x, origin.dst_y]
    }

    /// Sends what a window manager sends when the close button is clicked.
    pub fn ask_window_to_close(&self) {
        let window = self.window().unwrap();
        let kind = self.atom("WM_PROTOCOLS");
        let values = [self.atom("WM_DELETE_WINDOW"), 0, 0, 0, 0];
        let message = ClientMessageEvent::new(BITS_PER_VALUE, window, kind, values);
        self.connection
            .send_event(false, window, EventMask::NO_EVENT, message)
            .unwrap();
        self.connection.flush().unwrap();
    }

    /// Sends what a program sends to have its window minimised.
    pub fn minimise_window(&self) {
        const ICONIC: u32 = 3;
        let kind = self.atom("WM_CHANGE_STATE");
        let values = [ICONIC, 0, 0, 0, 0];
        let message = ClientMessageEvent::new(BITS_PER_VALUE, self.window().unwrap(), kind, values);
        self.connection
            .send_event(false, self.root, EventMask::SUBSTRUCTURE_REDIRECT, message)
            .unwrap();
        self.connection.flush().unwrap();
    }

    /// Gives the monitor a mode of 60 Hz, as a real one has. Xvfb's own mode has no rate.
    pub fn give_refresh_rate(&self) {
        const NAME: &[u8] = b"60 Hz";
        let server = &self.connection;
        let screen = server
            .randr_get_screen_resources(self.root)
            .unwrap()
            .reply()
            .unwrap();
        let [width, height] = [self.width as u16, self.height as u16];
        let mode = ModeInfo {
            width,
            height,
            htotal: width,
            vtotal: height,
            dot_clock: 60 * u32::from(width) * u32::from(height),
            name_len: NAME.len() as u16,
            ..ModeInfo::default()
        };
        let mode = server
            .randr_create_mode(self.root, mode, NAME)
            .unwrap()
            .reply()
            .unwrap()
            .mode;
        server
            .randr_add_output_mode(screen.outputs[0], mode)
            .unwrap();
        let (crtc, now) = (screen.crtcs[0], CURRENT_TIME);
        let request = server.randr_set_crtc_config(
            crtc,
            now,
            now,
            0,
            0,
            mode,
            Rotation::ROTATE0,
            &screen.outputs,
        );
        request.unwrap().reply().unwrap();
    }

    /// Covers the screen with a black window for a moment, so that the server loses what was under it.
    pub fn cover_and_uncover(&self) {
        let server = &self.connection;
        let cover = server.generate_id().unwrap();
        let look = CreateWindowAux::new()
            .override_redirect(1)
            .background_pixel(0);
        let [width, height] = [self.width as u16, self.height as u16];
        let class = WindowClass::INPUT_OUTPUT;
        server
            .create_window(0, cover, self.root, 0, 0, width, height, 0, class, 0, &look)
            .unwrap();
        server.map_window(cover).unwrap();
        server.destroy_window(cover).unwrap();
        self.synchronise();
    }

    pub fn set_screen_saver(&self, after_seconds: i16) {
        self.connection
            .set_screen_saver(after_seconds, 0, Blanking::PREFERRED, Exposures::DEFAULT)
            .unwrap();
        self.connection.flush().unwrap();
    }

    pub fn is_screen_saver_on(&self) -> bool {
        let request = self.connection.screensaver_query_info(self.root);
        request.unwrap().reply().unwrap().state == u8::from(screensaver::State::ON)
    }

    /// Returns the first window that the window manager knows of.
    fn window(&self) -> Option<Window> {
        self.windows().first().copied()
    }

    pub fn windows(&self) -> Vec<Window> {
        let list = self.atom("_NET_CLIENT_LIST");
        let request =
            self.connection
                .get_property(false, self.root, list, AtomEnum::WINDOW, 0, u32::MAX);
        let list = request.unwrap().reply().unwrap();
        list.value32().into_iter().flatten().collect()
    }

    fn focused_window(&self) -> Window {
        let request = self.connection.get_input_focus();
        request.unwrap().reply().unwrap().focus
    }

    fn set_focus(&self, window: Window, fallback: InputFocus) {
        self.connection
            .set_input_focus(fallback, window, CURRENT_TIME)
            .unwrap();
        self.connection.flush().unwrap();
    }

    fn atom(&self, name: &str) -> Atom {
        let request = self.connection.intern_atom(false, name.as_bytes());
        request.unwrap().reply().unwrap().atom
    }
}

/// Starts Xvfb, which picks a free display and prints the display's number when it is ready.
fn start_server(width: i16, height: i16) -> Process {
    let mut command = Command::new("Xvfb");
    command
        .args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"])
        .args(["-screen", "0", &format!("{width}x{height}x24")])
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    Process::spawn(&mut command)
}

/// Starts Openbox, and returns when it is ready.
fn start_window_manager(display: &str) -> Process {
    let config = tempfile::NamedTempFile::new().unwrap();
    fs::write(config.path(), OPENBOX_CONFIG).unwrap();
    let mut command = Command::new("openbox");
    command
        .args(["--sm-disable", "--startup", "echo ready", "--config-file"])
        .arg(config.path())
        .env("DISPLAY", display)
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut manager = Process::spawn(&mut command);
    let is_ready = manager.output_lines().any(|line| line == "ready");
    assert!(is_ready, "the window manager ended before it was ready");
    manager
}
