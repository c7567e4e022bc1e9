//! Checks, in debug builds, what the kernels' unchecked reads rely on.

use super::Mesh;
use super::groups::{Role, ranges};

impl Mesh {
    pub(super) fn validate(&self) {
        debug_assert_eq!(self.rows.len(), self.positions.len() * self.layout.width());
        debug_assert!(self.has_corners(&self.triangles), "an index is out of range");
        debug_assert!(self.positions.iter().all(|at| at.is_finite()), "a position is not finite");
        debug_assert_eq!(
            self.sections.iter().try_fold(0, |end, section| {
                (section.triangles.start == end).then_some(section.triangles.end)
            }),
            Some(self.triangles.len() as u32),
            "the sections do not cover the triangles"
        );
    }

    pub(crate) fn validate_groups(&self) {
        let Some(decision) = self.cache.decision.get().filter(|_| cfg!(debug_assertions)) else {
            return;
        };
        let surface = self.surface_of(decision);
        assert!(self.has_corners(surface.triangles), "a lid's index is out of range");
        assert!(surface.runs.is_sorted_by(|a, b| a.group < b.group && a.end < b.end));
        assert_eq!(surface.runs.last().map_or(0, |run| run.end as usize), surface.triangles.len());
        for (group, range) in ranges(&surface.runs).filter(|it| it.0.role != Role::Lid) {
            let section = self.sections[group.section as usize].range();
            assert!(section.start <= range.start && range.end <= section.end);
        }
    }

    fn has_corners(&self, triangles: &[[u32; 3]]) -> bool {
        let highest = triangles.as_flattened().iter().copied().max();
        highest.is_none_or(|highest| (highest as usize) < self.positions.len())
    }
}
