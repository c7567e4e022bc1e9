//! A process-wide board on which readers announce the address they are using.
//!
//! A reader count inside an object would bounce its cache line between threads on every query.
//! Here each thread writes to a line of its own, and the rare writer scans them all. The idea
//! is that of hazard pointers (Michael, 2004) and BRAVO (Dice and Kogan, 2019).

use super::backoff::Backoff;
use parking_lot::Mutex;
use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Relaxed, Release, SeqCst};

const LINES: usize = 64;
const CELLS_PER_LINE: usize = 8;

// Two cache lines wide, because CPUs fetch them in pairs.
#[repr(align(128))]
struct Line([AtomicUsize; CELLS_PER_LINE]);

static BOARD: [Line; LINES] =
    [const { Line([const { AtomicUsize::new(0) }; CELLS_PER_LINE]) }; LINES];
static THREADS_SEEN: AtomicUsize = AtomicUsize::new(0);
/// Readers that found their line full.
static OVERFLOW: Mutex<Vec<usize>> = Mutex::new(Vec::new());
static OVERFLOW_LEN: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static OWN_LINE: Cell<usize> = const { Cell::new(LINES) };
}

/// An announcement, withdrawn on drop. Never hold one while the host's code runs.
pub(crate) enum Reader {
    Cell(&'static AtomicUsize),
    Overflow(usize),
}

/// Announces a use of `address`. Check afterwards, with `SeqCst`, that it may still be used.
#[inline]
pub(crate) fn announce(address: usize) -> Reader {
    let mut line = OWN_LINE.get();
    if line >= LINES {
        line = THREADS_SEEN.fetch_add(1, SeqCst) % LINES;
        OWN_LINE.set(line);
    }
    for cell in &BOARD[line].0 {
        if cell.load(Relaxed) == 0 && cell.compare_exchange(0, address, SeqCst, Relaxed).is_ok() {
            return Reader::Cell(cell);
        }
    }
    announce_in_overflow(address)
}

#[cold]
fn announce_in_overflow(address: usize) -> Reader {
    OVERFLOW.lock().push(address);
    OVERFLOW_LEN.fetch_add(1, SeqCst);
    Reader::Overflow(address)
}

#[cold]
fn withdraw_from_overflow(address: usize) {
    let mut overflow = OVERFLOW.lock();
    if let Some(at) = overflow.iter().position(|&other| other == address) {
        overflow.swap_remove(at);
    }
    OVERFLOW_LEN.fetch_sub(1, SeqCst);
}

impl Drop for Reader {
    #[inline]
    fn drop(&mut self) {
        match *self {
            Self::Cell(cell) => cell.store(0, Release),
            Self::Overflow(address) => withdraw_from_overflow(address),
        }
    }
}

/// Returns once nobody announces `address`. Turn new readers away first, with `SeqCst`.
pub(crate) fn wait_until_unused(address: usize) {
    let (lines, mut backoff) = (THREADS_SEEN.load(SeqCst).min(LINES), Backoff::default());
    for cell in BOARD[..lines].iter().flat_map(|line| &line.0) {
        while cell.load(SeqCst) == address {
            backoff.pause();
        }
    }
    while OVERFLOW_LEN.load(SeqCst) != 0 && OVERFLOW.lock().contains(&address) {
        backoff.pause();
    }
}
