//! Prints results to standard output, and errors, warnings and notes to standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use super::{Error, remedies};

pub fn print(line: impl Display) -> Result<(), Error> {
    print_lines([line])
}

pub fn print_lines(lines: impl IntoIterator<Item: Display>) -> Result<(), Error> {
    let text: String = lines.into_iter().map(|line| format!("{line}\n")).collect();
    print_bytes(text.as_bytes())
}

pub fn print_bytes(bytes: &[u8]) -> Result<(), Error> {
    let mut out = io::stdout();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        Ok(()) => Ok(()),
        // A program such as `head` closes the pipe once it has read enough, which is no failure.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => Ok(()),
        Err(cause) => Err(Error::Print(cause)),
    }
}

pub fn tell(message: impl Display) {
    #[expect(
        clippy::let_underscore_must_use,
        reason = "the terminal may have been closed, and `eprintln` would then panic"
    )]
    let _ = writeln!(io::stderr(), "{message}");
}

pub fn tell_error(error: &Error) {
    let message = remedies::error(error);
    #[cfg(windows)]
    if crate::desktop::device::system::console::was_closed() {
        rfd::MessageDialog::new()
            .set_title("Hanoi Lab")
            .set_level(rfd::MessageLevel::Error)
            .set_description(crate::base::english::sentence(&message))
            .show();
    }
    tell(format_args!("error: {message}"));
}

pub fn tell_notes(notes: impl IntoIterator<Item: Display>) {
    for note in notes {
        tell(format_args!("note: {note}"));
    }
}

pub fn tell_warnings(warnings: impl IntoIterator<Item: Display>) {
    for warning in warnings {
        tell(format_args!("warning: {warning}"));
    }
}
