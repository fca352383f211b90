//! Starts and ends the program, and does to its window what a desktop or a busy computer might.

use std::fs::File;
use std::process::{Command, Stdio};

use rustix::process::Signal;

use super::by_tab;
use super::desktop::{Desktop, Process, SoundServer};
use super::places::{SCREEN_HEIGHT, SCREEN_WIDTH};
use super::system::{Host, System};
use crate::support::{HANOI, Lab, Output, run};

const MESSAGES: &str = ".messages";

/// The program under test, with an X server and a scratch folder of its own.
pub struct App {
    // The fields are dropped in this order, so the program ends while it still has its display and
    // its folder.
    pub(super) program: Option<Process>,
    pub(super) host: Host,
    pub(super) desktop: Desktop,
    /// The sound server. When this is `None`, the program finds no sound output.
    pub sound: Option<SoundServer>,
    pub lab: Lab,
}

impl App {
    /// Starts an X server, and writes `session_file` to s.toml. The program is not started yet.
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

    /// Creates an `App` for a test that has no session file of its own.
    pub fn without_study() -> App {
        App::new("")
    }

    pub fn connect_loudspeakers(&mut self) {
        self.sound = Some(SoundServer::new());
    }

    /// Kills the program, and resumes the lab's last session. This returns once the resume is
    /// logged, which may be before its first screen is drawn.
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

    /// Returns what the program has written to standard error since `open` started it.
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

    /// Starts the program, and returns as soon as its window has the keyboard focus.
    pub fn open_without_looking(&mut self, arguments: &str) {
        self.launch(&mut self.lab.hanoi_command(arguments));
    }

    /// Starts the program as if on a high-density monitor, and returns as soon as its window has
    /// the keyboard focus.
    pub fn open_at_scale_two(&mut self, arguments: &str) {
        // `Desktop` sets the scale to 1 for every command, so `env` has to override that
        // afterwards.
        let mut command = self.lab.command("env");
        command.args(["WINIT_X11_SCALE_FACTOR=2", HANOI]);
        self.launch(command.args(arguments.split_whitespace()));
    }

    /// Starts the program in a new Linux namespace. `kind` is the flag of `unshare` that chooses
    /// the kind of namespace. The shell command `setup` runs there first, as root.
    pub fn open_in_namespace(&mut self, kind: &str, setup: &str, arguments: &str) {
        let script = format!("{setup} && exec \"$0\" {arguments}");
        let mut command = self.lab.command("unshare");
        command.args(["--map-root-user", kind, "sh", "-c", &script, HANOI]);
        self.launch(&mut command);
        self.look();
    }

    fn launch(&mut self, command: &mut Command) {
        // End the previous program first, because the desktop handles only one window at a time.
        self.program = None;
        if let Some(server) = &self.sound {
            command.env("PULSE_SERVER", server.address());
        }
        self.program = Some(self.start(command));
    }

    /// Runs a `hanoi` command that needs a display and ends by itself, and waits for it to end.
    pub fn run_to_end(&self, arguments: &str) -> Output {
        run(&mut self.command(arguments))
    }

    /// Leaves the session's last screen with the experimenter's shortcut, and asserts that the
    /// program exits with status 0.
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

    /// Waits for the program to end. Returns its exit status, or `None` if a signal ended it.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        self.program.as_mut().unwrap().wait_for_exit()
    }

    pub fn process_id(&self) -> u32 {
        self.program.as_ref().unwrap().id()
    }

    pub fn signal(&self, signal: Signal) {
        self.program.as_ref().unwrap().signal(signal);
    }

    /// Suspends the program, as a busy computer might. Input queues up until `unfreeze`.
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

    pub fn give_refresh_rate(&self) {
        self.desktop.give_refresh_rate();
    }

    pub fn cover_and_uncover(&self) {
        self.desktop.cover_and_uncover();
    }

    pub fn window_origin(&self) -> [i16; 2] {
        self.desktop.window_origin()
    }

    /// Asks the window to close, as the close button in its frame does.
    pub fn ask_window_to_close(&self) {
        self.desktop.ask_window_to_close();
    }
}
