//! Deals a view's positions and triangles to its islands, in the form that a mesh keeps them.

use super::labels::{Labels, RUN, are_alike, try_each_run};
use super::view::MeshView;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled, try_reserve_exact, try_with_capacity};
use crate::mesh::groups::Run;
use crate::slice::deal::copy_listed;
use glam::Vec3;
use std::mem::replace;
use std::ops::Range;

/// The shape of all that has one label. Vertices and triangles keep their order.
pub(super) struct Submesh {
    pub(super) positions: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// While triangles are dealt, the last has not been given its end yet.
    pub(super) runs: Vec<Run>,
    /// Empty if it has no triangle.
    pub(super) bounds: Aabb,
    /// Its parts of [`Submeshes::members`]: the source's vertices, and the added ones.
    pub(super) kept: Range<usize>,
    pub(super) added: Range<usize>,
}

impl Submesh {
    fn end_run(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.end = self.triangles.len() as u32;
        }
    }
}

pub(super) struct Submeshes<'a> {
    pub(super) view: &'a MeshView<'a>,
    pub(super) all: Vec<Submesh>,
    /// Those that have triangles, in the order of their first ones.
    pub(super) order: Vec<usize>,
    /// Submesh after island, each vertex's number in the source or among the added ones.
    pub(super) members: Vec<u32>,
    /// For each of the view's vertices, its number in its island.
    pub(super) numbers: Vec<u32>,
}

impl<'a> Submeshes<'a> {
    pub(super) fn new(view: &'a MeshView<'a>, labels: &Labels) -> Result<Self> {
        let (count, labels) = (labels.count, &labels.of_vertex[..]);
        assert_eq!(labels.len(), view.origins.len() + view.added_positions.len());
        let (members, numbers) = (try_filled(0, labels.len())?, try_filled(0, labels.len())?);
        let mut islands = Self {
            view,
            all: try_with_capacity(count)?,
            order: try_with_capacity(count)?,
            members,
            numbers,
        };
        islands.deal_vertices(labels, count)?;
        islands.deal_triangles(labels)?;
        Ok(islands)
    }

    fn deal_vertices(&mut self, labels: &[u32], count: usize) -> Result<()> {
        let Self { view, members, numbers, .. } = self;
        let (mut counts, kept) = (try_filled(0u32, count)?, view.origins.len());
        number_vertices(&labels[..kept], &mut counts, &mut numbers[..kept]);
        let kept_counts = try_collect(count, counts.iter().map(|&count| count as usize))?;
        number_vertices(&labels[kept..], &mut counts, &mut numbers[kept..]);
        let firsts =
            counts.iter().scan(0, |total, &count| Some(replace(total, *total + count as usize)));
        let (firsts, members) = (try_collect(count, firsts)?, &mut members[..]);
        let mut places = labels
            .iter()
            .zip(&*numbers)
            .map(|(&island, &number)| firsts[island as usize] + number as usize);
        view.origins
            .iter()
            .zip(places.by_ref())
            .for_each(|(&origin, place)| members[place] = origin);
        places.zip(0..).for_each(|(place, added)| members[place] = added);

        for ((first, count), kept) in firsts.into_iter().zip(counts).zip(kept_counts) {
            let (kept, added) = (first..first + kept, first + kept..first + count as usize);
            let mut positions = try_with_capacity(count as usize)?;
            copy_listed(&view.source.positions, 1, &members[kept.clone()], &mut positions);
            copy_listed(view.added_positions, 1, &members[added.clone()], &mut positions);
            self.all.push(Submesh {
                positions,
                triangles: Vec::new(),
                runs: Vec::new(),
                bounds: Aabb::EMPTY,
                kept,
                added,
            });
        }
        Ok(())
    }

    fn deal_triangles(&mut self, labels: &[u32]) -> Result<()> {
        let Self { view, all, order, numbers, .. } = self;

        let (all, numbers) = (&mut all[..], &numbers[..labels.len()]);
        debug_assert!(
            view.runs
                .iter()
                .flat_map(|run| run.1)
                .flatten()
                .all(|&at| (at as usize) < labels.len())
        );
        // SAFETY: a view's corners are its vertices, which each have a label and a number.
        let (island_of, number_of) = unsafe {
            (
                |triangle: &[u32; 3]| *labels.get_unchecked(triangle[0] as usize),
                |vertex: u32| *numbers.get_unchecked(vertex as usize),
            )
        };
        let mut latest_groups = try_filled(usize::MAX, all.len())?;
        for (number, runs) in view.runs.chunk_by(|a, b| a.0 == b.0).enumerate() {
            for &(group, triangles) in runs {
                try_each_run(
                    triangles,
                    island_of,
                    #[inline(always)]
                    |island, run| {
                        if replace(&mut latest_groups[island], number) != number {
                            all[island].end_run();
                            all[island].runs.push(Run { group, end: 0 });
                        }
                        let Submesh { triangles: list, positions, .. } = &mut all[island];
                        if list.capacity() - list.len() < run.len() {
                            order.extend(list.is_empty().then_some(island));
                            make_room(list, positions.len())?;
                        }
                        for (place, &[a, b, c]) in list.spare_capacity_mut().iter_mut().zip(run) {
                            place.write([number_of(a), number_of(b), number_of(c)]);
                        }
                        // SAFETY: the loop filled that much.
                        unsafe { list.set_len(list.len() + run.len()) };
                        Ok(())
                    },
                )?;
            }
        }
        for island in all.iter_mut().filter(|island| !island.triangles.is_empty()) {
            island.end_run();
            island.bounds = Aabb::around(&island.positions);
        }
        Ok(())
    }
}

/// At first enough for a ball of so many vertices: counting would cost half as much as dealing.
#[cold]
fn make_room(triangles: &mut Vec<[u32; 3]>, vertices: usize) -> Result<()> {
    if triangles.is_empty() {
        *triangles = try_with_capacity((2 * vertices).max(RUN))?;
        return Ok(());
    }
    try_reserve_exact(triangles, triangles.len() / 2 + RUN)
}

/// Gives each vertex the count of those before it in its island.
fn number_vertices(labels: &[u32], counts: &mut [u32], numbers: &mut [u32]) {
    for (labels, numbers) in labels.chunks(RUN).zip(numbers.chunks_mut(RUN)) {
        if let (Ok(labels), Ok(numbers)) =
            (<&[u32; RUN]>::try_from(labels), <&mut [u32; RUN]>::try_from(&mut *numbers))
            && are_alike(labels)
        {
            let count = &mut counts[labels[0] as usize];
            *numbers = std::array::from_fn(|at| *count + at as u32);
            *count += RUN as u32;
            continue;
        }
        for (&island, number) in labels.iter().zip(numbers) {
            *number = counts[island as usize];
            counts[island as usize] += 1;
        }
    }
}
