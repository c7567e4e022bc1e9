//! The members and their bonds, and the record of what each edit has unsettled.

use super::bond::{Bond, BondInfo};
use super::island::Island;
use super::member::{Member, MemberId};
use super::section::Section;
use super::slab::Slab;
use super::spring::Screw;
use crate::Result;
use crate::error::error;
use crate::geometry::Aabb;
use crate::memory::without_failing;
use crate::spatial::tree::DynamicTree;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// About what an entry of a small map takes, with its share of the map's nodes.
const ENTRY_BYTES: usize = 32;

/// A bond, from one of its members.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub(super) bond: u32,
    pub(super) other: u32,
}

pub(super) struct Node {
    pub(super) member: Member,
    /// In the order of the others' ids.
    pub(super) edges: Vec<Edge>,
    /// Whether it has a path to an anchor.
    pub(super) is_held: bool,
    /// Which search has reached it. `None` between searches.
    pub(super) search: Option<u32>,
    /// The key of the island that it was last solved in, which may have ended.
    pub(super) island: u64,
    /// How far the last solve moved it, about its centre. The next starts from there.
    pub(super) motion: Screw,
    /// How many solves in a row have broken a bond of its island.
    pub(super) streak: u16,
    /// How often edits have ended the solve of its island since that was last at rest.
    pub(super) restarts: u16,
}

pub(super) struct Graph {
    pub(super) nodes: Slab<Node>,
    pub(super) bonds: Slab<Bond>,
    pub(super) slots: BTreeMap<MemberId, u32>,
    /// The members that are not held.
    pub(super) loose: BTreeSet<MemberId>,
    /// Those whose bonds have changed since they were solved.
    pub(super) disturbed: BTreeSet<MemberId>,
    /// The solves that are under way. Keys count up from 1. An edit ends any that it touches.
    pub(super) islands: BTreeMap<u64, Island>,
    last_island: u64,
    /// Visits to bonds since the last step.
    pub(super) work: u64,
    tree: DynamicTree,
    /// For each compound's address, how many members have it, and its bytes.
    compounds: BTreeMap<usize, (u32, usize)>,
    compound_bytes: usize,
}

impl Graph {
    pub(super) fn new() -> Self {
        Self {
            nodes: Slab::new(),
            bonds: Slab::new(),
            slots: BTreeMap::new(),
            loose: BTreeSet::new(),
            disturbed: BTreeSet::new(),
            islands: BTreeMap::new(),
            last_island: 0,
            work: 0,
            tree: DynamicTree::new(),
            compounds: BTreeMap::new(),
            compound_bytes: 0,
        }
    }

    pub(super) fn slot_of(&self, id: MemberId) -> Result<u32> {
        self.slots.get(&id).copied().ok_or_else(|| {
            error!(
                InvalidArgument,
                "member is {id}, which has fallen, was removed or replaced, or never existed"
            )
        })
    }

    /// The slots of the members whose boxes meet a region, in the order of their ids.
    pub(super) fn near(&self, region: &Aabb) -> Vec<u32> {
        let mut found = Vec::new();
        self.tree.tree().visit_overlapping(region, |leaf| found.push(leaf.start as u32));
        found.sort_unstable_by_key(|&slot| self.nodes[slot].member.id);
        found
    }

    pub(super) fn bond_between(&self, a: u32, b: u32) -> Option<&Bond> {
        let (edges, id) = (&self.nodes[a].edges, self.nodes[b].member.id);
        let at = edges.binary_search_by_key(&id, |edge| self.nodes[edge.other].member.id).ok()?;
        Some(&self.bonds[edges[at].bond])
    }

    /// The bonds in the order of their members' ids.
    pub(super) fn ordered_bonds(&self) -> impl Iterator<Item = &Bond> {
        self.slots.values().flat_map(move |&slot| {
            let bonds = self.nodes[slot].edges.iter().map(|edge| &self.bonds[edge.bond]);
            bonds.filter(move |bond| bond.ends[0] == slot)
        })
    }

    pub(super) fn describe(&self, bond: &Bond) -> BondInfo {
        let Bond { ends, section: Section { area, center, normal, .. }, health, load, .. } = *bond;
        let members = ends.map(|end| self.nodes[end].member.id);
        BondInfo { members, area, center, normal, health, load }
    }

