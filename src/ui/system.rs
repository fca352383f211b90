//! Opens the window, and turns whatever stops it into a plain error.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;
use std::sync::mpsc;

use iced::{Size, Task, window};

use super::app::{App, Message};
use super::kit::fonts;
use super::screens::Launch;
use crate::device::Stamper;
use crate::error::{Error, Result};

/// With its title bar, this fits the smallest monitor that is supported.
pub const FIRST_SIZE: Size = Size::new(1024.0, 576.0);

/// Runs until the window closes. Returns what there is to print, such as where the data went.
pub fn open(launch: Launch, is_windowed: bool) -> Result<Option<String>> {
    check_display()?;
    fonts::preload();
    let screen = launch.screen()?;
    let settings = window::Settings {
        size: FIRST_SIZE,
        min_size: Some(Size::new(480.0, 270.0)),

        fullscreen: screen.fills_monitor() && !is_windowed,
        exit_on_close_request: false,
        icon: icon(),
        #[cfg(target_os = "linux")]
        platform_specific: window::settings::PlatformSpecific {
            application_id: "hanoi-lab".into(),
            override_redirect: false,
        },
        ..window::Settings::default()
    };
    let outcomes = Rc::new(RefCell::new(Vec::new()));
    let (stamper, from_threads) = listen();
    let scale = window::oldest()
        .and_then(window::scale_factor)
        .map(Message::Rescaled);
    let fit = if settings.fullscreen {
        Task::none()
    } else {
        window::oldest().and_then(fit_monitor)
    };
    let booted = RefCell::new(Some((
        App::new(screen, stamper, is_windowed, outcomes.clone()),
        Task::batch([from_threads, scale, fit]),
    )));
    let application = iced::application(
        move || booted.take().expect("iced boots once"),
        App::update,
        App::view,
    )
    .title(App::title)
    .style(App::style)
    .default_font(fonts::USUAL)
    .window(settings);
    without_panic(|| application.run())?
        .map_err(|cause| Error::Failure(format!("cannot open a window: {cause}")))?;
    outcomes.take().pop().transpose()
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

/// Starts the threads that watch for signals and time input, and returns their messages to the window.
fn listen() -> (Stamper, Task<Message>) {
    let (sender, messages) = iced::futures::channel::mpsc::unbounded();
    let (poke, mut is_ending) = (sender.clone(), false);
    // If this fails a signal kills the program, which the log survives too. So does a second signal.
    let _ = ctrlc::set_handler(move || {
        if std::mem::replace(&mut is_ending, true) {
            std::process::exit(1);
        }
        let _ = sender.unbounded_send(Message::Terminate);
    });
    (
        Stamper::start(move || _ = poke.unbounded_send(Message::Poke)),
        Task::stream(messages),
    )
}

/// The toolkit panics when a system library is missing. A running session ends itself as the stack unwinds.
fn without_panic<T>(run: impl FnOnce() -> T) -> Result<T> {
    let (tell, told) = mpsc::channel();
    panic::set_hook(Box::new(move |info| {
        let place = info.location().map(ToString::to_string).unwrap_or_default();
        let _ = tell.send(format!(
            "{} (at {place})",
            info.payload_as_str().unwrap_or("no cause was given")
        ));
    }));
    let outcome = panic::catch_unwind(AssertUnwindSafe(run));
    drop(panic::take_hook());
    outcome.map_err(|_| {
        Error::Failure(format!(
            "the window stopped: {}",
            told.try_recv().unwrap_or_default()
        ))
    })
}

#[cfg(target_os = "linux")]
fn check_display() -> Result<()> {
    let named = |variable| std::env::var(variable).ok().filter(|name| !name.is_empty());
    let cause = match (
        named("WAYLAND_DISPLAY").or(named("WAYLAND_SOCKET")),
        named("DISPLAY"),
    ) {
        (Some(_), _) => return Ok(()),
        (None, None) => "neither DISPLAY nor WAYLAND_DISPLAY is set".to_owned(),
        (None, Some(name)) => match x11rb::rust_connection::RustConnection::connect(None) {
            Ok(_) => return Ok(()),
            Err(cause) => format!("DISPLAY is {name}, which does not answer ({cause})"),
        },
    };
    Err(Error::Failure(format!(
        "this command needs a display, and {cause}"
    )))
}

#[cfg(not(target_os = "linux"))]
fn check_display() -> Result<()> {
    Ok(())
}

/// Three disks, as in packaging/hanoi-lab.svg.
fn icon() -> Option<window::Icon> {
    let pixel = |index: i32| {
        let (x, y) = (index % 64, index / 64 - 8);
        let is_disk =
            (0..48).contains(&y) && y % 16 < 14 && (2 * x - 63).abs() < 26 + 18 * (y / 16);
        let [red, green, blue] = super::kit::palette::DISKS[(y / 16).clamp(0, 2) as usize];
        [red, green, blue, if is_disk { 255 } else { 0 }]
    };
    window::icon::from_rgba((0..64 * 64).flat_map(pixel).collect(), 64, 64).ok()
}
