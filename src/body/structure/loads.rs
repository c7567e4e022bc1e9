//! Takes the host's damage and impulses, and sets up the islands whose loads have changed.

use super::blast::Blast;
use super::graph::Graph;
use super::island::Island;
use super::member::MemberId;
use super::options::{check_number, check_vector};
use super::solver::Solver;
use super::spring::{Link, Screw};
use super::state::Structure;
use crate::Result;
use crate::geometry::{Aabb, tolerance};
use crate::memory::{self, try_filled, try_grow, try_with_capacity};
use glam::DVec3;

/// The place of a member that is in no island.
pub(super) const NOWHERE: u32 = u32::MAX;

pub(super) fn stronger(a: Screw, b: Screw) -> Screw {
    if b.dot(b) > a.dot(a) { b } else { a }
}

pub(super) fn around(point: DVec3, radius: f64) -> Aabb {
    let bounds = Aabb { min: (point - radius).as_vec3(), max: (point + radius).as_vec3() };
    bounds.grown(tolerance::rounding(&bounds) as f32)
}

impl Structure {
    /// Weakens the bonds within `radius` of a point. Within half of that each loses `amount` of its
    /// health, which starts at 1, and from there the loss falls evenly to nothing. A bond that is
    /// longer than the radius loses the mean over its area. Gives how many have none left, and so broke.
    pub fn damage(&mut self, point: DVec3, radius: f64, amount: f64) -> Result<u32> {
        check_vector("point", point)?;
        check_number("radius", radius, 0.0..=1e12)?;
        check_number("amount", amount, 0.0..=1e30)?;
        let blast = Blast { point, radius, amount };
        let (graph, mut losses, mut broken) = (&mut self.graph, Vec::new(), 0);
        // A bond lies within the gap of both its members' boxes.
        for slot in graph.near(&around(point, radius + self.options.gap)) {
            for edge in &graph.nodes[slot].edges {
                let bond = &graph.bonds[edge.bond];
                let loss = if bond.ends[0] == slot { blast.loss_of(&bond.section) } else { 0.0 };
                if loss > 0.0 {
                    try_grow(&mut losses, 1)?;
                    losses.push((edge.bond, loss));
                }
            }
        }
        memory::check()?;
        for (slot, loss) in losses {
            let bond = &mut graph.bonds[slot];
            bond.health -= loss;
            if bond.health <= 0.0 {
                graph.sever(slot);
                broken += 1;
                continue;
            }
            for end in bond.ends {
                self.pushes.entry(graph.nodes[end].member.id).or_default();
            }
        }
        Ok(broken)
    }

    /// Loads a member at a point of the world, until the structure has borne it or the member has
    /// fallen. The impulses between two steps add up.
    pub fn apply_impulse(&mut self, member: MemberId, point: DVec3, impulse: DVec3) -> Result<()> {
        let center = self.graph.nodes[self.graph.slot_of(member)?].member.body.center;
        check_vector("point", point)?;
        check_vector("impulse", impulse)?;
        memory::check()?;
        let force = Screw { linear: impulse / self.options.impulse_duration, angular: DVec3::ZERO };
        self.pushes.entry(member).or_default().fresh += force.load_at(center - point);
        Ok(())
    }

    /// A started solve for each island that needs one and has none.
    pub(super) fn islands_to_wake(&self) -> Result<Vec<Island>> {
        let (graph, mut places, mut islands) = (&self.graph, Vec::new(), Vec::new());
        for id in graph.disturbed.iter().chain(self.pushes.keys()) {
            let (slot, node) = (graph.slots[id], &graph.nodes[graph.slots[id]]);
            if !node.is_held || node.member.is_anchored || graph.islands.contains_key(&node.island)
            {
                continue;
            }
            if places.is_empty() {
                places = try_filled(NOWHERE, graph.nodes.slots_with(0))?;
            }
            if places[slot as usize] == NOWHERE {
                let mut island = graph.island_of(slot, &mut places)?;
                self.start(&mut island);
                try_grow(&mut islands, 1)?;
                islands.push(island);
            }
        }
        Ok(islands)
    }

    fn start(&self, Island { members, origin, solver, .. }: &mut Island) {
        for (place, &slot) in members.iter().enumerate() {
            let node = &self.graph.nodes[slot];
            let push = self.pushes.get(&node.member.id).copied().unwrap_or_default();
            let mut load = stronger(push.applied, stronger(push.waiting, push.fresh));
            load.linear += self.options.gravity * node.member.body.mass;
            let to_origin = *origin - node.member.body.center;
            solver.residuals[place] = load.load_at(to_origin);
            solver.motions[place] = node.motion.motion_at(to_origin);
        }
        solver.start();
    }
}

impl Graph {
    /// The island of a member that is not anchored, with no loads yet. `places` gets each of its
    /// members' place in it, by slot.
    pub(super) fn island_of(&self, first: u32, places: &mut [u32]) -> Result<Island> {
        let (mut members, mut edge_count, mut next) = (vec![first], 0, 0);
        places[first as usize] = 0;
        while let Some(&slot) = members.get(next) {
            let edges = &self.nodes[slot].edges;
            try_grow(&mut members, edges.len())?;
            for edge in edges {
                let place = &mut places[edge.other as usize];
                if *place == NOWHERE && !self.nodes[edge.other].member.is_anchored {
                    *place = members.len() as u32;
                    members.push(edge.other);
                }
                edge_count += usize::from(*place > next as u32);
            }
            next += 1;
        }
        let (origin, ground) = (self.nodes[first].member.body.center, members.len() as u32);
        let (mut links, mut bonds) =
            (try_with_capacity(edge_count)?, try_with_capacity(edge_count)?);
        for (&slot, own) in members.iter().zip(0..) {
            for edge in &self.nodes[slot].edges {
                let other = places[edge.other as usize].min(ground);
                if other > own {
                    let spring = self.bonds[edge.bond].spring(origin);
                    links.push(Link { ends: [own, other], spring });
                    bonds.push(edge.bond);
                }
            }
        }
        let restarts = members.iter().map(|&slot| self.nodes[slot].restarts).max().unwrap_or(0);
        let solver = Solver::new(members.len(), links, restarts)?;
        Ok(Island { members, bonds, origin, restarts, solver })
    }
}
