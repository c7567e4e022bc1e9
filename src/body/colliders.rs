//! Shares out the colliders that ride joints.
//!
//! A ragdoll's shapes overlap each other and limbs that are not theirs, so they cannot go by what
//! they touch. Each goes where its joint's vertices do, and is trimmed where a cut parts those.

use super::compound::{Collider, Compound};
use super::holds::{FIRM_WEIGHT, Hold};
use crate::Result;
use crate::convex::{Cooker, Hull, HullOptions};
use crate::geometry::{Aabb, Plane, Side};
use crate::memory::{try_filled, try_grow};
use crate::mesh::{Attribute, Motion, Pose, Skinner, influences};
use crate::slice::{Cut, SliceOptions};
use glam::{DVec3, Mat4, Vec3};
use std::sync::Arc;

/// A point within this share of the compound's diagonal of a cut's plane lies in it.
const IN_PLANE: f64 = 1e-4;

/// A part of a collider, and the sides of the cuts that it lies on.
type Fragment = (Arc<Hull>, Vec<(Plane, Side)>);

pub(super) struct Sharing<'a> {
    parent: &'a Compound,
    pose: Option<&'a Pose>,
    cooker: Cooker,
    /// Each cut's plane, and a box around each of its loops.
    cuts: Vec<(Plane, Vec<Aabb>)>,
    slack: f64,
    has_dropped: bool,
    pub(super) dropped: u32,
}

impl<'a> Sharing<'a> {
    pub(super) fn new(parent: &'a Compound, cut: &Cut, options: &'a SliceOptions) -> Self {
        let boxes: Vec<_> =
            cut.loops.iter().map(|line| (line.points[0], Aabb::around(&line.points))).collect();
        let reach = boxes.iter().fold(parent.bounds(), |all, it| all.union(it.1));
        let slack = IN_PLANE * f64::from(reach.diagonal());
        let with_boxes = |plane: &Plane| {
            let own =
                boxes.iter().filter(|it| plane.signed_distance(it.0.as_dvec3()).abs() <= slack);
            (*plane, own.map(|it| it.1).collect())
        };
        Self {
            parent,
            pose: options.pose.as_ref(),
            cooker: Cooker::new(&options.hull_options, options.transform.as_ref()),
            cuts: cut.planes.iter().map(with_boxes).collect(),
            slack,
            has_dropped: cut.dropped_pieces > 0,
            dropped: 0,
        }
    }

    fn motion(&self, joint: Option<u32>) -> Motion {
        let matrix = self.pose.zip(joint).and_then(|(pose, joint)| pose.joints.get(joint as usize));
        Motion::of_joint(matrix.unwrap_or(&Mat4::IDENTITY))
    }

    /// Gives a collider on `joint`, or its parts, to the pieces.
    pub(super) fn share(
        &mut self,
        collider: &Collider,
        joint: u32,
        pieces: &mut [Compound],
    ) -> Result<()> {
        // A joint that shapes nothing itself, such as a socket, goes by the one above it.
        let holds = &self.parent.holds;
        let anchor = self.parent.makeup.rig.lineage(joint).find(|&it| holds.firm_on(it).is_some());
        let (fragments, dropped) = self.split(collider)?;
        let mut shares = Vec::new();
        if let Some(anchor) = anchor.filter(|_| fragments.iter().any(|it| !it.1.is_empty())) {
            shares = self.recipients(anchor, &fragments, pieces)?;
        }
        if shares.windows(2).any(|pair| pair[0] != pair[1]) {
            self.dropped += dropped + shares.iter().filter(|it| it.is_none()).count() as u32;
            for ((hull, _), piece) in fragments.into_iter().zip(shares) {
                let part = Collider { hull, is_trimmed: true, ..collider.clone() };
                piece.map_or(Ok(()), |piece| give(&mut pieces[piece], part))?;
            }
            return Ok(());
        }
        let piece = shares.first().copied().flatten().or_else(|| match anchor {
            Some(anchor) => self.nearest(anchor, collider.hull.bounds(), pieces),
            None => pieces.iter().position(|it| it.owned_joints.binary_search(&joint).is_ok()),
        });
        let hull = self.cooker.cook(collider.hull.clone(), &[])?;
        let is_trimmed = collider.is_trimmed || !hull.is_same_shape(&collider.hull);
        piece.map_or(Ok(()), |it| {
            give(&mut pieces[it], Collider { hull, is_trimmed, ..collider.clone() })
        })
    }

