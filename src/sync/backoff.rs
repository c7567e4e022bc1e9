//! Waits for a thread that sends no signal when it is done.

use std::time::Duration;

/// Most queries are over within these.
const YIELDS: u32 = 32;
/// Sleeps grow to so many microseconds, which is the most that a wait overshoots by.
const LONGEST_SLEEP: u32 = 250;

#[derive(Default)]
pub(crate) struct Backoff(u32);

impl Backoff {
    #[cold]
    pub(crate) fn pause(&mut self) {
        self.0 = self.0.saturating_add(1);
        match self.0.saturating_sub(YIELDS).saturating_mul(10) {
            0 => std::thread::yield_now(),
            time => std::thread::sleep(Duration::from_micros(time.min(LONGEST_SLEEP).into())),
        }
    }
}
