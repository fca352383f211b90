//! Support for macOS.

#![expect(unsafe_code, reason = "AppKit cannot check its callers")]

use std::ptr::NonNull;
use std::time::Instant;

use block2::RcBlock;
use objc2::{MainThreadMarker, sel};
use objc2_app_kit::{NSApplication, NSEvent, NSEventMask, NSEventType};
use objc2_foundation::NSProcessInfo;

use super::{ListedMonitor, Listener, System, SystemResult, monitor, uptime};
use crate::desktop::device::{InputKind, Stamper};
use crate::engine::session::event::DisplayServer;

/// The window system of macOS, which needs no connection.
pub struct MacOs;

impl MacOs {
    pub fn open(stamper: &Stamper) -> MacOs {
        make_quit_close_the_window();
        queue_times_of_events(stamper.clone());
        MacOs
    }
}

impl System for MacOs {
    fn name(&self) -> DisplayServer {
        DisplayServer::Macos
    }

    fn listener(&self) -> SystemResult<Listener> {
        Err("only the window's thread can see input here".into())
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        monitor::list()
    }
}

/// Queues each event's own time just before the window gets that event, until the program ends.
fn queue_times_of_events(stamper: Stamper) {
    let handler = RcBlock::new(move |pointer: NonNull<NSEvent>| {
        // SAFETY: AppKit keeps the event alive during this call.
        let event = unsafe { pointer.as_ref() };
        let now = NSProcessInfo::processInfo().systemUptime();
        let moment = uptime::moment(event.timestamp(), now, Instant::now());
        if let Some(kind) = kind_of(event) {
            stamper.push(kind, moment);
        } else if matches!(
            event.r#type(),
            NSEventType::MouseMoved | NSEventType::LeftMouseDragged
        ) {
            stamper.push_movement(moment.instant);
        }
        pointer.as_ptr()
    });
    // SAFETY: the handler returns the event that it was given.
    let monitor = unsafe {
        NSEvent::addLocalMonitorForEventsMatchingMask_handler(NSEventMask::Any, &handler)
    };
    std::mem::forget(monitor);
}

fn kind_of(event: &NSEvent) -> Option<InputKind> {
    Some(match event.r#type() {
        NSEventType::LeftMouseDown | NSEventType::RightMouseDown | NSEventType::OtherMouseDown => {
            InputKind::Press
        }
        NSEventType::LeftMouseUp | NSEventType::RightMouseUp | NSEventType::OtherMouseUp => {
            InputKind::Release
        }
        NSEventType::KeyDown if !event.isARepeat() => InputKind::Key,
        _ => return None,
    })
}

/// Makes the Quit menu item, and so Cmd+Q, close the window, which lets the program ask first. By
/// default Quit ends the process at once.
fn make_quit_close_the_window() {
    let application = MainThreadMarker::new().map(NSApplication::sharedApplication);
    let Some(menu_bar) = application.and_then(|application| application.mainMenu()) else {
        return;
    };
    let titles = menu_bar.itemArray().to_vec();
    let menus = titles.iter().filter_map(|title| title.submenu());
    for item in menus.flat_map(|menu| menu.itemArray().to_vec()) {
        if item.action() == Some(sel!(terminate:)) {
            // SAFETY: the item has no target, so this goes to the front window. Every window has
            // this method, and it takes the same argument as the one that it replaces.
            unsafe { item.setAction(Some(sel!(performClose:))) };
        }
    }
}
