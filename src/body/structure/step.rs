//! Advances the loads, breaks what they overload, and hands over what falls.

use super::bending::load_within;
use super::graph::Edge;
use super::group::Group;
use super::island::Island;
use super::loads::stronger;
use super::solver::Verdict;
use super::spring::Screw;
use super::state::{Report, Structure};
use crate::Result;
use crate::memory;
use crate::zone::Zone;
use std::mem::take;

/// Enough for a structure of some hundred members to answer within a few steps.
pub const DEFAULT_ITERATIONS: u32 = 32;

/// Of the overloaded bonds only the worst break, since that may relieve the rest: a beam snaps at
/// its root, and does not crumble. This is the share of the worst load from which they do, for
/// each solve in a row that has broken some. It falls so that a long crack takes few solves.
const BREAKING_SHARES: [f64; 7] = [0.999, 0.9, 0.8, 0.65, 0.5, 0.4, 0.3];

impl Structure {
    /// Runs up to `iterations` of the solver on each island whose loads have changed. Where one
    /// has converged, its most overloaded bonds break. Then all that has no path to an anchor
    /// leaves, as [`Self::fallen`]. With no iterations it does only that.
    pub fn step(&mut self, iterations: u32) -> Result<()> {
        let _zone = Zone::Loads.enter();
        crate::fault::point!();
        let woken = if iterations > 0 { self.islands_to_wake()? } else { Vec::new() };
        if !woken.is_empty() {
            self.check_room(woken.iter().map(Island::bytes).sum())?;
        }
        memory::check()?;
        self.report = Report::default();
        if iterations > 0 {
            self.begin(woken);
            self.solve(iterations);
        }
        self.release();
        self.report.work = take(&mut self.graph.work);
        Ok(())
    }

    fn begin(&mut self, woken: Vec<Island>) {
        let graph = &mut self.graph;
        graph.disturbed.clear();
        self.pushes.retain(|id, push| {
            push.waiting = stronger(push.waiting, take(&mut push.fresh));
            !graph.nodes[graph.slots[id]].member.is_anchored
        });
        for island in woken {
            for &slot in &island.members {
                if let Some(push) = self.pushes.get_mut(&graph.nodes[slot].member.id) {
                    push.applied = stronger(push.applied, take(&mut push.waiting));
                }
            }
            graph.work += island.bonds.len() as u64;
            graph.begin(island);
        }
    }

    fn solve(&mut self, iterations: u32) {
        let (graph, mut ended) = (&mut self.graph, Vec::new());
        for (&key, Island { members, origin, solver, .. }) in &mut graph.islands {
            for _ in 0..iterations {
                if solver.verdict() != Verdict::Running {
                    break;
                }
                solver.iterate();
                graph.work += solver.links.len() as u64;
            }
            let verdict = solver.verdict();
            for (&slot, motion) in members.iter().zip(&solver.motions) {
                let node = &mut graph.nodes[slot];
                let motion = motion.motion_at(node.member.body.center - *origin);
                let is_sound = verdict != Verdict::Failed && motion.is_finite();
                node.motion = if is_sound { motion } else { Screw::ZERO };
            }
            if verdict != Verdict::Running {
                ended.push(key);
            }
        }
        let mut sides = Vec::new();
        for key in ended {
            let island = self.graph.islands.remove(&key).expect("it was listed");
            let overloaded = self.overloaded(&island);
            self.end(&island, !overloaded.is_empty());
            for bond in overloaded {
                let bond = self.graph.part(bond);
                self.report.broken.push(self.graph.describe(&bond));
                sides.extend(bond.ends);
            }
        }
        // One search for all of them visits no bond more than twice.
        self.graph.loosen(&sides, false);
    }

