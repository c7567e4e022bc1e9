//! Deals a stock's positions and triangles to its shells, in the form that a mesh keeps them.

use super::labels::Labels;
use super::stock::Stock;
use crate::Result;
use crate::geometry::Aabb;
use crate::limits::{Limits, check_limit};
use crate::memory::{
    extend_where, try_collect, try_filled, try_grow, try_reserve_exact, try_with_capacity,
};
use crate::mesh::groups::{Run, ranges};
use crate::slice::deal::copy_listed;
use glam::Vec3;
use std::mem::replace;
use std::ops::Range;

/// Shells whose boxes overlap are compared in pairs, so a heap of thousands is refused.
const MAX_NEIGHBOURS: u32 = 1 << 22;
/// So many neighbours in a list are dealt together if they share their shell. That is mostly so
/// in a tidy mesh and hardly ever in a shuffled one, and the branch is predicted in both.
const RUN: usize = 16;

/// The shape of all that has one label. Vertices and triangles keep their order.
pub(super) struct Shell {
    pub(super) positions: Vec<Vec3>,
    pub(super) triangles: Vec<[u32; 3]>,
    /// While triangles are dealt, the last has not been given its end yet.
    pub(super) runs: Vec<Run>,
    /// Empty if it has no triangle.
    pub(super) bounds: Aabb,
    /// Its parts of [`Shells::members`]: the source's vertices, and the added ones.
    pub(super) kept: Range<usize>,
    pub(super) added: Range<usize>,
}

impl Shell {
    #[inline]
    pub(super) fn corners(&self, [a, b, c]: [u32; 3]) -> [Vec3; 3] {
        [self.positions[a as usize], self.positions[b as usize], self.positions[c as usize]]
    }

    /// The closed, outward surface around its solids.
    pub(super) fn solid(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let runs = ranges(&self.runs).filter(|(group, _)| group.role.bounds_solid());
        runs.flat_map(|(_, range)| &self.triangles[range]).map(|&triangle| self.corners(triangle))
    }

    fn end_run(&mut self) {
        if let Some(run) = self.runs.last_mut() {
            run.end = self.triangles.len() as u32;
        }
    }
}

pub(super) struct Shells<'a> {
    pub(super) stock: &'a Stock<'a>,
    pub(super) all: Vec<Shell>,
    /// Those that have triangles, in the order of their first ones.
    pub(super) order: Vec<usize>,
    /// Shell after shell, each vertex's number in the source or among the added ones.
    pub(super) members: Vec<u32>,
    /// For each of the stock's vertices, its number in its shell.
    pub(super) numbers: Vec<u32>,
}

impl<'a> Shells<'a> {
    pub(super) fn new(stock: &'a Stock<'a>, labels: &Labels, limits: &Limits) -> Result<Self> {
        let (count, labels) = (labels.count, &labels.of_vertex[..]);
        assert_eq!(labels.len(), stock.origins.len() + stock.added_positions.len());
        let bytes = count as u64 * size_of::<Shell>() as u64;
        check_limit(bytes, "bytes of pieces", limits.max_bytes, "max_bytes")?;
        let (members, numbers) = (try_filled(0, labels.len())?, try_filled(0, labels.len())?);
        let mut shells = Self {
            stock,
            all: try_with_capacity(count)?,
            order: try_with_capacity(count)?,
            members,
            numbers,
        };
        shells.deal_vertices(labels, count)?;
        shells.deal_triangles(labels)?;
        Ok(shells)
    }

