//! Counts collision's work, so that a step is bounded and its bits do not depend on the clock.
//!
//! A unit is about an eighth of what one particle costs in a substep without collision.

use crate::record::record;

/// What the kinds of work cost. Most are done eight at a time.
pub(super) mod cost {
    /// Eight boxes against one.
    pub(crate) const BOXES: u32 = 1;
    /// A node of a tree.
    pub(crate) const NODE: u32 = 3;
    /// A point against eight triangles, or eight pairs of cloth's features.
    pub(crate) const TRIANGLES: u32 = 8;
    /// Eight points against a solid.
    pub(crate) const SOLID: u32 = 4;
    /// Solving or making one contact by itself.
    pub(crate) const CONTACT: u32 = 4;
    /// Setting up a search, and keeping its answer.
    pub(crate) const QUERY: u32 = 12;
}

/// A smaller cloth has the budget of this many particles, since a collider is no simpler for it.
const LEAST_PARTICLES: u64 = 256;
/// A shorter step has the budget of this many substeps, since it starts by searching all the same.
const LEAST_SUBSTEPS: u64 = 7;
/// The share of a step's budget that its first substep may use. The rest comes evenly.
const FIRST_SHARE: f64 = 0.5;

/// What collision did in one step, in units of some nanoseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Work {
    /// Never more than `budget`.
    pub done: u64,
    /// It follows from the numbers of particles and substeps.
    pub budget: u64,
    /// Whether contacts were given up to stay within that.
    pub is_over_budget: bool,
}
record!(Work: done, budget, is_over_budget);

/// The work that one stage may do in one step.
#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    total: u64,
    /// Up to the current substep.
    allowed: u64,
    spent: u64,
    has_refused: bool,
}

impl Budget {
    pub(super) const UNLIMITED: Self =
        Self { total: u64::MAX, allowed: u64::MAX, spent: 0, has_refused: false };

    /// `rate` is in units for each particle and substep.
    pub(super) fn new(rate: u32, particles: usize, substeps: u32) -> Self {
        let total = Self::for_substep(rate, particles) * u64::from(substeps).max(LEAST_SUBSTEPS);
        Self { total, allowed: total, ..Self::default() }
    }

    pub(super) fn for_substep(rate: u32, particles: usize) -> u64 {
        u64::from(rate) * (particles as u64).max(LEAST_PARTICLES)
    }

    /// Holds back what the later substeps need.
    pub(super) fn begin_substep(&mut self, substep: u32, substeps: u32) {
        let later = f64::from(substeps - 1 - substep) / f64::from(substeps);
        self.allowed = self.total - (self.total as f64 * (1.0 - FIRST_SHARE) * later) as u64;
    }

    /// Whether the work may be done. If so it is counted.
    #[inline(always)]
    #[must_use]
    pub(super) fn take(&mut self, units: u32) -> bool {
        let fits = u64::from(units) <= self.left();
        self.spent += if fits { units.into() } else { 0 };
        self.has_refused |= !fits;
        fits
    }

    #[inline(always)]
    pub(super) fn left(&self) -> u64 {
        self.allowed - self.spent
    }

    /// Whether enough is left for work that could wait.
    pub(super) fn has_plenty(&self) -> bool {
        self.left() > self.total / 4
    }

    pub(super) fn spent(&self) -> u64 {
        self.spent
    }

    /// Notes that contacts were given up for want of room.
    pub(super) fn give_up(&mut self) {
        self.has_refused = true;
    }

    pub(super) fn add_to(&self, work: &mut Work) {
        work.done += self.spent;
        work.budget += self.total;
        work.is_over_budget |= self.has_refused;
    }
}