    /// About how many more bytes some members and bonds would take.
    pub(super) fn growth_for<'a>(
        &self,
        members: impl ExactSizeIterator<Item = &'a Member>,
        bonds: usize,
    ) -> usize {
        let count = members.len();
        let is_new = |it: &&Member| !self.compounds.contains_key(&Arc::as_ptr(&it.compound).addr());
        members.filter(is_new).map(|it| it.compound.bytes()).sum::<usize>()
            + self.nodes.growth_for(count)
            + self.bonds.growth_for(bonds)
            + self.tree.growth_for(self.nodes.slots_with(count))
            + small_bytes(count, bonds)
    }

    pub(super) fn reserve(&mut self, members: usize, bonds: usize) -> Result<()> {
        self.tree.reserve(self.nodes.slots_with(members))?;
        self.nodes.reserve(members)?;
        self.bonds.reserve(bonds)
    }

    /// Adds a member that is not held yet. There is room for it, and its id is the highest.
    pub(super) fn insert(&mut self, member: Member) -> u32 {
        let (id, bounds, compound) = (member.id, member.bounds, &member.compound);
        let shared = self.compounds.entry(Arc::as_ptr(compound).addr()).or_insert_with(|| {
            let bytes = compound.bytes();
            self.compound_bytes += bytes;
            (0, bytes)
        });
        shared.0 += 1;
        let slot = self.nodes.insert(Node {
            member,
            edges: Vec::new(),
            is_held: false,
            search: None,
            island: 0,
            motion: Screw::ZERO,
            streak: 0,
            restarts: 0,
        });
        let inserted = without_failing(|| self.tree.insert(slot as usize, bounds, 1));
        inserted.expect("a block that is refused is lent");
        self.slots.insert(id, slot);
        self.loose.insert(id);
        slot
    }

    /// Bonds two members. Each has a higher id than any that the other is bonded to.
    pub(super) fn join(
        &mut self,
        ends @ [a, b]: [u32; 2],
        section: Section,
        health: f64,
        gap: f64,
    ) -> u32 {
        let members = ends.map(|end| &self.nodes[end].member);
        let bond = self.bonds.insert(Bond::new(ends, members, section, health, gap));
        for (own, other) in [(a, b), (b, a)] {
            self.nodes[own].edges.push(Edge { bond, other });
            self.disturb(own);
        }
        bond
    }

    /// Takes a bond away, without asking what it held.
    pub(super) fn part(&mut self, bond: u32) -> Bond {
        let parted = self.bonds.remove(bond);
        for end in parted.ends {
            self.nodes[end].edges.retain(|edge| edge.bond != bond);
            self.disturb(end);
        }
        parted
    }

    /// Takes a member and its bonds away, without asking what they held.
    pub(super) fn take(&mut self, slot: u32) -> Node {
        let node = self.nodes.remove(slot);
        for &Edge { bond, other } in &node.edges {
            self.bonds.remove(bond);
            self.nodes[other].edges.retain(|edge| edge.bond != bond);
            self.disturb(other);
        }
        let (id, address) = (node.member.id, Arc::as_ptr(&node.member.compound).addr());
        self.tree.remove(slot as usize);
        self.islands.remove(&node.island);
        self.slots.remove(&id);
        self.loose.remove(&id);
        self.disturbed.remove(&id);
        let (users, bytes) = self.compounds.get_mut(&address).expect("each compound is counted");
        *users -= 1;
        if *users == 0 {
            self.compound_bytes -= *bytes;
            self.compounds.remove(&address);
        }
        node
    }

    /// Has a member solved anew. Every part of an island that this ends lies beside the edit, and
    /// so has a disturbed member to wake it.
    pub(super) fn disturb(&mut self, slot: u32) {
        let node = &mut self.nodes[slot];
        if let Some(island) = self.islands.remove(&node.island) {
            node.restarts = island.restarts.saturating_add(1);
        }
        if !node.member.is_anchored {
            self.disturbed.insert(node.member.id);
        }
    }

    pub(super) fn begin(&mut self, island: Island) {
        self.last_island += 1;
        island.members.iter().for_each(|&slot| self.nodes[slot].island = self.last_island);
        self.islands.insert(self.last_island, island);
    }

    pub(super) fn bytes(&self) -> usize {
        self.nodes.bytes()
            + self.bonds.bytes()
            + self.tree.bytes()
            + self.compound_bytes
            + small_bytes(self.nodes.len(), self.bonds.len())
            + self.islands.values().map(Island::bytes).sum::<usize>()
    }
}

/// Those of the maps and of the lists of edges.
fn small_bytes(members: usize, bonds: usize) -> usize {
    members * 2 * ENTRY_BYTES + bonds * 2 * size_of::<Edge>()
}
