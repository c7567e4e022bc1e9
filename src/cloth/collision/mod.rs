//! Keeps cloth outside colliders and itself.

#![allow(unused_variables, reason = "there is no collider yet")]

use super::frame::Frame;
use super::points::Point;
use crate::Result;

/// A cloth's colliders and contacts.
#[derive(Clone, Default)]
pub(crate) struct Collision {}

impl Collision {
    /// Looks at the colliders before a step changes anything, also while the cloth sleeps. Says
    /// whether one of them disturbs the cloth.
    pub(crate) fn prepare(&mut self, frame: &Frame, current: &[Point]) -> Result<bool> {
        Ok(false)
    }

    /// Runs before the first substep, unless the cloth sleeps.
    pub(crate) fn begin_frame(&mut self, frame: &Frame, current: &[Point], previous: &[Point]) {}

    /// Runs last in each substep. `previous` is where the substep started.
    pub(crate) fn solve(
        &mut self,
        frame: &Frame,
        substep: u32,
        current: &mut [Point],
        previous: &mut [Point],
    ) {
    }

    /// The cloth jumped: nothing is swept from where it was.
    pub(crate) fn forget_motion(&mut self) {}

    /// Takes on the colliders of a cloth that is merged into this one, or that this one left.
    pub(crate) fn adopt(&mut self, other: &Self) {}

    /// Writes what later steps depend on.
    pub(crate) fn save(&self, write: &mut dyn FnMut(&[u32])) {}

    /// Takes back all that `save` wrote, or changes nothing.
    pub(crate) fn restore(&mut self, words: &[u32]) -> Result<()> {
        Ok(())
    }

    pub(crate) fn bytes(&self) -> usize {
        0
    }
}
