//! Runs a study in a browser: the page that a participant plays in, and the server behind it.

// The program serves the page as WebAssembly, and runs it natively only in tests. It is compiled
// with the program all the same, so that an edit which breaks it fails at once.
#[cfg_attr(
    not(any(target_family = "wasm", test)),
    expect(dead_code, reason = "only the browser build calls the page")
)]
mod page;
mod protocol;
#[cfg(not(target_family = "wasm"))]
pub mod server;
#[cfg(test)]
mod tests;
