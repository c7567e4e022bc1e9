//! Copies groups of shells into meshes of their own.

use super::shells::Shells;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_filled, try_with_capacity};
use crate::mesh::Mesh;

/// A mesh for each of `count` islands. Vertices and triangles keep their order.
pub(super) fn regroup(
    shells: &Shells<'_>,
    island_of_shell: &[u32],
    count: usize,
) -> Result<Vec<Mesh>> {
    let whole = shells.mesh;
    let mut vertex_runs = vec![Vec::new(); count];
    let mut vertex_counts = vec![0u32; count];
    let mut numbers = try_filled(0, whole.positions.len())?;
    let mut start = 0;
    for same in shells.of_vertex.chunk_by(|a, b| a == b) {
        let (island, run) = (island_of_shell[same[0] as usize] as usize, start..start + same.len());
        numbers[run.clone()]
            .iter_mut()
            .zip(vertex_counts[island]..)
            .for_each(|(to, number)| *to = number);
        vertex_counts[island] += same.len() as u32;
        start = run.end;
        vertex_runs[island].push(run);
    }
    let mut members = vec![Vec::new(); count];
    island_of_shell
        .iter()
        .zip(0u32..)
        .for_each(|(&island, shell)| members[island as usize].push(shell));

    let (width, weld) = (whole.layout.width(), whole.try_weld_ids()?);
    let mut meshes = Vec::with_capacity(count);
    for ((members, vertex_runs), vertex_count) in members.iter().zip(vertex_runs).zip(vertex_counts)
    {
        let mut positions = try_with_capacity(vertex_count as usize)?;
        let mut rows = try_with_capacity(vertex_count as usize * width)?;
        let mut weld_ids = try_with_capacity(vertex_count as usize)?;
        for run in vertex_runs {
            positions.extend_from_slice(&whole.positions[run.clone()]);
            rows.extend_from_slice(&whole.rows[run.start * width..run.end * width]);
            weld_ids.extend(weld[run].iter().map(|&id| numbers[id as usize]));
        }

        let mut runs: Vec<_> = members.iter().flat_map(|&shell| shells.runs(shell)).collect();
        runs.sort_by_key(|run| run.triangles.start);
        let mut triangles = try_with_capacity(runs.iter().map(|run| run.triangles.len()).sum())?;
        let mut runs = runs.into_iter().peekable();
        let mut sections = whole.sections.clone();
        for (section, number) in sections.iter_mut().zip(0..) {
            let first = triangles.len() as u32;
            while let Some(run) = runs.next_if(|run| run.section == number) {
                let own = whole.triangles[run.triangles.clone()].iter();
                triangles
                    .extend(own.map(|triangle| triangle.map(|vertex| numbers[vertex as usize])));
            }
            section.triangles = first..triangles.len() as u32;
        }

        let bounds = members
            .iter()
            .map(|&shell| shells.bounds[shell as usize])
            .fold(Aabb::EMPTY, Aabb::union);
        let section_bounds =
            whole.section_bounds.iter().map(|section| section.intersection(bounds)).collect();
        let cache = whole.cache.for_a_piece();
        cache.weld.get_or_init(|| weld_ids);
        if members.len() == 1 {
            cache.one_shell.get_or_init(|| ());
        }
        let (layout, winding) = (whole.layout.clone(), whole.winding);
        meshes.push(Mesh {
            positions,
            rows,
            layout,
            triangles,
            sections,
            section_bounds,
            unused: Vec::new(),
            bounds,
            winding,
            cache,
        });
    }
    Ok(meshes)
}
