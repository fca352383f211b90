//! The window systems that the program is tested on. Weston and Wine both draw on the test's X
//! server, and take their input from it.

use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::App;
use super::desktop::{Desktop, Process, WINE, Weston, Wine};

/// The window system that a test runs the program on.
#[derive(Clone, Copy)]
pub enum System {
    X11,
    Wayland,
    Windows,
}

/// The program, if any, that stands between Hanoi Lab and the X server.
pub(super) enum Host {
    Nothing,
    Weston(Weston),
    Wine(Wine),
}

impl Host {
    pub(super) fn start(system: System, desktop: &Desktop) -> Host {
        match system {
            System::X11 => Host::Nothing,
            System::Wayland => Host::Weston(Weston::start(desktop)),
            System::Windows => Host::Wine(Wine::new()),
        }
    }

    /// The compositor's process, if there is a compositor.
    pub(super) fn process(&self) -> Option<&Process> {
        match self {
            Host::Weston(weston) => Some(&weston.process),
            Host::Nothing | Host::Wine(_) => None,
        }
    }
}

impl App {
    /// Prepares the command that runs `hanoi` with these arguments on the test's window system.
    pub(super) fn command(&self, arguments: &str) -> Command {
        let mut command = self.lab.hanoi_command(arguments);
        if let Host::Wine(wine) = &self.host {
            command = self.lab.command(WINE);
            command
                .arg(&wine.program)
                .args(arguments.split_whitespace());
        }
        command.env("DISPLAY", &self.desktop.display);
        if let Host::Weston(weston) = &self.host {
            weston.serve(&mut command);
        }
        command
    }

    /// Starts a command, and returns when its window has the keyboard focus. Under Weston this
    /// returns at once, because the X server cannot see Weston's windows.
    pub(super) fn start(&self, command: &mut Command) -> Process {
        match self.host {
            Host::Weston(_) => Process::spawn(command.stdout(Stdio::null())),
            Host::Nothing | Host::Wine(_) => self.desktop.open(command),
        }
    }

    /// Minimises the window. Weston cannot be asked to do that, so under Weston a second program
    /// covers the window until the returned process is dropped.
    pub fn hide_window(&self) -> Option<Process> {
        let Host::Weston(_) = self.host else {
            self.desktop.minimise_window();
            return None;
        };
        Some(self.start(self.command("run --pilot").stderr(Stdio::null())))
    }

    /// Starts the Windows program with a console of its own, as a double click on its icon does.
    /// The program ends when Wine's server is stopped.
    pub fn open_with_own_console(&self, arguments: &str) {
        let Host::Wine(wine) = &self.host else {
            panic!("only Windows has consoles");
        };
        let program = format!("Z:{}", wine.program.display()).replace('/', "\\");
        let mut command = self.lab.command(WINE);
        command
            .args(["start", &program])
            .args(arguments.split_whitespace());
        command
            .env("DISPLAY", &self.desktop.display)
            .stderr(Stdio::null());
        let status = command.stdout(Stdio::null()).status().unwrap();
        assert!(status.success());
    }

    pub fn count_windows(&self) -> usize {
        self.desktop.windows().len()
    }

    /// Suspends the X server or the compositor for this long, as a busy computer might.
    pub fn freeze_display_for(&self, milliseconds: u64) {
        let server = self.host.process().unwrap_or(&self.desktop.server);
        server.signal(Signal::STOP);
        super::sleep_ms(milliseconds);
        server.signal(Signal::CONT);
    }

    pub fn kill_compositor(&self) {
        let Host::Weston(weston) = &self.host else {
            panic!("there is no compositor");
        };
        weston.process.signal(Signal::KILL);
    }
}
