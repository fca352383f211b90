//! Opening and ending the program, and what a desktop can do to its window.

use std::fs::File;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::by_tab;
use super::desktop::{Desktop, Process, SoundServer};
use super::places::{SCREEN_HEIGHT, SCREEN_WIDTH};
use super::system::{Host, System};
use crate::support::{HANOI, Lab, Output, run};

const MESSAGES: &str = ".messages";

/// The program on a desktop of its own, in a lab of its own.
pub struct App {
    // The fields are dropped in this order: the program ends while it has a display and a folder.
    program: Option<Process>,
    pub(super) host: Host,
    pub(super) desktop: Desktop,
    /// Without one, the program finds no output for sound.
    pub sound: Option<SoundServer>,
    pub lab: Lab,
}

impl App {
    /// Writes `session_file` to s.toml. The program is not yet open.
    pub fn new(session_file: &str) -> App {
        App::on(System::X11, session_file)
    }

    pub fn on(system: System, session_file: &str) -> App {
        let desktop = Desktop::new(SCREEN_WIDTH, SCREEN_HEIGHT);
        let app = App {
            program: None,
            host: Host::start(system, &desktop),
            desktop,
            sound: None,
            lab: Lab::new(),
        };
        app.lab.write("s.toml", session_file);
        app
    }

    /// For a test that has no session file of its own.
    pub fn without_study() -> App {
        App::new("")
    }

    pub fn connect_loudspeakers(&mut self) {
        self.sound = Some(SoundServer::new());
    }

    /// Kills the program, and resumes the lab's last session. It does not wait for the screen.
    pub fn kill_and_resume(&mut self) {
        let resumes = self.count_events("resume");
        self.kill();
        self.open_resume();
        self.wait_for_events("resume", resumes + 1);
    }

    pub fn kill(&mut self) {
        self.signal(Signal::KILL);
        assert_eq!(self.wait_for_exit(), None);
    }

    pub fn open_resume(&mut self) {
        let mut command = self.command("resume");
        self.launch(command.arg(self.session()).stderr(Stdio::null()));
    }

    /// Ends the program if it is open, opens it with these arguments, and looks at the screen.
    pub fn open(&mut self, arguments: &str) {
        let messages = File::create(self.lab.path(MESSAGES)).unwrap();
        self.launch(self.command(arguments).stderr(messages));
        self.look();
    }

    /// What the program that `open` started has written to standard error.
    pub fn messages(&self) -> String {
        self.lab.read(MESSAGES)
    }

    /// Runs s.toml for participant P1.
    pub fn open_session(&mut self) {
        self.open("run s.toml --participant P1");
    }

    pub fn open_start_screen(&mut self) {
        self.open("");
    }

    /// Returns as soon as the window has the keyboard.
    pub fn open_without_looking(&mut self, arguments: &str) {
        self.launch(&mut self.lab.hanoi_command(arguments));
    }

    /// As on a dense monitor. Returns as soon as the window has the keyboard.
    pub fn open_at_scale_two(&mut self, arguments: &str) {
        // The desktop sets the scale of what it starts, so `env` has to set it afterwards.
        let mut command = self.lab.command("env");
        command.args(["WINIT_X11_SCALE_FACTOR=2", HANOI]);
        self.launch(command.args(arguments.split_whitespace()));
    }

    /// `kind` is a flag of `unshare`. The shell command `setup` runs first, as the root of the
    /// new namespace.
    pub fn open_in_namespace(&mut self, kind: &str, setup: &str, arguments: &str) {
        let script = format!("{setup} && exec \"$0\" {arguments}");
        let mut command = self.lab.command("unshare");
        command.args(["--map-root-user", kind, "sh", "-c", &script, HANOI]);
        self.launch(&mut command);
        self.look();
    }

    fn launch(&mut self, command: &mut Command) {
        // The new window is not opened until the last has gone.
        self.program = None;
        if let Some(server) = &self.sound {
            command.env("PULSE_SERVER", server.address());
        }
        self.program = Some(self.start(command));
    }

    /// Runs a command that needs a display, and ends by itself.
    pub fn run_to_end(&self, arguments: &str) -> Output {
        run(&mut self.command(arguments))
    }

    /// Leaves the last screen as the experimenter does, and asserts that the program ends well.
    #[track_caller]
    pub fn close(&mut self) {
        self.keys_without_looking(by_tab::EXPERIMENTER);
        assert_eq!(self.wait_for_exit(), Some(0));
    }

    /// Ends the session as Ctrl-C in its terminal does.
    pub fn end_by_signal(&mut self) {
        self.signal(Signal::INT);
        assert_eq!(self.wait_for_exit(), Some(1));
    }

    /// The exit status, or `None` if a signal ended the program.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        self.program.as_mut().unwrap().wait_for_exit()
    }

    pub fn process_id(&self) -> u32 {
        self.program.as_ref().unwrap().id()
    }

    pub fn signal(&self, signal: Signal) {
        self.program.as_ref().unwrap().signal(signal);
    }

    /// Stops the program, as a busy computer might. Input queues up meanwhile.
    pub fn freeze(&self) {
        self.signal(Signal::STOP);
    }

    pub fn unfreeze(&self) {
        self.signal(Signal::CONT);
    }

    pub fn freeze_window_manager(&self) {
        self.desktop.window_manager.signal(Signal::STOP);
    }

    pub fn unfreeze_window_manager(&self) {
        self.desktop.window_manager.signal(Signal::CONT);
    }

    pub fn set_screen_saver(&self, after_seconds: i16) {
        self.desktop.set_screen_saver(after_seconds);
    }

    pub fn is_screen_saver_on(&self) -> bool {
        self.desktop.is_screen_saver_on()
    }

    pub fn lose_focus(&self) {
        self.desktop.focus_nothing();
    }

    pub fn regain_focus(&self) {
        self.desktop.focus_window();
    }

    pub fn resize_window(&self, width: u32, height: u32) {
        self.desktop.resize_window(width, height);
    }

    /// What the close button in a window's frame does.
    pub fn ask_window_to_close(&self) {
        self.desktop.ask_window_to_close();
    }
}
