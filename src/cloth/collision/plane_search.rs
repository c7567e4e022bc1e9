//! Finds one particle's planes, and how long they last.

use super::budget::{Budget, cost};
use super::cached_planes::{Block, PLANES, set_bit};
use super::inside::{Side, side_of};
use super::mesh_query::{Keep, Nearby, Plane, Query};
use super::response::{FAR, Response};
use super::solid_contacts::Substep;
use crate::geometry::Aabb;
use glam::Vec3;

/// The share of an edge that a particle may stray from its path, at least.
const SLACK: f32 = 0.3;
/// The share of an edge that a particle may slide along its nearest plane, which is true only nearby.
const TRUST: f32 = 0.7;
/// The fewest and the most substeps for which a moving particle's planes last.
pub(super) const LIFETIMES: [f32; 2] = [4.0, 10.0];
/// Particles keep at least this share of an edge off an animated mesh, since their edges do not.
const PADDING: f32 = 0.12;

/// One particle's search for its planes.
pub(super) struct Search<'a> {
    pub(super) substep: &'a Substep<'a>,
    pub(super) start: Vec3,
    pub(super) travel: Vec3,
    /// That of its share of the triangles around it.
    pub(super) radius: f32,
}

impl Search<'_> {
    /// False if the budget ran out.
    #[inline(never)]
    pub(super) fn run(
        &self,
        block: &mut Block,
        lane: usize,
        nearby: &mut Nearby,
        budget: &mut Budget,
    ) -> bool {
        let Self { substep, start, travel, radius } = *self;
        let Response { thickness, spacing, scale, is_worn, .. } = *substep.response;
        let padding = (PADDING * spacing - thickness).max(0.0);
        let slack = (SLACK * spacing).max(thickness);
        // Edges and faces count on their corners to see a rigid collider between them.
        let [near, wide] =
            [thickness + padding + slack, thickness + slack.max(radius * scale + 0.5 * slack)];
        let lifetime =
            if block.used[0] >> lane & 1 == 1 { block.lifetimes[lane] } else { LIFETIMES[1] };
        let substeps = lifetime.max(1.0).min(substep.left);
        let path = Aabb { min: start, max: start }.including(start + travel * substeps);
        if !budget.take(cost::QUERY + cost::BOXES * substep.meshes.groups.len() as u32) {
            return false;
        }
        let is_fast = travel.length() * LIFETIMES[0] > slack;
        let (is_sure, was_behind) = (block.sure >> lane & 1 == 1, block.behind >> lane & 1 == 1);
        let (mut exit, mut is_behind, mut is_unknown, mut is_rigid) = (None, false, false, false);
        nearby.clear();
        let is_moving = is_fast
            || substep
                .meshes
                .any_near(&path, wide, &mut 0.0, |it| substep.colliders[it as usize].is_moving);
        let mut query = Query { start, travel, substeps, reach: near, thickness, padding };
        if !is_moving {
            query.substeps = 0.0;
        }
        let mut clearance = 1e18;
        substep.meshes.any_near(&path, wide, &mut clearance, |number| {
            let collider = (number, &substep.colliders[number as usize]);
            query.reach = if collider.1.is_animated() { near } else { wide };
            let nearest = nearby.search(collider, &query, Keep::All, budget);
            is_rigid |= nearest.is_some() && !collider.1.is_animated();
            let is_at_back = nearest.is_some_and(|it| it.is_behind);
            let is_on_surface = nearest.is_some_and(|it| it.height.abs() <= 1e-4 * thickness);
            if !is_on_surface && (!is_sure || (is_at_back && !was_behind)) {
                // Planes come first: asking after one that is merely new can wait.
                let may_ask = is_at_back || budget.has_plenty();
                match if may_ask {
                    side_of(collider, &query, !is_sure, nearby, budget)
                } else {
                    Side::Unknown
                } {
                    Side::Outside => {}
                    Side::Inside(plane) => {
                        nearby.remove(number);
                        exit = Some(plane);
                    }
                    Side::Unknown => is_unknown = true,
                }
            }
            is_behind |= is_at_back;
            false
        });

        let mut planes = [Plane::default(); PLANES];
        let mut count = nearby.choose(&query, &mut planes);
        for plane in planes[..count].iter_mut().chain(&mut exit) {
            plane.height -= if substep.colliders[plane.collider as usize].is_animated() {
                padding
            } else {
                0.0
            };
        }
        // It does not enter one surface to leave another: pinched, it waits.
        let faces = |a: &Plane, b: &Plane| {
            a.normal.dot(b.normal) < -0.8 && a.height + b.height < 2.0 * thickness
        };
        if let Some(exit) = exit.filter(|exit| !planes[..count].iter().any(|it| faces(exit, it))) {
            planes.rotate_right(1);
            (planes[0], count) = (exit, PLANES.min(count + 1));
        } else if count > 1 && faces(&planes[0], &planes[1]) {
            share_room(&mut planes, thickness);
        }
        for (rank, (cached, used)) in block.planes.iter_mut().zip(&mut block.used).enumerate() {
            set_bit(used, lane, rank < count);
            if let Some(plane) = planes[..count].get(rank) {
                cached.normals.set(lane, plane.normal);
                cached.motions.set(lane, plane.motion);
                cached.heights[lane] = plane.height;
                let collider = &substep.colliders[plane.collider as usize];
                // With friction, a fist or a crease of the body would keep hold of a garment.
                cached.frictions[lane] = if is_worn && count > 1 && collider.is_animated() {
                    0.0
                } else {
                    collider.friction()
                };
            }
        }
        let sliding = (travel - planes[0].motion).length();
        let trusted = (TRUST * spacing / sliding).floor();
        let lifetime =
            if trusted < LIFETIMES[1] { trusted.max(LIFETIMES[0]) } else { LIFETIMES[1] };
        let free_way =
            nearby.clearance.min(clearance) - if is_rigid || !is_moving { wide } else { near };
        block.anchors.set(lane, start);
        block.drifts.set(lane, if is_moving { travel } else { Vec3::ZERO });
        block.leeways[lane] =
            slack + if count == 0 && exit.is_none() { free_way.max(0.0) } else { 0.0 };
        (block.births[lane], block.lifetimes[lane]) = (substep.passed, lifetime);
        block.expiries[lane] = match (is_moving || is_unknown || exit.is_some(), count) {
            (false, _) => FAR,
            (true, 0) => substep.passed + substeps,
            (true, _) => substep.passed + substeps.min(lifetime),
        };
        block.colliders[lane] = planes[0].collider;
        let was_rigid = block.rigid >> lane & 1 == 1;
        set_bit(&mut block.sure, lane, exit.is_none() && !is_unknown);
        set_bit(&mut block.behind, lane, is_behind);
        set_bit(&mut block.embedded, lane, exit.is_some());
        set_bit(&mut block.rigid, lane, is_rigid);
        block.fresh |= u32::from(is_rigid || was_rigid) << lane;
        true
    }
}

/// Two planes that leave a particle no room each yield half of what is missing, and the slower
/// gets the last word.
fn share_room(planes: &mut [Plane; PLANES], thickness: f32) {
    let yielded = (thickness - 0.5 * (planes[0].height + planes[1].height)).min(0.95 * thickness);
    planes[..2].iter_mut().for_each(|plane| plane.height += yielded);
    if planes[0].motion.length_squared() > planes[1].motion.length_squared() {
        planes.swap(0, 1);
    }
}
