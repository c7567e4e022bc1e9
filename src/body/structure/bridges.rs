//! Bonds the pieces of one object across the gaps that were modelled into it, as between a
//! tablecloth and its table. The object was rigid, and no cut made those gaps.

use super::bonding::{End, NewBond, Newcomer};
use super::contact;
use super::member::Member;
use super::state::Structure;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_grow};
use crate::mesh::Mesh;
use crate::slice::{SliceOptions, split_islands};
use crate::spatial::tree::{Tree, WIDTH};
use crate::spatial::{DisjointSets, KeyTable, position_key};
use std::sync::Arc;

/// The gaps that are tried, as shares of the object's size. The narrowest goes first, so that a
/// shell is bonded to what it is nearest to. What is farther off was meant to be apart.
const GAPS: [f64; 5] = [0.002, 0.004, 0.008, 0.016, 0.032];

impl Structure {
    /// Adds to `bonds`, and keeps their order.
    pub(super) fn bridge_gaps(
        &self,
        newcomers: &[Newcomer],
        members: &[Member],
        bond_pieces: bool,
        bonds: &mut Vec<NewBond>,
    ) -> Result<()> {
        let (mut shells, known) = (DisjointSets::new(members.len()), bonds.len());
        if bond_pieces {
            join_bonded(bonds, &mut shells);
        }
        let mut kept = try_collect(members.len(), 0..members.len())?;
        kept.retain(|&at| !newcomers[at].is_shard);
        let object = |at: usize| (newcomers[at].parent, Arc::as_ptr(&members[at].compound.makeup));
        // Unless the cut's own faces hold, nothing is bonded across it.
        let may_bond = |a: usize, b: usize| {
            bond_pieces || newcomers[a].side.zip(newcomers[b].side).is_none_or(|(a, b)| a == b)
        };
        for pieces in kept.chunk_by(|&a, &b| object(a) == object(b)) {
            if pieces.len() < 2 || matches!(*pieces, [a, b] if !may_bond(a, b)) {
                continue;
            }
            if let Some(parent) = newcomers[pieces[0]].parent.filter(|_| !bond_pieces) {
                let whole = &self.graph.nodes[parent].member.compound.mesh;
                let pieces = join_by_island(whole, pieces, members, &mut shells)?;
                bridge(&pieces, members, &may_bond, &mut shells, bonds)?;
            } else {
                bridge(pieces, members, &may_bond, &mut shells, bonds)?;
            }
        }
        if bonds.len() > known {
            bonds.sort_by_cached_key(|bond| match bond.first {
                End::Standing { .. } => [bond.second as u32, 0],
                End::New { index } => [bond.second as u32, index as u32 + 1],
            });
        }
        Ok(())
    }
}

fn join_bonded(bonds: &[NewBond], shells: &mut DisjointSets) {
    for bond in bonds {
        if let End::New { index } = bond.first {
            shells.join(index as u32, bond.second as u32);
        }
    }
}

/// Joins the pieces that come from one island of `whole`, since only the cut parts those. Gives the
/// pieces whose island is known, by a vertex that they have kept.
fn join_by_island(
    whole: &Mesh,
    pieces: &[usize],
    members: &[Member],
    shells: &mut DisjointSets,
) -> Result<Vec<usize>> {
    let islands = split_islands(whole, &SliceOptions::default())?.pieces;
    if islands.len() < 2 {
        return Ok(Vec::new());
    }
    let count = islands.iter().map(|island| island.mesh.positions.len()).sum();
    let (mut places, mut owners) = (KeyTable::try_new(count)?, Vec::new());
    try_grow(&mut owners, count)?;
    for (number, island) in islands.iter().enumerate() {
        let is_new = island.mesh.positions.iter().map(|&at| places.insert(position_key(at)).1);
        owners.extend(is_new.filter(|&is_new| is_new).map(|_| number));
    }
    let (mut firsts, mut known) = (vec![None; islands.len()], Vec::new());
    for &piece in pieces {
        let positions = &members[piece].compound.mesh.positions;
        if let Some(place) = positions.iter().find_map(|&at| places.get(position_key(at))) {
            let first = *firsts[owners[place as usize]].get_or_insert(piece);
            shells.join(first as u32, piece as u32);
            known.push(piece);
        }
    }
    Ok(known)
}

/// Bonds `pieces`, which ascend, where they are of different shells.
fn bridge(
    pieces: &[usize],
    members: &[Member],
    may_bond: &dyn Fn(usize, usize) -> bool,
    shells: &mut DisjointSets,
    bonds: &mut Vec<NewBond>,
) -> Result<()> {
    if pieces.windows(2).all(|pair| shells.root(pair[0] as u32) == shells.root(pair[1] as u32)) {
        return Ok(());
    }
    let whole = pieces.iter().fold(Aabb::EMPTY, |all, &piece| all.union(members[piece].bounds));
    let (tree, order) = Tree::build(pieces.len(), WIDTH, |at| members[pieces[at]].bounds)?;
    let mut tried = 0.0;
    for gap in GAPS.map(|share| share * f64::from(whole.diagonal())) {
        let known = bonds.len();
        for &second in pieces {
            let mut near = Vec::new();
            tree.visit_overlapping(&members[second].bounds.grown(gap as f32), |leaf| {
                near.extend(order[leaf].iter().map(|&at| pieces[at as usize]));
            });
            for index in near.into_iter().filter(|&index| index < second && may_bond(index, second))
            {
                let [first, other] = [&members[index], &members[second]];
                if shells.root(index as u32) != shells.root(second as u32)
                    && contact::widest_gap([first, other]) > tried
                    && let Some(section) = contact::between(first, other, gap)?
                {
                    try_grow(bonds, 1)?;
                    bonds.push(NewBond {
                        first: End::New { index },
                        second,
                        section,
                        health: 1.0,
                        gap,
                    });
                }
            }
        }
        join_bonded(&bonds[known..], shells);
        tried = gap;
    }
    Ok(())
}
