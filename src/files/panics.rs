//! Turns a library's panic into an error, for libraries that panic on a damaged file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static IS_EXPECTED: Cell<bool> = Cell::default();
}

/// Installs a panic hook that prints nothing for a panic that [`caught`] is going to catch.
pub fn hide_expected() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !is_expected() {
            print(info);
        }
    }));
}

/// Whether a panic on this thread would be caught by [`caught`].
pub fn is_expected() -> bool {
    IS_EXPECTED.get()
}

/// Runs `work` and returns its result, or the message of its panic if it panics.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    let was_expected = IS_EXPECTED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_EXPECTED.set(was_expected);
    outcome.map_err(|payload| match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast_ref::<&str>().map_or("", |own| own).into(),
    })
}
