//! The systems that the program can be tried on. Each shows on the X server, and takes its input.

use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::App;
use super::desktop::{Desktop, Process, WINE, Weston, Wine};

/// Which one a test wants.
#[derive(Clone, Copy)]
pub enum System {
    X11,
    Wayland,
    Windows,
}

/// What stands between the program and the X server.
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
}

impl App {
    /// The program with these arguments, for this system.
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

    /// Returns when the window has the keyboard. The X server cannot tell that of Weston's.
    pub(super) fn start(&self, command: &mut Command) -> Process {
        match self.host {
            Host::Weston(_) => Process::spawn(command.stdout(Stdio::null())),
            Host::Nothing | Host::Wine(_) => self.desktop.open(command),
        }
    }

    /// Weston cannot be asked to minimise a window, so there another program covers it until the
    /// result is dropped.
    pub fn hide_window(&self) -> Option<Process> {
        let Host::Weston(_) = self.host else {
            self.desktop.minimise_window();
            return None;
        };
        Some(self.start(self.command("run --pilot").stderr(Stdio::null())))
    }

    /// With a console of its own, as after a double click. Wine's server ends it.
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

    /// Stops the X server or the compositor for so long, as a busy computer might.
    pub fn freeze_display_for(&self, milliseconds: u64) {
        let server = match &self.host {
            Host::Weston(weston) => &weston.process,
            _ => &self.desktop.server,
        };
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
