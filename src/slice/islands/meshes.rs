//! Makes a mesh of each island, by giving it its attributes, weld ids and sections.

use super::submeshes::{Submesh, Submeshes};
use crate::Result;
use crate::memory::try_with_capacity;
use crate::mesh::Mesh;
use crate::mesh::groups::Grouped;
use crate::slice::classify::NUMBER_MASK;
use crate::slice::deal::copy_listed;
use std::mem::take;
use std::sync::Arc;

impl Submeshes<'_> {
    /// In [`Self::order`]. `is_one_shell` tells which are connected, and not several that were
    /// given one label.
    pub(super) fn into_meshes(
        mut self,
        is_one_shell: impl Fn(usize) -> bool,
    ) -> Result<Vec<Arc<Mesh>>> {
        let (view, source) = (self.view, self.view.source);
        let (width, mut meshes) = (source.layout.width(), try_with_capacity(self.all.len())?);
        for number in take(&mut self.order) {
            let island = &self.all[number];
            let mut rows = try_with_capacity(island.positions.len() * width)?;
            copy_listed(&source.rows, width, &self.members[island.kept.clone()], &mut rows);
            copy_listed(view.added_rows, width, &self.members[island.added.clone()], &mut rows);
            let weld = self.weld_ids(island)?;
            let Submesh { positions, triangles, runs, bounds, .. } = &mut self.all[number];
            let grouped = Grouped { triangles: take(triangles), runs: take(runs) };
            let mut mesh = view.pieces.piece(take(positions), rows, grouped, *bounds)?;
            mesh.cache.weld = weld.into();
            if is_one_shell(number) {
                mesh.cache.one_shell = ().into();
            }
            if mesh.sections.iter().filter(|it| !it.is_cap && !it.triangles.is_empty()).count() > 1
            {
                let within = view.section_bounds.iter().map(|it| it.intersection(*bounds));
                mesh.section_bounds = within.collect();
            }
            meshes.push(Arc::new(mesh));
        }
        Ok(meshes)
    }

    fn weld_ids(&self, island: &Submesh) -> Result<Vec<u32>> {
        let (view, numbers) = (self.view, &self.numbers[..]);
        let (weld, codes) = (view.source.try_weld_ids()?, &view.codes[..]);
        let mut ids = try_with_capacity(island.positions.len())?;
        match self.members[island.kept.clone()] {
            [first, .., last] if (last - first) as usize + 1 == island.kept.len() => {
                ids.extend(weld[first as usize..=last as usize].iter().map(|id| id - first));
            }
            ref kept => ids.extend(kept.iter().map(|&vertex| {
                numbers[(codes[weld[vertex as usize] as usize] & NUMBER_MASK) as usize]
            })),
        }
        let added = self.members[island.added.clone()].iter();
        ids.extend(added.map(|&vertex| numbers[view.added_weld_ids[vertex as usize] as usize]));
        Ok(ids)
    }
}
