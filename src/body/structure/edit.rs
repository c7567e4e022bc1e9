//! Adds, replaces and removes members. Each edit works out all that may fail, and then commits.

use super::anchor::Anchor;
use super::bonding::{CRACK, End, NewBond, Newcomer};
use super::graph::Node;
use super::member::{Member, MemberId, MemberOptions};
use super::state::Structure;
use crate::Result;
use crate::body::{Compound, CompoundCut};
use crate::error::ensure;
use crate::geometry::{Side, tolerance};
use crate::limits::check_limit;
use crate::memory::{self, try_grow, try_with_capacity};
use crate::zone::Zone;
use std::ops::Range;
use std::sync::Arc;

impl Structure {
    /// Adds one compound, or all the pieces of a cut, and gives their ids in order. Each is bonded
    /// to every member that it touches.
    pub fn add(
        &mut self,
        compounds: &[Arc<Compound>],
        options: &MemberOptions,
    ) -> Result<Range<MemberId>> {
        options.strength.check()?;
        self.admit(&newcomers(compounds, *options, None)?, &[], true)
    }

    /// Puts the pieces of a cut of a member's compound in its place, and gives their ids in order.
    /// Each keeps those of the member's bonds and anchors that it touches. With `bond_pieces` they
    /// are bonded to each other too, as for a fracture made beforehand. What a tool has carved out
    /// is loose. A cut that missed changes nothing, and one that left nothing removes the member.
    pub fn replace(
        &mut self,
        member: MemberId,
        cut: &CompoundCut,
        bond_pieces: bool,
    ) -> Result<Range<MemberId>> {
        let slot = self.graph.slot_of(member)?;
        let whole = self.graph.nodes[slot].member.compound.mesh.bounds;
        let room = whole.grown(CRACK as f32 * whole.diagonal() + tolerance::flush(&whole) as f32);
        ensure!(
            cut.pieces.iter().all(|piece| room.encloses(piece.mesh.bounds)),
            "the cut is not of member {member}: a piece lies outside that one's compound"
        );
        let mut pieces = newcomers(&cut.pieces, self.graph.nodes[slot].member.options, Some(slot))?;
        // Of the cuts that have no plane, only a carving has a back.
        for (newcomer, piece) in pieces.iter_mut().zip(&cut.cut.pieces) {
            newcomer.side = piece.side;
            newcomer.is_shard = cut.cut.planes.is_empty() && piece.side == Some(Side::Back);
        }
        self.admit(&pieces, (!cut.cut.has_missed()).then_some(slot).as_slice(), bond_pieces)
    }

    /// Takes a member away. What only it held falls in the next step.
    pub fn remove(&mut self, member: MemberId) -> Result<()> {
        let slot = self.graph.slot_of(member)?;
        memory::check()?;
        self.graph.remove(slot);
        self.pushes.remove(&member);
        Ok(())
    }

    /// Anchors the members that touch a volume, and those that are added later.
    pub fn add_anchor(&mut self, anchor: Anchor) -> Result<()> {
        anchor.check()?;
        let (gap, limit) = (self.options.gap, self.options.limits.max_nodes);
        check_limit(self.anchors.len() as u64 + 1, "anchors", limit, "max_nodes")?;
        self.check_room(anchor.bytes())?;
        let mut touched = Vec::new();
        for slot in self.graph.near(&anchor.bounds(gap)) {
            let member = &self.graph.nodes[slot].member;
            if !member.is_anchored && anchor.touches(member, gap)? {
                touched.push(slot);
            }
        }
        memory::check()?;
        try_grow(&mut self.anchors, 1)?;
        self.anchor_bytes += anchor.bytes();
        self.anchors.push(anchor);
        for slot in touched {
            self.graph.nodes[slot].member.is_anchored = true;
            self.graph.hold(slot);
            self.graph.disturb(slot);
            for at in 0..self.graph.nodes[slot].edges.len() {
                let edge = self.graph.nodes[slot].edges[at];
                // A bond between two anchored members is never solved again.
                self.graph.bonds[edge.bond].load = 0.0;
                self.graph.disturb(edge.other);
            }
        }
        Ok(())
    }

