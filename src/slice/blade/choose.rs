//! Chooses the cross-sections that a blade passes right through.

use super::stroke::Stroke;
use crate::Result;
use crate::geometry::Aabb;
use crate::mesh::groups::Group;
use crate::slice::classify::Sides;
use crate::slice::rim::{Rim, RimPoint};
use crate::slice::task::Task;
use crate::spatial::DisjointSets;
use glam::{DVec3, Vec3};

/// Triangles that meet in the plane. They are split all together or not at all, so no hole opens.
#[derive(Clone)]
struct CrossSection {
    /// Whether it reaches each side.
    reaches: [bool; 2],
    is_covered: bool,
    bounds: Aabb,
    edges: Vec<[Vec3; 2]>,
}

impl CrossSection {
    fn is_passed_through(&self) -> bool {
        self.is_covered && self.reaches == [true; 2]
    }

    /// Whether its outline runs around all of another's.
    fn surrounds(&self, inner: &Self, normal: DVec3, margin: f32) -> bool {
        let roomy = self.bounds.grown(margin);
        let Some(&[point, _]) = inner.edges.first().filter(|_| roomy.encloses(inner.bounds)) else {
            return false;
        };
        let (across, up) = normal.any_orthonormal_pair();
        let crossing = |edge: &[Vec3; 2]| {
            let [from, to] = edge.map(|end| (end - point).as_dvec3());
            let rises = i32::from(to.dot(up) > 0.0) - i32::from(from.dot(up) > 0.0);
            let turn = from.dot(across) * to.dot(up) - from.dot(up) * to.dot(across);
            if turn * f64::from(rises) > 0.0 { rises } else { 0 }
        };
        self.edges.iter().map(crossing).sum::<i32>() != 0
    }
}

/// Divides the numbered triangles that touch the plane into those to be split and the others.
pub(super) fn choose(
    task: Task<'_>,
    stroke: &Stroke,
    sides: &Sides,
    touching: Vec<u32>,
) -> Result<(Vec<u32>, Vec<u32>)> {
    // Layers that meet in the plane may share vertices there, so all are taken as one.
    let mut rim =
        Rim::new(task.subject, task.plane, &sides.codes, sides.counts, touching.len(), false)?;
    let (mut sets, mut parts) = (DisjointSets::new(touching.len() * 3), [Vec::new(), Vec::new()]);
    let mut visit = |&number: &u32| {
        parts.iter_mut().for_each(Vec::clear);
        let triangle = &task.surface.triangles[number as usize..][..1];
        rim.split((Group::plain(0), triangle), false, parts.each_mut());
        let mut first = None;
        for (side, part) in parts.iter().enumerate() {
            for on_rim in part
                .as_flattened()
                .iter()
                .filter_map(|&corner| (corner as usize).checked_sub(sides.counts[side]))
            {
                let point = rim.vertices[rim.used[side][on_rim] as usize].point;
                sets.join(point, *first.get_or_insert(point));
            }
        }
        (first.unwrap_or(0), parts.each_ref().map(|part| !part.is_empty()))
    };
    let visits: Vec<_> = touching.iter().map(&mut visit).collect();
    // Points come first in the sets, so their groups have the lowest numbers.
    let (group_of, _) = sets.into_labels();
    let count = group_of[..rim.points.len()].iter().max().map_or(0, |&last| last as usize + 1);
    let mut groups = vec![
        CrossSection {
            reaches: [false; 2],
            is_covered: true,
            bounds: Aabb::EMPTY,
            edges: Vec::new()
        };
        count
    ];
    for &(point, reaches) in &visits {
        let group = &mut groups[group_of[point as usize] as usize];
        group.reaches = [0, 1].map(|side| group.reaches[side] || reaches[side]);
    }
    for (&RimPoint { position, .. }, &group) in rim.points.iter().zip(&group_of) {
        let group = &mut groups[group as usize];
        group.is_covered = group.is_covered && stroke.covers(position);
        group.bounds = group.bounds.including(position);
    }
    for edge in rim.take_edges() {
        groups[group_of[edge[0] as usize] as usize]
            .edges
            .push(edge.map(|point| rim.points[point as usize].position));
    }

    // A cavity is not cut unless the solid around it is.
    let standing: Vec<_> = groups.iter().filter(|group| !group.is_covered).collect();
    let is_sheltered = |inner: &CrossSection| {
        standing
            .iter()
            .any(|outer| outer.surrounds(inner, task.plane.normal(), 4.0 * sides.thickness as f32))
    };
    let is_cut: Vec<_> =
        groups.iter().map(|group| group.is_passed_through() && !is_sheltered(group)).collect();
    let mut verdicts = visits.iter().map(|&(point, _)| is_cut[group_of[point as usize] as usize]);
    Ok(touching.into_iter().partition(|_| verdicts.next() == Some(true)))
}
