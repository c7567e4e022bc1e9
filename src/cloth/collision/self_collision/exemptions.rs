//! The places where cloth may pass through itself: across a stitch, and where its rest shape does.

use crate::cloth::collision::faces::Faces;
use crate::memory::heap_bytes;
use crate::spatial::DisjointSets;

/// How many edges apart two particles may lie and still belong to one such place.
const NEIGHBOURHOOD: f32 = 2.5;

#[derive(Clone, Default)]
pub(super) struct Exemptions {
    /// For each particle at such a place, the lowest one that it is sewn to, or itself. Empty if
    /// there is no such place.
    sites: Vec<Option<u32>>,
}

impl Exemptions {
    /// `crossed` are the particles of the triangles that cross in the rest shape.
    pub(super) fn new(
        faces: &Faces,
        stitches: impl Iterator<Item = [u32; 2]> + Clone,
        crossed: &[u32],
    ) -> Self {
        let (mut sewn, mut sites) = (DisjointSets::new(faces.rest.len()), Vec::new());
        stitches.clone().for_each(|[a, b]| sewn.join(a, b));
        for particle in stitches.flatten().chain(crossed.iter().copied()) {
            sites.resize(faces.rest.len(), None);
            sites[particle as usize] = Some(sewn.root(particle));
        }
        Self { sites }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.sites.is_empty()
    }

    /// Whether two features, given by their particles, ignore each other.
    #[inline]
    pub(super) fn covers(&self, faces: &Faces, first: &[u32], second: &[u32]) -> bool {
        let site = |&particle: &u32| Some((particle, (*self.sites.get(particle as usize)?)?));
        let rest = |particle: u32| faces.rest[particle as usize].position;
        let is_near = |a: u32, b: u32| rest(a).distance(rest(b)) <= NEIGHBOURHOOD * faces.spacing;
        first
            .iter()
            .filter_map(site)
            .any(|a| second.iter().filter_map(site).any(|b| is_near(a.0, b.0) || is_near(a.1, b.1)))
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.sites)
    }
}
