//! Finds the bonds of members that are about to be added.

use super::bond::Bond;
use super::contact;
use super::member::{Member, MemberOptions};
use super::section::Section;
use super::state::Structure;
use crate::Result;
use crate::body::Compound;
use crate::geometry::Side;
use crate::memory::try_grow;
use crate::spatial::tree::{Tree, WIDTH};
use std::sync::Arc;

/// The pieces of one cut fit exactly, so between them the gap is at most this share of their size.
pub(super) const CRACK: f64 = 1e-4;

/// A member that is about to be added.
pub(super) struct Newcomer {
    pub(super) compound: Arc<Compound>,
    pub(super) options: MemberOptions,
    /// The slot of the member that it is a piece of.
    pub(super) parent: Option<u32>,
    /// A shard gets neither bonds nor anchors.
    pub(super) is_shard: bool,
    /// Of the cut that made it.
    pub(super) side: Option<Side>,
}

#[derive(Clone, Copy)]
pub(super) enum End {
    Standing { slot: u32 },
    New { index: usize },
}

pub(super) struct NewBond {
    pub(super) first: End,
    /// Among the newcomers.
    pub(super) second: usize,
    pub(super) section: Section,
    pub(super) health: f64,
    pub(super) gap: f64,
}

impl Structure {
    /// In the order of their second members' ids, and then of their first.
    pub(super) fn find_bonds(
        &self,
        newcomers: &[Newcomer],
        members: &[Member],
        replaced: &[u32],
        bond_pieces: bool,
    ) -> Result<Vec<NewBond>> {
        let (graph, mut bonds) = (&self.graph, Vec::new());
        if members.is_empty() {
            return Ok(bonds);
        }
        let (tree, order) = Tree::build(members.len(), WIDTH, |at| members[at].bounds)?;
        for (second, (newcomer, member)) in newcomers.iter().zip(members).enumerate() {
            if newcomer.is_shard {
                continue;
            }
            let inherited = newcomer.parent.iter().flat_map(|&slot| &graph.nodes[slot].edges);
            let reach =
                inherited.map(|edge| graph.bonds[edge.bond].gap).fold(self.options.gap, f64::max);
            let (region, mut earlier) = (member.bounds.grown(reach as f32), Vec::new());
            tree.visit_overlapping(&region, |leaf| {
                earlier.extend(order[leaf].iter().map(|&at| at as usize));
            });
            earlier.retain(|&at| at < second && !newcomers[at].is_shard);
            earlier.sort_unstable();
            let standing = graph.near(&region).into_iter().filter(|slot| !replaced.contains(slot));
            let standing = standing.map(|slot| End::Standing { slot });
            for first in standing.chain(earlier.into_iter().map(|index| End::New { index })) {
                let (other, source) = match first {
                    End::Standing { slot } => (&graph.nodes[slot].member, Some(slot)),
                    End::New { index } => (&members[index], newcomers[index].parent),
                };
                // A piece has only the bonds that its parent had, with their damage.
                let (health, gap, heritage) = match newcomer.parent.zip(source) {
                    Some((own, other)) if own != other => match graph.bond_between(own, other) {
                        Some(bond) => (bond.health, bond.gap, Some(bond)),
                        None => continue,
                    },
                    Some(_) if !bond_pieces => continue,
                    _ => (1.0, self.options.gap, None),
                };
                let is_crack = newcomer.parent == source
                    && Arc::ptr_eq(&member.compound.makeup, &other.compound.makeup);
                let crack = CRACK * f64::from(member.bounds.diagonal());
                let gap = if is_crack { gap.min(crack) } else { gap };
                let section = contact::between(other, member, gap)?;
                // Pieces on the two sides of one cut through both parents meet only along an edge.
                if let Some((section, bond)) = section.as_ref().zip(heritage)
                    && contact::is_strip([other, member], gap, section)?
                    && !self.is_strip(bond)?
                {
                    continue;
                }
                if let Some(section) = section {
                    try_grow(&mut bonds, 1)?;
                    bonds.push(NewBond { first, second, section, health, gap });
                }
            }
        }
        Ok(bonds)
    }

    /// Whether it is as a ball's on a table, whose pieces can keep no better.
    fn is_strip(&self, bond: &Bond) -> Result<bool> {
        let members = bond.ends.map(|slot| &self.graph.nodes[slot].member);
        contact::is_strip(members, bond.gap, &bond.section)
    }
}
