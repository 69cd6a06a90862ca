//! Standard output and standard error. `println!` panics on a closed pipe, so no command uses it.

use std::fmt::Display;
use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};

/// Whether to color standard output. Honors `NO_COLOR` and `CLICOLOR_FORCE`.
pub(super) fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Whether to color standard error.
pub(super) fn stderr_has_color() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Writes `text` to standard output. A closed pipe, as with `| head`, is ignored so that the exit status stays the
/// same.
pub(super) fn print(text: impl Display) -> io::Result<()> {
    let choice = if stdout_has_color() { ColorChoice::Always } else { ColorChoice::AlwaysAnsi };
    let mut stream = AutoStream::new(io::stdout().lock(), choice);
    match stream.write_all(text.to_string().as_bytes()).and_then(|()| stream.flush()) {
        Err(error) if is_broken_pipe(&error) => Ok(()),
        result => result,
    }
}

/// Writes a line to standard error. A write error is ignored, since it cannot be reported.
pub(super) fn print_note(text: impl Display) {
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub(super) fn print_error(text: impl Display) {
    let label = if stderr_has_color() { "\x1b[1;91merror\x1b[0m" } else { "error" };
    print_note(format_args!("{label}: {text}"));
}

pub(super) fn is_broken_pipe(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

/// Formats `number` with `noun` in the singular or plural: "1 file", "2 files".
pub(super) fn format_count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
