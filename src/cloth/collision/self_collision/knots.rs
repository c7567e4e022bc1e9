//! Decides when to undo a knot: a tangle that shortening its crossings does not clear.
//!
//! The modelled shape has none. So cloth that hangs near that shape is eased towards it, through
//! itself, until nothing crosses.

use crate::record::record;

/// The fewest crossings that are worth it.
const LEAST_CROSSINGS: usize = 8;
/// Seconds for which they must last in cloth that is not lively, and the most that undoing takes.
const WAIT: f32 = 0.2;
const DURATION: f32 = 0.8;
/// A collider may hold the knot in place. Only lively motion earns a further try, up to so many.
const MAX_TRIES: u32 = 3;

#[derive(Clone, Copy, Default)]
pub(super) struct Knots {
    /// Seconds since the knot was found. From [`WAIT`] on it is being undone.
    age: f32,
    tries: u32,
}
record!(Knots: age, tries);

impl Knots {
    pub(super) fn is_undoing(&self) -> bool {
        (WAIT..WAIT + DURATION).contains(&self.age)
    }

    /// A substep of so many seconds has passed.
    pub(super) fn pass(&mut self, seconds: f32, crossings: usize, is_lively: bool) {
        if crossings < if self.is_undoing() { 1 } else { LEAST_CROSSINGS } {
            *self = Self::default();
        } else if is_lively && !self.is_undoing() && self.tries < MAX_TRIES {
            self.tries = self.tries.saturating_add(u32::from(self.age >= WAIT));
            self.age = if self.tries < MAX_TRIES { 0.0 } else { self.age };
        } else {
            self.age += seconds;
        }
    }

    pub(super) fn give_up(&mut self) {
        self.age = WAIT + DURATION;
    }
}
