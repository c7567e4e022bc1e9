//! A progress bar on standard error, for long work on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::cell::{Cell, OnceCell};
use std::time::{Duration, Instant};

/// Work that ends sooner shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// Clears its bar when it is dropped.
pub struct Progress {
    label: &'static str,
    steps: u64,
    done: Cell<u64>,
    started: Instant,
    bar: OnceCell<ProgressBar>,
}

impl Progress {
    pub fn new(label: &'static str, steps: usize) -> Self {
        let (steps, started) = (steps as u64, Instant::now());
        Self { label, steps, done: Cell::new(0), started, bar: OnceCell::new() }
    }

    /// Says that more steps are done.
    pub fn advance(&self, steps: usize) {
        self.done.set(self.done.get() + steps as u64);
        if self.started.elapsed() >= PATIENCE {
            self.bar.get_or_init(|| self.new_bar()).set_position(self.done.get());
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{msg} [{bar:30}] {percent}%, {eta} left");
        ProgressBar::new(self.steps)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_message(self.label)
            .with_elapsed(self.started.elapsed())
            .with_finish(ProgressFinish::AndClear)
    }
}
