//! Keeps track of where cloth has passed through itself, lets it slide there, and draws it out.

use super::exemptions::Exemptions;
use super::filter::Found;
use super::pairs::Kind;
use super::tangles::{Crossing, untangle};
use crate::Result;
use crate::cloth::collision::budget::{Budget, cost};
use crate::cloth::collision::faces::Faces;
use crate::cloth::points::Point;
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer};
use glam::Vec3;

/// Seconds after which a tangle in calm cloth that does not shrink is left in peace.
const PATIENCE: f32 = 0.8;
/// The cushion leaves a particle alone for so many of its searches after it was seen at a crossing.
const MEMORY: u32 = 8;
/// What drawing out one crossing costs, and the work on that for each particle and substep.
const COST: u32 = 3 * cost::TRIANGLES;
const RATE: u32 = 10;

#[derive(Clone, Default)]
pub(super) struct Untangler {
    exemptions: Exemptions,
    /// The particles at triangles that crossed in the latest search.
    is_tangled: Vec<bool>,
    /// See [`MEMORY`].
    tangled_for: Vec<u32>,
    pulls: Vec<Vec3>,
    /// The fewest crossings since the cloth was last lively, and the seconds since that fell.
    fewest: u32,
    stalled: f32,
}

impl Untangler {
    pub(super) fn new(count: usize, exemptions: Exemptions) -> Self {
        let (is_tangled, tangled_for) = (vec![false; count], vec![0; count]);
        Self {
            exemptions,
            is_tangled,
            tangled_for,
            pulls: vec![Vec3::ZERO; count],
            ..Self::default()
        }
    }

    pub(super) fn is_busy(&self, found: &Found) -> bool {
        !found.crossings.is_empty() && self.stalled < PATIENCE
    }

    /// Takes a search's crossings, and strikes out the pairs that would hold a tangle in place.
    pub(super) fn review(&mut self, faces: &Faces, found: &mut Found, is_lively: bool) {
        if !(found.crossings.is_empty() && self.exemptions.is_empty()) {
            self.is_tangled.fill(false);
            for &particle in found.crossings.as_flattened().as_flattened() {
                self.is_tangled[particle as usize] = true;
                self.tangled_for[particle as usize] = MEMORY;
            }
            found.crossings.retain(|[first, second]| !self.exemptions.covers(faces, first, second));
            let is_tangled =
                |feature: &[u32]| feature.iter().any(|&at| self.is_tangled[at as usize]);
            for kind in Kind::BOTH {
                for pairs in &mut found.pairs[kind as usize] {
                    for lane in 0..pairs.count as usize {
                        let particles = pairs.get(lane);
                        let (first, second) = particles.split_at(kind.split());
                        if (is_tangled(first) && is_tangled(second))
                            || self.exemptions.covers(faces, first, second)
                        {
                            pairs.vacate(lane);
                        }
                    }
                }
            }
        }
        let crossings = found.crossings.len() as u32;
        if is_lively || crossings < self.fewest {
            (self.fewest, self.stalled) = (crossings, 0.0);
        }
    }

    /// Whether the cushion lets two particles through each other.
    pub(super) fn exempts(&self, faces: &Faces, [a, b]: [u32; 2]) -> bool {
        (self.tangled_for[a as usize] > 0 && self.tangled_for[b as usize] > 0)
            || (!self.exemptions.is_empty() && self.exemptions.covers(faces, &[a], &[b]))
    }

    /// The cushion has searched.
    pub(super) fn age(&mut self) {
        self.tangled_for.iter_mut().for_each(|it| *it = it.saturating_sub(1));
    }

    /// Draws the crossings out by up to `stride`. If they are many, each `turn` takes some.
    pub(super) fn pull(
        &mut self,
        crossings: &[Crossing],
        (turn, seconds, stride): (u32, f32, f32),
        points: (&mut [Point], &mut [Point]),
        budget: &mut Budget,
    ) {
        let mut parts = crossings
            .chunks((Budget::for_substep(RATE, points.0.len()) / u64::from(COST)) as usize);
        let part = parts.nth(turn as usize % parts.len().max(1)).unwrap_or_default();
        if budget.take(COST * part.len() as u32) {
            self.stalled += seconds;
            untangle(part, points, &mut self.pulls, stride);
        }
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value((self.fewest, self.stalled));
        writer.slice(&self.tangled_for);
    }

    pub(super) fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        (self.fewest, self.stalled) = reader.value()?;
        reader.overwrite(&mut self.tangled_for, |_| true)
    }

    pub(super) fn bytes(&self) -> usize {
        self.exemptions.bytes()
            + heap_bytes(&self.is_tangled)
            + heap_bytes(&self.tangled_for)
            + heap_bytes(&self.pulls)
    }
}
