//! The two functions that the script calls. The module imports nothing, so it can reach nothing but
//! what the script passes it.

#![expect(
    unsafe_code,
    reason = "Rust counts a fixed name for an export as unsafe"
)]

use std::cell::RefCell;

use super::Page;

thread_local! {
    static PAGE: RefCell<Option<Page>> = RefCell::default();
    /// The text that is being passed in or out.
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Returns the address of room for so many bytes of news.
#[unsafe(no_mangle)]
extern "C" fn lend(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Takes the news in the buffer. Returns the address of the commands, which end in a zero byte.
#[unsafe(no_mangle)]
extern "C" fn answer() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        let news = String::from_utf8_lossy(buffer);
        let commands = PAGE.with_borrow_mut(|page| Page::answer(page, &news));
        *buffer = commands.expect("the script writes valid news").into_bytes();
        buffer.push(0);
        buffer.as_ptr()
    })
}
