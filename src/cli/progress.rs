//! A progress bar on standard error for long runs.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A run that ends within this delay shows no bar.
const SHOW_DELAY: Duration = Duration::from_millis(500);

/// Dropping it clears the bar.
pub(super) struct Progress {
    end: Duration,
    /// When to show the bar. `None` if it is already shown, or standard error is not a terminal.
    show_time: Option<Instant>,
    bar: Option<ProgressBar>,
}

impl Progress {
    pub fn new(end: Duration) -> Self {
        Self { end, show_time: io::stderr().is_terminal().then(|| Instant::now() + SHOW_DELAY), bar: None }
    }

    pub fn update(&mut self, time: Duration) {
        if self.show_time.take_if(|show_time| Instant::now() > *show_time).is_some() {
            let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} s, {eta} left");
            let bar = ProgressBar::new(self.end.as_secs()).with_position(time.as_secs());
            // Progress made before the bar appeared must not count toward the rate estimate.
            bar.reset_eta();
            self.bar = style.ok().map(|style| bar.with_style(style).with_finish(ProgressFinish::AndClear));
        }
        if let Some(bar) = self.bar.as_ref().filter(|bar| bar.position() != time.as_secs()) {
            bar.set_position(time.as_secs());
        }
    }

    /// Hides the bar while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
