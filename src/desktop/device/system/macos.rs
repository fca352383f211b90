//! Support for macOS.

use objc2::{MainThreadMarker, sel};
use objc2_app_kit::NSApplication;

use super::{ListedMonitor, Listener, System, SystemResult, monitor};
use crate::engine::session::event::DisplayServer;

/// The window system of macOS, which needs no connection.
pub struct MacOs;

impl MacOs {
    pub fn open() -> MacOs {
        make_quit_close_the_window();
        MacOs
    }
}

impl System for MacOs {
    fn name(&self) -> DisplayServer {
        DisplayServer::Macos
    }

    fn listener(&self) -> SystemResult<Listener> {
        Err("only the window times input here".into())
    }

    fn monitors(&self) -> SystemResult<Vec<ListedMonitor>> {
        monitor::list()
    }
}

/// Makes the Quit menu item, and so Cmd+Q, close the window, which lets the program ask first. By
/// default Quit ends the process at once.
#[expect(unsafe_code, reason = "AppKit cannot check a menu item's action")]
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
