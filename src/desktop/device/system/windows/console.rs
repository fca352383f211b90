//! Closes the console window that Windows opens when the program is started by a double click,
//! because closing that window by hand would kill the session. The program has to be a console
//! program, since a terminal waits for no other kind.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use windows_sys::Win32::System::Console::{
    FreeConsole, GetConsoleMode, GetConsoleProcessList, GetStdHandle, STD_ERROR_HANDLE,
    STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, SetStdHandle,
};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Closes the console if it was opened for this program alone. The console of a terminal stays
/// open.
pub fn close_own() {
    if process_count() != 1 {
        return;
    }
    // A closed handle's number could be given to a data file, and messages would then go there.
    for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        let mut mode = 0;
        // SAFETY: any handle may be asked for its mode, and Rust takes a null one for no stream.
        unsafe {
            let is_console = GetConsoleMode(GetStdHandle(stream), &raw mut mode) != 0;
            if is_console {
                SetStdHandle(stream, std::ptr::null_mut());
            }
        }
    }
    // SAFETY: no handle to the console is left in use.
    unsafe { FreeConsole() };
    IS_CLOSED.store(true, Relaxed);
}

/// Returns true if the console has been closed, so that messages to standard error go nowhere.
pub fn was_closed() -> bool {
    // SAFETY: it only reads a value of this process.
    let has_no_stream = unsafe { GetStdHandle(STD_ERROR_HANDLE) }.is_null();
    has_no_stream && IS_CLOSED.load(Relaxed)
}

/// Returns how many processes share the console, or 0 if there is no console.
fn process_count() -> u32 {
    let mut first = 0;
    // SAFETY: there is room for the one ID that is asked for.
    unsafe { GetConsoleProcessList(&raw mut first, 1) }
}