    /// Records each bond's load, and gives those that break.
    fn overloaded(&mut self, island: &Island) -> Vec<u32> {
        let Island { members, bonds, origin, solver, .. } = island;
        if solver.verdict() != Verdict::Converged {
            return Vec::new();
        }
        let (graph, mut worst) = (&mut self.graph, 0.0);
        for (&bond, link) in bonds.iter().zip(&solver.links) {
            let ([a, b], bond) = (link.ends.map(|end| end as usize), &mut graph.bonds[bond]);
            let sign = if bond.ends[0] == members[a] { 1.0 } else { -1.0 };
            bond.load = bond.load_under((solver.motions[b] - solver.motions[a]) * sign, *origin);
            worst = bond.load.max(worst);
        }
        graph.work += bonds.len() as u64;
        let worst = self.bend(island).max(worst);
        let graph = &self.graph;
        let streak = members.iter().map(|&slot| graph.nodes[slot].streak).max().unwrap_or(0);
        let share = BREAKING_SHARES[(streak as usize).min(BREAKING_SHARES.len() - 1)];
        let least = (worst * share).max(1.0);
        bonds.iter().copied().filter(|&bond| graph.bonds[bond].load > least).collect()
    }

    /// A member cannot snap, so it passes its own load to its most loaded bond. Gives the greatest.
    fn bend(&mut self, island: &Island) -> f64 {
        let (graph, mut supports, mut raised) = (&self.graph, Vec::new(), Vec::new());
        for &slot in &island.members {
            let node = &graph.nodes[slot];
            let center = node.member.body.center;
            supports.clear();
            supports.extend(node.edges.iter().map(|edge| {
                let (bond, other) = (&graph.bonds[edge.bond], &graph.nodes[edge.other]);
                let motion = match other.member.is_anchored {
                    true => Screw::ZERO,
                    false => other.motion.motion_at(center - other.member.body.center),
                };
                (bond, motion - node.motion)
            }));
            let load = load_within(&node.member, &supports, self.options.gravity);
            let weakest = node.edges.iter().max_by_key(|it| graph.bonds[it.bond].load.to_bits());
            let is_less = |edge: &&Edge| graph.bonds[edge.bond].load < load;
            raised.extend(weakest.filter(is_less).map(|edge| (edge.bond, load)));
        }
        self.graph.work += island.bonds.len() as u64;
        for &(bond, load) in &raised {
            self.graph.bonds[bond].load = load.max(self.graph.bonds[bond].load);
        }
        raised.iter().map(|it| it.1).fold(0.0, f64::max)
    }

    /// An impulse acts until nothing more breaks. Then the island is solved once without it.
    fn end(&mut self, island: &Island, has_broken: bool) {
        let mut is_relieved = false;
        for &slot in &island.members {
            let node = &mut self.graph.nodes[slot];
            node.streak = if has_broken { node.streak.saturating_add(1) } else { 0 };
            node.restarts = if has_broken { island.restarts } else { 0 };
            if !has_broken && let Some(push) = self.pushes.get_mut(&node.member.id) {
                let was_pushed = take(&mut push.applied) != Screw::ZERO;
                is_relieved |= was_pushed;
                if !was_pushed && push.waiting == Screw::ZERO {
                    self.pushes.remove(&node.member.id);
                }
            }
        }
        // A push bends a wall in ways that its weight does not, and that are slow to solve away.
        if is_relieved {
            island.members.iter().for_each(|&slot| self.graph.nodes[slot].motion = Screw::ZERO);
        }
    }

    /// Moves the loose members out, group by group.
    fn release(&mut self) {
        let (graph, report) = (&mut self.graph, &mut self.report);
        while let Some(id) = graph.loose.first() {
            let (mut waiting, mut members) = (vec![graph.slots[id]], Vec::new());
            graph.nodes[waiting[0]].search = Some(0);
            while let Some(slot) = waiting.pop() {
                let node = graph.take(slot);
                graph.work += node.edges.len() as u64;
                let others = node.edges.iter().map(|edge| edge.other);
                waiting.extend(others.filter(|&it| graph.nodes[it].search.replace(0).is_none()));
                self.pushes.remove(&node.member.id);
                report.bytes += size_of_val(&node.member) + node.member.compound.bytes();
                members.push(node.member);
            }
            members.sort_unstable_by_key(|member| member.id);
            let group = report.fallen.len() as u32;
            report
                .places
                .extend(members.iter().zip(0..).map(|(it, place)| (it.id, [group, place])));
            report.fallen.push(Group { members });
        }
    }
}
