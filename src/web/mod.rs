//! Runs a study in a browser: the page that a participant plays in, the server behind it, and the
//! packages that need no server of ours.

// The program serves the page as WebAssembly, and runs it natively only in tests. It is compiled
// with the program all the same, so that an edit which breaks it fails at once.
#[cfg(not(target_family = "wasm"))]
pub mod package;
#[cfg_attr(
    not(any(target_family = "wasm", test)),
    expect(dead_code, reason = "only the browser build calls the page")
)]
mod page;
mod protocol;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(not(target_family = "wasm"))]
mod shell;
#[cfg(test)]
mod tests;