    /// Splits a collider by the cuts that it reaches, and counts the slivers that are left out.
    /// The planes go to bind space, so the vertices that survive keep their bits.
    fn split(&self, collider: &Collider) -> Result<(Vec<Fragment>, u32)> {
        let Motion { linear, shift, .. } = self.motion(collider.joint);
        let posed = |at: &Vec3| (linear * at.as_dvec3() + shift).as_vec3();
        let reach = collider.hull.vertices().iter().map(posed).fold(Aabb::EMPTY, Aabb::including);
        let (mut fragments, mut dropped) = (vec![(collider.hull.clone(), Vec::new())], 0);
        for (plane, _) in self.cuts.iter().filter(|cut| cut.1.iter().any(|it| it.overlaps(&reach)))
        {
            // A joint that is scaled to nothing has no plane, and nothing to cut.
            let Ok(bound) =
                Plane::new(linear.transpose() * plane.normal(), -plane.signed_distance(shift))
            else {
                continue;
            };
            for (hull, sides) in std::mem::take(&mut fragments) {
                let (halves, slivers) = hull.split_keeping([true; 2], &bound, &self.cooker)?;
                dropped += slivers;
                let on = |(half, side): (Option<_>, Side)| {
                    Some((half?, [&sides[..], &[(*plane, side)]].concat()))
                };
                fragments.extend(halves.into_iter().zip(Side::BOTH).filter_map(on));
            }
        }
        Ok((fragments, dropped))
    }

    /// For each fragment, the piece in which the joint weighs most on its sides of the cuts.
    fn recipients(
        &self,
        joint: u32,
        fragments: &[Fragment],
        pieces: &[Compound],
    ) -> Result<Vec<Option<usize>>> {
        let mut best = try_filled((0.0, None), fragments.len())?;
        for (number, piece) in
            pieces.iter().enumerate().filter(|it| it.1.holds.firm_on(joint).is_some())
        {
            let mut weights = try_filled(0.0f32, fragments.len())?;
            self.visit_shaped(piece, joint, |place, weight| {
                let is_on = |(plane, side): &(Plane, Side)| {
                    plane.facing_out_of(*side).signed_distance(place) < -self.slack
                };
                let fragment = fragments.iter().position(|(_, sides)| sides.iter().all(is_on));
                fragment.into_iter().for_each(|at| weights[at] += weight);
            })?;
            for (best, weight) in
                best.iter_mut().zip(weights).filter(|(best, weight)| *weight > best.0)
            {
                *best = (weight, Some(number));
            }
        }
        Ok(best.into_iter().map(|(_, piece)| piece).collect())
    }

    /// Calls `visit` with the posed place and the weight of each vertex that a joint shapes.
    fn visit_shaped(
        &self,
        piece: &Compound,
        joint: u32,
        mut visit: impl FnMut(DVec3, f32),
    ) -> Result<()> {
        let mesh = &*piece.mesh;
        let Some(skin) = mesh.layout.find(Attribute::Joints) else { return Ok(()) };
        let skinner = self.pose.map(|pose| Skinner::new(mesh, pose)).transpose()?;
        for (row, &at) in mesh.rows.chunks_exact(mesh.layout.width()).zip(&mesh.positions) {
            if let Some((_, weight)) =
                influences(skin, row).find(|it| it.0 == joint && it.1 >= FIRM_WEIGHT)
            {
                visit(skinner.as_ref().map_or(at.as_dvec3(), |it| it.place(row, at)), weight);
            }
        }
        Ok(())
    }

    /// The piece whose share of a joint lies nearest to a box, and of those the heaviest.
    fn nearest(&self, joint: u32, bounds: Aabb, pieces: &[Compound]) -> Option<usize> {
        let middle = Aabb::around(&[bounds.center()]);
        let rank = |(_, hold): &(usize, &Hold)| {
            (hold.region.gap_squared(&middle).to_bits(), !hold.weight.to_bits())
        };
        let holds =
            pieces.iter().enumerate().filter_map(|(at, it)| Some((at, it.holds.firm_on(joint)?)));
        // What it was on may be among the pieces that were too small to keep.
        let was_on_it =
            self.parent.holds.firm_on(joint).is_some_and(|it| it.region.overlaps(&bounds));
        let is_lost = |hold: &Hold| self.has_dropped && was_on_it && !hold.region.overlaps(&bounds);
        holds.filter(|(_, hold)| !is_lost(hold)).min_by_key(rank).map(|(piece, _)| piece)
    }

    /// A hull around a piece as it stands, which rides its root.
    pub(super) fn wrap(&self, piece: &Compound) -> Result<Collider> {
        let (joint, mesh) = (piece.root_joint(), &*piece.mesh);
        let (motion, mut points) = (self.motion(joint), None);
        if let Some((pose, back)) = self.pose.zip(motion.inverse()) {
            let mut posed = Skinner::new(mesh, pose)?.positions(mesh)?;
            posed.iter_mut().for_each(|at| *at = (back * (at.as_dvec3() - motion.shift)).as_vec3());
            points = Some(posed);
        }
        let options = HullOptions::default().thickening();
        let hull = Hull::from_points(points.as_ref().unwrap_or(&mesh.positions), &options)?;
        Ok(Collider::new(self.cooker.cook(Arc::new(hull), &[])?, joint))
    }
}

fn give(piece: &mut Compound, collider: Collider) -> Result<()> {
    try_grow(&mut piece.colliders, 1)?;
    piece.colliders.push(collider);
    Ok(())
}