    pub(super) fn check_room(&self, more: usize) -> Result<()> {
        let bytes = (self.bytes() + more) as u64;
        check_limit(bytes, "bytes of the structure", self.options.limits.max_bytes, "max_bytes")
    }

    /// Adds some members and removes those in the slots `replaced`, or does nothing.
    pub(super) fn admit(
        &mut self,
        newcomers: &[Newcomer],
        replaced: &[u32],
        bond_pieces: bool,
    ) -> Result<Range<MemberId>> {
        crate::fault::point!();
        let _zone = Zone::Bonds.enter();
        let (count, first) = (newcomers.len(), self.next_id);
        let total = (self.graph.nodes.len() + count - replaced.len()) as u64;
        check_limit(total, "members", self.options.limits.max_nodes, "max_nodes")?;
        check_limit(u64::from(first) + count as u64, "member ids", u32::MAX, "2^32 - 1")?;
        let mut members = try_with_capacity(count)?;
        for (newcomer, id) in newcomers.iter().zip(first..=u32::MAX) {
            members.push(self.place(newcomer, id)?);
        }
        let mut bonds = self.find_bonds(newcomers, &members, replaced, bond_pieces)?;
        self.bridge_gaps(newcomers, &members, bond_pieces, &mut bonds)?;
        self.check_room(self.graph.growth_for(members.iter(), bonds.len()))?;
        let mut slots = try_with_capacity(count)?;
        memory::check()?;
        self.graph.reserve(count, bonds.len())?;

        let graph = &mut self.graph;
        slots.extend(members.into_iter().map(|member| graph.insert(member)));
        // A piece goes on with its parent's solve.
        for (&slot, parent) in
            slots.iter().zip(newcomers).filter_map(|it| Some((it.0, it.1.parent?)))
        {
            let &Node { motion, streak, restarts, ref member, .. } = &graph.nodes[parent];
            let motion =
                motion.motion_at(graph.nodes[slot].member.body.center - member.body.center);
            let node = &mut graph.nodes[slot];
            (node.motion, node.streak, node.restarts) = (motion, streak, restarts);
        }
        for NewBond { first, second, section, health, gap } in bonds {
            let first = match first {
                End::Standing { slot } => slot,
                End::New { index } => slots[index],
            };
            graph.join([first, slots[second]], section, health, gap);
        }
        for slot in slots {
            let node = &graph.nodes[slot];
            if node.member.is_anchored || node.edges.iter().any(|it| graph.nodes[it.other].is_held)
            {
                graph.hold(slot);
            }
        }
        // The pieces are in place first, so that the search for what falls finds a short way round.
        for &slot in replaced {
            self.pushes.remove(&graph.remove(slot).id);
        }
        self.next_id += count as u32;
        Ok(first..self.next_id)
    }

    fn place(&self, newcomer: &Newcomer, id: MemberId) -> Result<Member> {
        let parent = newcomer.parent.map(|slot| &self.graph.nodes[slot].member);
        let ids = (id, parent.map(|it| it.id));
        let mut member = Member::new(ids, newcomer.compound.clone(), newcomer.options)?;
        if !newcomer.is_shard && parent.is_none_or(|it| it.is_anchored) {
            for anchor in &self.anchors {
                member.is_anchored =
                    member.is_anchored || anchor.touches(&member, self.options.gap)?;
            }
        }
        Ok(member)
    }
}

fn newcomers(
    compounds: &[Arc<Compound>],
    options: MemberOptions,
    parent: Option<u32>,
) -> Result<Vec<Newcomer>> {
    let each = |it: &Arc<Compound>| Newcomer {
        compound: it.clone(),
        options,
        parent,
        is_shard: false,
        side: None,
    };
    memory::try_collect(compounds.len(), compounds.iter().map(each))
}
