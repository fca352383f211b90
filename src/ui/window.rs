//! Opens the window, and turns whatever stops it into a plain error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::{Arc, mpsc};

use iced::futures::channel::mpsc::{UnboundedSender, unbounded};
use iced::{Size, Task, window};

use super::app::{App, FIRST_SIZE, Message, open_screen};
use super::error::Error;
use super::screen::{Farewell, Launch};
use super::widgets::{fonts, palette};
use crate::device::Stamper;

const MIN_SIZE: Size = Size::new(480.0, 270.0);
const ICON_SIDE: i32 = 64;

/// Runs until the window closes. Returns what there is to print, such as where the data went.
pub fn open(launch: Launch, is_windowed: bool) -> Result<Option<String>, Error> {
    #[cfg(target_os = "linux")]
    check_display()?;
    fonts::preload();
    let screen = open_screen(launch)?;
    let is_fullscreen = screen.fills_monitor() && !is_windowed;

    let (stamper, from_threads) = start_threads();
    let scale = window::oldest().and_then(window::scale_factor);
    let mut tasks = vec![from_threads, scale.map(Message::Rescaled)];
    if !is_fullscreen {
        tasks.push(window::oldest().and_then(fit_monitor));
    }

    let farewell: Rc<Cell<Farewell>> = Rc::default();
    let mut app = App::new(screen, stamper, is_windowed, farewell.clone());
    tasks.push(app.appear());
    let booted = Cell::new(Some((app, Task::batch(tasks))));
    let boot = move || booted.take().expect("iced boots once");
    let application = iced::application(boot, App::update, App::view)
        .title("Hanoi Lab")
        .style(App::style)
        .default_font(fonts::USUAL)
        .window(settings(is_fullscreen));
    without_panic(|| application.run())?.map_err(|cause| Error::NoWindow(Arc::new(cause)))?;
    farewell.take().transpose()
}

fn settings(fullscreen: bool) -> window::Settings {
    window::Settings {
        size: FIRST_SIZE,
        min_size: Some(MIN_SIZE),
        fullscreen,
        exit_on_close_request: false,
        icon: icon(),
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "hanoi-lab".into(),
            override_redirect: false,
        },
        ..window::Settings::default()
    }
}

/// At a high display scale, the first size is more than a small monitor holds.
fn fit_monitor(id: window::Id) -> Task<Message> {
    window::monitor_size(id).and_then(move |monitor| {
        let fits = monitor.width >= FIRST_SIZE.width && monitor.height >= FIRST_SIZE.height;
        if fits {
            Task::none()
        } else {
            window::maximize(id, true)
        }
    })
}

/// Starts the threads that watch for signals and time input. The task brings their messages.
fn start_threads() -> (Stamper, Task<Message>) {
    let (sender, messages) = unbounded();
    watch_signals(sender.clone());
    let stamper = Stamper::start(move || send(&sender, Message::Poke));
    (stamper, Task::stream(messages))
}

/// The first signal ends the session in good order. A second kills the program.
fn watch_signals(sender: UnboundedSender<Message>) {
    let mut is_ending = false;
    #[expect(
        clippy::let_underscore_must_use,
        reason = "without a handler a signal kills the program, which the log survives too"
    )]
    let _ = ctrlc::set_handler(move || {
        if is_ending {
            std::process::exit(1);
        }
        is_ending = true;
        send(&sender, Message::Terminate);
    });
}

fn send(sender: &UnboundedSender<Message>, message: Message) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "it fails only once the window is gone"
    )]
    let _ = sender.unbounded_send(message);
}

/// The toolkit panics when a system library is missing. A running session ends itself as the stack
/// unwinds.
fn without_panic<T>(run: impl FnOnce() -> T) -> Result<T, Error> {
    let (sender, causes) = mpsc::channel();
    panic::set_hook(Box::new(move |info| {
        let cause = info.payload_as_str().unwrap_or("no cause was given");
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        #[expect(
            clippy::let_underscore_must_use,
            reason = "the receiver outlives this hook"
        )]
        let _ = sender.send(format!("{cause} (at {place})"));
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    drop(panic::take_hook());
    outcome.map_err(|_| Error::Panicked(causes.try_recv().unwrap_or_default()))
}

#[cfg(target_os = "linux")]
fn check_display() -> Result<(), Error> {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    if variable("WAYLAND_DISPLAY").is_some() || variable("WAYLAND_SOCKET").is_some() {
        return Ok(());
    }
    let name = variable("DISPLAY").ok_or(Error::NoDisplay)?;
    match x11rb::rust_connection::RustConnection::connect(None) {
        Ok(_) => Ok(()),
        Err(cause) => Err(Error::SilentDisplay {
            name,
            cause: Arc::new(cause),
        }),
    }
}

/// Three disks, as in packaging/hanoi-lab.svg.
fn icon() -> Option<window::Icon> {
    let mut pixels = Vec::new();
    for y in 0..ICON_SIDE {
        for x in 0..ICON_SIDE {
            pixels.extend(icon_pixel(x, y));
        }
    }
    // It fails only for a wrong number of pixels.
    window::icon::from_rgba(pixels, ICON_SIDE as u32, ICON_SIDE as u32).ok()
}

fn icon_pixel(x: i32, y: i32) -> [u8; 4] {
    const TOP: i32 = 8;
    const STEP: i32 = 16;
    const THICKNESS: i32 = 14;
    let y = y - TOP;
    let disk = (y / STEP).clamp(0, 2);
    let width = 26 + 18 * disk;
    let is_in_row = (0..3 * STEP).contains(&y) && y % STEP < THICKNESS;
    let is_in_disk = is_in_row && (2 * x + 1 - ICON_SIDE).abs() < width;
    let [red, green, blue] = palette::DISKS[disk as usize];
    [red, green, blue, if is_in_disk { 255 } else { 0 }]
}
