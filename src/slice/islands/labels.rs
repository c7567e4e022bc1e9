//! Finds the shells of a mesh: the groups of triangles that connect through shared positions.

use crate::Result;
use crate::memory::{extend_where, try_collect, try_with_capacity};
use crate::mesh::groups::Surface;
use crate::mesh::{Forest, Mesh};
use crate::slice::assemble::{Assembly, Untouched};
use crate::slice::classify::NUMBER_MASK;
use crate::spatial::DisjointSets;
use std::hint::select_unpredictable;

/// So many neighbours in a list are dealt together if they share their label. That is mostly so
/// in a tidy mesh and hardly ever in a shuffled one, and the branch is predicted in both.
pub(super) const RUN: usize = 16;

/// Each vertex's shell or island. They are numbered in the order of their first vertices.
pub(super) struct Labels {
    pub(super) count: usize,
    pub(super) of_vertex: Vec<u32>,
}

impl Labels {
    pub(super) fn of(mesh: &Mesh, surface: &Surface<'_>) -> Result<Self> {
        let weld = mesh.try_weld_ids()?;
        let parents = try_collect(weld.len(), weld.iter().copied())?;
        Ok(Self::joining(DisjointSets::from_parents(parents), [surface.triangles]))
    }

    /// The same labels as the assembled mesh would get, given its weld ids. `bridges` are
    /// the untouched triangles that meet the plane, and `origins` are as in a view. With a
    /// forest, no other untouched triangle is looked at.
    pub(super) fn of_assembly(
        assembly: &Assembly<'_>,
        [weld, added_ids]: [&[u32]; 2],
        origins: &[u32],
        bridges: &[[u32; 3]],
        forest: Option<&Forest>,
    ) -> Result<Self> {
        let Untouched { codes, members, ref triangles, .. } = assembly.untouched;

        let welded = |vertex: u32| codes[weld[vertex as usize] as usize] & NUMBER_MASK;
        let mut parents = try_with_capacity(assembly.vertex_count)?;
        let Some(forest) = forest else {
            parents.extend(origins.iter().map(|&vertex| welded(vertex)));
            parents.extend_from_slice(added_ids);
            let lists = [triangles].into_iter().chain(&assembly.additions);
            let sets = DisjointSets::from_parents(parents);
            return Ok(Self::joining(sets, lists.map(|list| &list.triangles[..])));
        };

        let are_on_one_side = |a: u32, b: u32| a & b & !NUMBER_MASK != 0;
        parents.extend(origins.iter().map(|&vertex| {
            let own = codes[vertex as usize];
            let parent = codes[forest.parents[vertex as usize] as usize];
            match own & !NUMBER_MASK {
                0 => welded(vertex),
                _ => select_unpredictable(are_on_one_side(own, parent), parent, own) & NUMBER_MASK,
            }
        }));
        parents.extend_from_slice(added_ids);
        let mut links = try_with_capacity(forest.links.len())?;
        let renumbered = forest.links.iter().map(|&[from, to]| {
            let [a, b] = [codes[from as usize], codes[to as usize]];
            let is_member = members[from as usize / 64] >> (from % 64) & 1 == 1;
            ([a & NUMBER_MASK, b & NUMBER_MASK, b & NUMBER_MASK], is_member & are_on_one_side(a, b))
        });
        extend_where(&mut links, renumbered);
        let additions = assembly.additions.iter().map(|list| &list.triangles[..]);
        let lists = [&links[..], bridges].into_iter().chain(additions);
        let mut sets = DisjointSets::from_parents(parents);
        // One pass shortens all the paths, for less than the joins would take to walk them.
        sets.roots();
        Ok(Self::joining(sets, lists))
    }

    fn joining<'a>(
        mut sets: DisjointSets,
        lists: impl IntoIterator<Item = &'a [[u32; 3]]>,
    ) -> Self {
        lists.into_iter().for_each(|list| sets.join_corners(list));
        let (of_vertex, count) = sets.into_labels();
        Self { count, of_vertex }
    }
}

/// Calls `visit` with a label and its next triangles: a run of them, or else one.
#[inline(always)]
pub(super) fn try_each_run(
    triangles: &[[u32; 3]],
    label_of: impl Fn(&[u32; 3]) -> u32,
    mut visit: impl FnMut(usize, &[[u32; 3]]) -> Result<()>,
) -> Result<()> {
    let (runs, rest) = triangles.as_chunks::<RUN>();
    for run in runs {
        let mut labels = [0; RUN];
        labels.iter_mut().zip(run).for_each(|(label, triangle)| *label = label_of(triangle));
        if are_alike(&labels) {
            visit(labels[0] as usize, run)?;
            continue;
        }
        for (&label, triangle) in labels.iter().zip(run) {
            visit(label as usize, std::slice::from_ref(triangle))?;
        }
    }
    for triangle in rest {
        visit(label_of(triangle) as usize, std::slice::from_ref(triangle))?;
    }
    Ok(())
}

#[inline(always)]
pub(super) fn are_alike(labels: &[u32; RUN]) -> bool {
    labels.iter().fold(0, |others, label| others | (label ^ labels[0])) == 0
}
