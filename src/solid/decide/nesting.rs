//! Tells a cavity from a shell that is inside out: a cavity lies within a solid.

use super::faces::Faces;
use super::judge::{Enclosure, Verdicts};
use super::seams::crack_width;
use super::shells::Shells;
use crate::Result;
use crate::geometry::rank;
use crate::solid::Columns;
use crate::spatial::inside::crossing;
use glam::Vec3;

/// An open shell that faces in is a solid only if its lids have at most this share of its area,
/// as a box with one side missing does. A shallower one is a recess, and stays a sheet,
/// unless the mesh as a whole faces in.
const NEARLY_CLOSED: f64 = 0.35;
/// How many of a shell's triangles must lie within another for it to count as inside that.
const SAMPLES: usize = 5;

#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    /// Whether the whole shell is to be turned over.
    pub(super) is_inside_out: bool,
    /// For a cavity, the solid around it.
    pub(super) parent: Option<u32>,
}

/// Also takes back the verdicts on recesses.
pub(super) fn place(
    faces: &Faces<'_>,
    shells: &Shells,
    verdicts: &mut Verdicts,
) -> Result<Vec<Placement>> {
    let mut placements = vec![Placement::default(); shells.all.len()];
    let volumes: Vec<_> =
        verdicts.of_shell.iter().map(|it| it.as_ref().map_or(0.0, |it| it.volume)).collect();
    if volumes.iter().all(|&volume| volume >= 0.0) {
        return Ok(placements);
    }
    let (mut triangles, mut owners, mut total) = (Vec::new(), Vec::new(), 0.0);
    for ((shell, verdict), number) in shells.all.iter().zip(&verdicts.of_shell).zip(0u32..) {
        let Some(closed) = verdict else { continue };
        triangles.extend(shells.triangles(shell).iter().map(|&at| shells.corners(faces, at)));
        triangles.extend_from_slice(&verdicts.lids[closed.lids.clone()]);
        owners.resize(triangles.len(), number);
        total += if closed.openness <= NEARLY_CLOSED { closed.volume } else { 0.0 };
    }
    let columns = Columns::of(faces.mesh, &triangles)?;

    // Going inwards, each shell that faces in is placed among the larger ones.
    let mut order: Vec<_> = (0..volumes.len()).filter(|&at| volumes[at] != 0.0).collect();
    order.sort_by_cached_key(|&it| !rank(volumes[it].abs()));
    // One that is inside out holds no cavity: it is mostly an outline around a sound model.
    let mut signs = vec![0; volumes.len()];
    for number in order {
        let shell = &shells.all[number];
        let Some(Enclosure { openness, is_lining, .. }) =
            verdicts.of_shell[number].clone().filter(|it| it.volume < 0.0)
        else {
            signs[number] = 1;
            continue;
        };
        let own = shells.triangles(shell);
        let samples = own.iter().step_by(own.len().div_ceil(SAMPLES)).map(|&triangle| {
            let [a, b, c] = faces.mesh.corners(faces.corners[triangle as usize]);
            shells_around(a + ((b - a) + (c - a)) / 3.0, &columns, &owners)
        });
        let common = |all: Vec<u32>, next: Vec<u32>| {
            all.into_iter().filter(|it| next.binary_search(it).is_ok()).collect()
        };
        let mut around = samples.reduce(common).unwrap_or_default();
        around.retain(|&outer| {
            let roomy = shells.all[outer as usize].bounds.grown(crack_width(&shell.bounds) as f32);
            roomy.encloses(shell.bounds)
        });
        let depth: i32 = around.iter().map(|&outer| signs[outer as usize]).sum();
        let solids = around.into_iter().filter(|&outer| depth > 0 && signs[outer as usize] > 0);
        let is_open = |outer: &u32| {
            verdicts.of_shell[*outer as usize].as_ref().is_some_and(|it| !it.lids.is_empty())
        };
        let parent = solids
            .min_by_key(|&outer| volumes[outer as usize].to_bits())
            .filter(|outer| !is_lining || is_open(outer));
        let is_recess = openness > NEARLY_CLOSED && !shell.must_be_solid && total >= 0.0;
        if parent.is_some() {
            (placements[number].parent, signs[number]) = (parent, -1);
        } else if is_lining || is_recess {
            verdicts.of_shell[number] = None;
        } else {
            placements[number].is_inside_out = true;
        }
    }
    Ok(placements)
}

/// The shells that wind around a point, ascending. `owners` has each triangle's.
fn shells_around(point: Vec3, columns: &Columns<'_>, owners: &[u32]) -> Vec<u32> {
    let above = columns.near(point).filter_map(|(triangle, corners)| {
        let crossing = crossing(corners, point.as_dvec3(), 2).filter(|it| it.offset > 0.0)?;
        Some((owners[triangle as usize], crossing.facing))
    });
    let mut above: Vec<_> = above.collect();
    above.sort_unstable();
    let by_shell = above.chunk_by(|a, b| a.0 == b.0);
    by_shell.filter(|own| own.iter().map(|it| it.1).sum::<i32>() != 0).map(|own| own[0].0).collect()
}