    fn deal_vertices(&mut self, labels: &[u32], count: usize) -> Result<()> {
        let Self { stock, members, numbers, .. } = self;
        let (mut counts, kept) = (try_filled(0u32, count)?, stock.origins.len());
        number_vertices(&labels[..kept], &mut counts, &mut numbers[..kept]);
        let kept_counts = try_collect(count, counts.iter().map(|&count| count as usize))?;
        number_vertices(&labels[kept..], &mut counts, &mut numbers[kept..]);
        let firsts =
            counts.iter().scan(0, |total, &count| Some(replace(total, *total + count as usize)));
        let (firsts, members) = (try_collect(count, firsts)?, &mut members[..]);
        let mut places = labels
            .iter()
            .zip(&*numbers)
            .map(|(&shell, &number)| firsts[shell as usize] + number as usize);
        stock
            .origins
            .iter()
            .zip(places.by_ref())
            .for_each(|(&origin, place)| members[place] = origin);
        places.zip(0..).for_each(|(place, added)| members[place] = added);

        for ((first, count), kept) in firsts.into_iter().zip(counts).zip(kept_counts) {
            let (kept, added) = (first..first + kept, first + kept..first + count as usize);
            let mut positions = try_with_capacity(count as usize)?;
            copy_listed(&stock.source.positions, 1, &members[kept.clone()], &mut positions);
            copy_listed(&stock.added_positions, 1, &members[added.clone()], &mut positions);
            self.all.push(Shell {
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
        let Self { stock, all, order, numbers, .. } = self;

        let (all, numbers) = (&mut all[..], &numbers[..labels.len()]);
        debug_assert!(
            stock
                .runs
                .iter()
                .flat_map(|run| run.1)
                .flatten()
                .all(|&at| (at as usize) < labels.len())
        );
        // SAFETY: a stock's corners are its vertices, which each have a label and a number.
        let (shell_of, number_of) = unsafe {
            (
                |triangle: &[u32; 3]| *labels.get_unchecked(triangle[0] as usize),
                |vertex: u32| *numbers.get_unchecked(vertex as usize),
            )
        };
        let mut latest_groups = try_filled(usize::MAX, all.len())?;
        for (number, runs) in stock.runs.chunk_by(|a, b| a.0 == b.0).enumerate() {
            for &(group, triangles) in runs {
                try_each_run(
                    triangles,
                    shell_of,
                    #[inline(always)]
                    |shell, run| {
                        if replace(&mut latest_groups[shell], number) != number {
                            all[shell].end_run();
                            all[shell].runs.push(Run { group, end: 0 });
                        }
                        let Shell { triangles: list, positions, .. } = &mut all[shell];
                        if list.capacity() - list.len() < run.len() {
                            order.extend(list.is_empty().then_some(shell));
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
        for shell in all.iter_mut().filter(|shell| !shell.triangles.is_empty()) {
            shell.end_run();
            shell.bounds = Aabb::around(&shell.positions);
        }
        Ok(())
    }

    /// The box around them all.
    pub(super) fn bounds(&self) -> Aabb {
        self.all.iter().map(|shell| shell.bounds).fold(Aabb::EMPTY, Aabb::union)
    }

    /// The pairs of shells whose boxes come within `gap` of each other.
    pub(super) fn neighbours(&self, gap: f32) -> Result<Vec<[u32; 2]>> {
        let axis = self.bounds().size().max_position();
        let boxes = self.all.iter().map(|shell| shell.bounds).zip(0u32..);
        let mut order =
            try_collect(self.all.len(), boxes.filter(|(bounds, _)| !bounds.is_empty()))?;
        order.sort_unstable_by(|a, b| a.0.min[axis].total_cmp(&b.0.min[axis]).then(a.1.cmp(&b.1)));
        let mut pairs = Vec::new();
        for (rank, (bounds, shell)) in order.iter().enumerate() {
            let (reach, later) = (bounds.grown(gap), &order[rank + 1..]);
            try_grow(&mut pairs, later.len())?;
            let in_range = later.iter().take_while(|other| other.0.min[axis] <= reach.max[axis]);
            extend_where(
                &mut pairs,
                in_range.map(|other| ([*shell, other.1], other.0.overlaps(&reach))),
            );
            check_limit(pairs.len() as u64, "pairs of overlapping shells", MAX_NEIGHBOURS, "2^22")?;
        }
        Ok(pairs)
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

/// Gives each vertex the count of those before it in its shell.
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
        for (&shell, number) in labels.iter().zip(numbers) {
            *number = counts[shell as usize];
            counts[shell as usize] += 1;
        }
    }
}

/// Calls `visit` with a shell and its next triangles: a run of them, or else one.
#[inline(always)]
fn try_each_run(
    triangles: &[[u32; 3]],
    shell_of: impl Fn(&[u32; 3]) -> u32,
    mut visit: impl FnMut(usize, &[[u32; 3]]) -> Result<()>,
) -> Result<()> {
    let (runs, rest) = triangles.as_chunks::<RUN>();
    for run in runs {
        let mut shells = [0; RUN];
        shells.iter_mut().zip(run).for_each(|(shell, triangle)| *shell = shell_of(triangle));
        if are_alike(&shells) {
            visit(shells[0] as usize, run)?;
            continue;
        }
        for (&shell, triangle) in shells.iter().zip(run) {
            visit(shell as usize, std::slice::from_ref(triangle))?;
        }
    }
    for triangle in rest {
        visit(shell_of(triangle) as usize, std::slice::from_ref(triangle))?;
    }
    Ok(())
}

#[inline(always)]
fn are_alike(labels: &[u32; RUN]) -> bool {
    labels.iter().fold(0, |others, label| others | (label ^ labels[0])) == 0
}
