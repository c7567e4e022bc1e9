//! Passes a collider's blow on through the cloth at once.
//!
//! The solver carries a pull across a few edges in a substep. Under a faster blow the weave would
//! open and let the collider through. So the struck particles lead, and each neighbour that is left
//! too far behind is drawn after them, as in Müller, Kim and Chentanez, "Fast simulation of
//! inextensible hair and fur" (2012).

use super::budget::{Budget, cost};
use super::faces::Faces;
use super::response::Pushes;
use crate::cloth::points::Point;
use crate::geometry::wide::{LANES, lanes_of};
use crate::memory::heap_bytes;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Role {
    #[default]
    Unmoved,
    Drawn,
    Leading,
}

#[derive(Clone, Default)]
pub(super) struct Blows {
    /// The struck particles, and then those that they draw, nearest first.
    queue: Vec<u32>,
    roles: Vec<Role>,
}

impl Blows {
    /// What it takes for each particle.
    pub(super) const BYTES: u64 = 5;

    pub(super) fn resize(&mut self, count: usize) {
        self.queue.reserve_exact(count);
        self.roles.resize(count, Role::Unmoved);
    }

    /// Leaves no edge behind a struck particle more than `longest` times its rest length. Says
    /// whether it moved any.
    pub(super) fn spread(
        &mut self,
        faces: &Faces,
        longest: f32,
        points: &mut [Point],
        pushes: &mut Pushes,
        budget: &mut Budget,
    ) -> bool {
        let Self { queue, roles } = self;
        for (block, &struck) in pushes.struck.iter().enumerate() {
            queue.extend(lanes_of(struck).map(|lane| (block * LANES + lane) as u32));
        }
        queue.iter().for_each(|&at| roles[at as usize] = Role::Leading);
        let (struck, mut next) = (queue.len(), 0);
        while let Some(&leader) = queue.get(next) {
            let fan = faces.fan(leader);
            if !budget.take(cost::CONTACT / 2 * fan.len() as u32) {
                break;
            }
            (roles[leader as usize], next) = (Role::Leading, next + 1);
            let [from, from_at_rest] =
                [&*points, &faces.rest].map(|it| it[leader as usize].position);
            for other in fan.iter().flat_map(|&face| faces.list[face as usize].corners) {
                let (point, role) = (&mut points[other as usize], &mut roles[other as usize]);
                if *role == Role::Leading || point.inverse_mass == 0.0 {
                    continue;
                }
                let at_rest = faces.rest[other as usize].position.distance_squared(from_at_rest);
                let (way, allowed) = (point.position - from, at_rest * longest * longest);
                if way.length_squared() > 1.001 * allowed {
                    point.position = from + way * (allowed / way.length_squared()).sqrt();
                    pushes.blocks[other as usize / LANES] = true;
                    if std::mem::replace(role, Role::Drawn) == Role::Unmoved {
                        queue.push(other);
                    }
                }
            }
        }
        let has_drawn = queue.len() > struck;
        queue.drain(..).for_each(|at| roles[at as usize] = Role::Unmoved);
        has_drawn
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.queue) + heap_bytes(&self.roles)
    }
}
