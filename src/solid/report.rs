//! Tells a host what was decided.

use crate::Result;
use crate::memory::{try_collect, try_filled};
use crate::mesh::groups::{Layer, Surface};
use crate::mesh::{Mesh, Role, is_collapsed};
use crate::spatial::DisjointSets;

/// What Kerf takes a mesh's shells for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solidity {
    /// Shells that bound a solid, or a cavity in one.
    pub solid_shells: u32,
    /// Shells that bound nothing.
    pub sheet_shells: u32,
    /// Triangles that bound a solid, the turned ones included.
    pub solid_triangles: u32,
    /// Those of them that face into it.
    pub turned_triangles: u32,
    /// Triangles of sheets.
    pub sheet_triangles: u32,
    /// Triangles that lie on others, and do not count.
    pub doubled_triangles: u32,
    /// Triangles that Kerf made to close holes and cracks. They are not among the mesh's.
    pub lid_triangles: u32,
}

impl Mesh {
    /// Decides what is solid, unless that is done, and counts the result. Call it on a worker to
    /// spare the first cut that work.
    pub fn solidity(&self) -> Result<Solidity> {
        let (surface, mut report) = (self.solid()?, Solidity::default());
        for (group, triangles) in surface.iter() {
            *match group.role {
                Role::Solid => &mut report.solid_triangles,
                Role::Turned => &mut report.turned_triangles,
                Role::Sheet => &mut report.sheet_triangles,
                Role::Doubled => &mut report.doubled_triangles,
                Role::Lid => &mut report.lid_triangles,
            } += triangles.len() as u32;
        }
        report.solid_triangles += report.turned_triangles;
        [report.solid_shells, report.sheet_shells] = self.count_shells(&surface)?;
        Ok(report)
    }

    /// Each triangle's role. None is [`Role::Lid`].
    pub fn roles(&self) -> Result<Vec<Role>> {
        let (surface, count) = (self.solid()?, self.triangles.len());
        match self.cache.decision.get().filter(|decision| !decision.roles.is_empty()) {
            Some(decision) => try_collect(count, decision.roles.iter().copied()),
            None => {
                let runs = surface.iter().map(|(group, triangles)| (group.role, triangles.len()));
                let roles = runs.flat_map(|(role, count)| std::iter::repeat_n(role, count));
                try_collect(count, roles.take(count))
            }
        }
    }

    /// The triangles that close the solids' holes and cracks, facing out.
    pub fn lids(&self) -> Result<&[[u32; 3]]> {
        Ok(&self.solid()?.triangles[self.triangles.len()..])
    }

    /// The solid ones and the sheets.
    fn count_shells(&self, surface: &Surface<'_>) -> Result<[u32; 2]> {
        let weld = self.try_weld_ids()?;
        let mut runs: Vec<_> = surface.iter().filter(|it| it.0.layer != Layer::DOUBLED).collect();
        runs.sort_by_cached_key(|(group, _)| group.layer);
        let (mut sets, mut counts) = (DisjointSets::new(weld.len()), [0; 2]);
        let mut counted_in = try_filled(Layer::DOUBLED, weld.len())?;
        for runs in runs.chunk_by(|a, b| a.0.layer == b.0.layer) {
            let (layer, triangles) = (runs[0].0.layer, runs.iter().flat_map(|run| run.1));
            let welded = triangles.map(|triangle| triangle.map(|vertex| weld[vertex as usize]));
            let proper = welded.filter(|&corners| !is_collapsed(corners));
            proper.clone().flatten().for_each(|vertex| sets.isolate(vertex));
            for [a, b, c] in proper.clone() {
                sets.join(a, b);
                sets.join(a, c);
            }
            for [corner, ..] in proper {
                let counted = &mut counted_in[sets.root(corner) as usize];
                counts[usize::from(layer >= Layer::FLATTENED)] += u32::from(*counted != layer);
                *counted = layer;
            }
        }
        Ok(counts)
    }
}
