//! An X server of one's own with a window manager, and hands and eyes for it. The benchmark uses this too.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, AtomEnum, ConnectionExt as _, ImageFormat};
use x11rb::protocol::xtest::ConnectionExt as _;
use x11rb::rust_connection::RustConnection;

pub const PAPER: [u8; 3] = [0xF6, 0xF5, 0xF1];

/// A process that is stopped when its test ends, however that ends.
pub struct Owned(pub Child);

impl Owned {
    pub fn spawn(command: &mut Command) -> Owned {
        Owned(
            command
                .spawn()
                .unwrap_or_else(|cause| panic!("cannot run {command:?}: {cause}")),
        )
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    pub fn exit_status(&mut self) -> Option<i32> {
        wait_for("the program to end", || self.0.try_wait().unwrap()).code()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // An X server removes its socket only if it is asked to end.
        if let Ok(None) = self.0.try_wait() {
            [Signal::TERM, Signal::CONT]
                .into_iter()
                .for_each(|signal| self.signal(signal));
            let patience = Instant::now() + Duration::from_secs(2);
            while matches!(self.0.try_wait(), Ok(None)) && Instant::now() < patience {
                sleep(Duration::from_millis(5));
            }
            let _ = (self.0.kill(), self.0.wait());
        }
    }
}

pub fn wait_for<T>(what: &str, mut ready: impl FnMut() -> Option<T>) -> T {
    let patience = Instant::now() + Duration::from_secs(30);
    loop {
        if let Some(value) = ready() {
            return value;
        }
        assert!(Instant::now() < patience, "gave up waiting for {what}");
        sleep(Duration::from_millis(2));
    }
}

pub struct Desktop {
    pub connection: RustConnection,
    pub root: u32,
    pub size: (i16, i16),
    pub name: String,
    /// The window manager, and then the server.
    processes: [Owned; 2],
}

impl Desktop {
    pub fn new(width: i16, height: i16) -> Desktop {
        let screen = format!("{width}x{height}x24");
        let arguments = [
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &screen,
        ];
        let mut server = Owned::spawn(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );
        let name = format!(
            ":{}",
            BufReader::new(server.0.stdout.take().unwrap())
                .lines()
                .next()
                .unwrap()
                .unwrap()
        );
        let (connection, _) = RustConnection::connect(Some(&name)).unwrap();
        let mut manager = Command::new("openbox");
        // By default it freezes the pointer at each press, and the server then misplaces gestures faster than a hand.
        let mut config = tempfile::NamedTempFile::new().unwrap();
        write!(
            config,
            "<openbox_config xmlns='http://openbox.org/3.4/rc'><mouse/></openbox_config>"
        )
        .unwrap();
        manager
            .args(["--sm-disable", "--startup", "echo ready", "--config-file"])
            .arg(config.path())
            .env("DISPLAY", &name)
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut manager = Owned::spawn(&mut manager);
        BufReader::new(manager.0.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap)
            .find(|line| line == "ready")
            .unwrap();
        Desktop {
            root: connection.setup().roots[0].root,
            connection,
            size: (width, height),
            name,
            processes: [manager, server],
        }
    }

    pub fn spawn(&self, command: &mut Command) -> Owned {
        wait_for("the last window to go", || {
            self.window().is_none().then_some(())
        });
        Owned::spawn(
            command
                .env("DISPLAY", &self.name)
                .env("WINIT_X11_SCALE_FACTOR", "1")
                .stdout(Stdio::null()),
        )
    }

    /// Returns when the program's window has the keyboard.
    pub fn open(&self, command: &mut Command) -> Owned {
        let program = self.spawn(command);
        let focus = || {
            self.connection
                .get_input_focus()
                .unwrap()
                .reply()
                .unwrap()
                .focus
        };
        wait_for("a window", || {
            self.window().filter(|&window| window == focus())
        });
        program
    }

    pub fn window(&self) -> Option<u32> {
        let reply = self.connection.get_property(
            false,
            self.root,
            self.atom("_NET_CLIENT_LIST"),
            AtomEnum::WINDOW,
            0,
            1,
        );
        reply.unwrap().reply().unwrap().value32()?.next()
    }

    pub fn atom(&self, name: &str) -> u32 {
        self.connection
            .intern_atom(false, name.as_bytes())
            .unwrap()
            .reply()
            .unwrap()
            .atom
    }

    pub fn fake(&self, kind: u8, detail: u8, (x, y): (i16, i16)) {
        self.connection
            .xtest_fake_input(kind, detail, 0, self.root, x, y, 0)
            .unwrap();
        self.connection.flush().unwrap();
    }

    /// In shares of the screen's width and height.
    pub fn point_at(&self, (x, y): (f32, f32)) {
        self.fake(
            xproto::MOTION_NOTIFY_EVENT,
            0,
            (
                (x * f32::from(self.size.0)) as i16,
                (y * f32::from(self.size.1)) as i16,
            ),
        );
    }

    pub fn button(&self, number: u8, is_down: bool) {
        self.fake(
            if is_down {
                xproto::BUTTON_PRESS_EVENT
            } else {
                xproto::BUTTON_RELEASE_EVENT
            },
            number,
            (0, 0),
        );
    }

    pub fn manager(&self) -> &Owned {
        &self.processes[0]
    }

    /// Keys by name or by character, with spaces between.
    pub fn keys(&self, names: &str) {
        let (first, last) = (
            self.connection.setup().min_keycode,
            self.connection.setup().max_keycode,
        );
        let layout = self
            .connection
            .get_keyboard_mapping(first, last - first)
            .unwrap()
            .reply()
            .unwrap();
        for name in names.split_whitespace() {
            let named = [
                ("enter", 0xFF0D),
                ("escape", 0xFF1B),
                ("tab", 0xFF09),
                ("backspace", 0xFF08),
                ("right", 0xFF53),
                ("pad3", 0xFF9B),
                ("space", 32),
                ("home", 0xFF50),
            ];
            let symbol = named
                .iter()
                .find(|(known, _)| *known == name)
                .map_or(name.as_bytes()[0].into(), |&(_, symbol)| symbol);
            let code = layout
                .keysyms
                .iter()
                .step_by(layout.keysyms_per_keycode.into())
                .position(|&unshifted| unshifted == symbol)
                .expect(name);
            [xproto::KEY_PRESS_EVENT, xproto::KEY_RELEASE_EVENT]
                .into_iter()
                .for_each(|kind| self.fake(kind, first + code as u8, (0, 0)));
        }
    }

    /// Red, green and blue of each pixel in a rectangle, row by row.
    pub fn pixels(&self, (x, y): (i16, i16), (width, height): (i16, i16)) -> Vec<[u8; 3]> {
        let image = self.connection.get_image(
            ImageFormat::Z_PIXMAP,
            self.root,
            x,
            y,
            width as u16,
            height as u16,
            !0,
        );
        image
            .unwrap()
            .reply()
            .unwrap()
            .data
            .chunks(4)
            .map(|pixel| [pixel[2], pixel[1], pixel[0]])
            .collect()
    }
}
