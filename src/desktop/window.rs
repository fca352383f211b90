//! Opens the window, and turns whatever stops it into a plain error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::mpsc;

use iced::futures::channel::mpsc::unbounded;
use iced::{Size, Task, window};

use super::app::{App, FIRST_SIZE, Message, open_screen};
use super::error::{Error, ScreenResult};
use super::input::Sensors;
use super::renderer;
use super::screen::Launch;
use super::widgets::fonts;

const MIN_SIZE: Size = Size::new(480.0, 270.0);
const ICON: &[u8] = include_bytes!("../../packaging/hanoi-lab.png");
const ICON_SIDE: u32 = 64;

/// Runs until the window closes. Returns what there is to print, such as where the data went.
pub fn open(launch: Launch, is_windowed: bool) -> Result<Option<String>, Error> {
    #[cfg(target_os = "linux")]
    check_display()?;
    fonts::preload();
    let screen = open_screen(launch)?;
    let is_fullscreen = screen.needs().fills_monitor && !is_windowed;

    let (sensors, sensed) = Sensors::new();
    let sensors = Rc::new(sensors);
    renderer::observe(sensors.clone());
    let scale = window::oldest().and_then(window::scale_factor);
    let mut tasks = vec![
        watch_signals(),
        sensed.map(Message::Sensed),
        scale.map(Message::Rescaled),
    ];
    if !is_fullscreen {
        tasks.push(window::oldest().and_then(fit_monitor));
    }

    let screen_result: Rc<Cell<ScreenResult>> = Rc::default();
    let mut app = App::new(screen, sensors, is_windowed, screen_result.clone());
    tasks.push(app.appear());
    let booted = Cell::new(Some((app, Task::batch(tasks))));
    let boot = move || booted.take().expect("iced boots once");
    let application = iced::application(boot, App::update, App::view)
        .title("Hanoi Lab")
        .style(App::style)
        .default_font(fonts::USUAL)
        .window(settings(is_fullscreen));
    without_panic(|| application.run())?.map_err(Error::from)?;
    let work = screen_result.take().transpose()?;
    Ok(work.map(|work| work.to_string()))
}

fn settings(fullscreen: bool) -> window::Settings {
    window::Settings {
        size: FIRST_SIZE.into(),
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

/// Maximises a window that does not fit its monitor, as happens on a small one at a high scale.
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

/// Watches for Ctrl-C and SIGTERM. The first ends the session properly, and a second kills the
/// program.
fn watch_signals() -> Task<Message> {
    let (sender, messages) = unbounded();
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
        #[expect(
            clippy::let_underscore_must_use,
            reason = "it fails only once the window is gone"
        )]
        let _ = sender.unbounded_send(Message::Terminate);
    });
    Task::stream(messages)
}

/// Turns a panic into an error, because iced panics when a system library is missing. A running
/// session ends itself as the stack unwinds.
fn without_panic<T>(run: impl FnOnce() -> T) -> Result<T, Error> {
    let (sender, causes) = mpsc::channel();
    panic::set_hook(Box::new(move |info| {
        if crate::files::panics::is_expected() {
            return;
        }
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
    // A connection that is passed in this way can be opened only once, so it is left to iced.
    if variable("WAYLAND_SOCKET").is_some() {
        return Ok(());
    }
    if let Some(name) = variable("WAYLAND_DISPLAY") {
        return crate::desktop::device::system::check_wayland()
            .map_err(|_| Error::SilentCompositor(name));
    }
    let name = variable("DISPLAY").ok_or(Error::NoDisplay)?;
    crate::desktop::device::system::check_x11().map_err(|cause| Error::SilentDisplay {
        name,
        cause: cause.into(),
    })
}

/// The window's icon. If it cannot be made, the window opens without one.
fn icon() -> Option<window::Icon> {
    let picture = image::load_from_memory(ICON).ok()?;
    let pixels = picture.thumbnail_exact(ICON_SIDE, ICON_SIDE).into_rgba8();
    window::icon::from_rgba(pixels.into_raw(), ICON_SIDE, ICON_SIDE).ok()
}
