//! Finds a shell's triangles in a region, by blocks that are made on first need.

use super::blocks::{Block, add_blocks, bounds_of, copy_near, lanes_of};
use super::shells::{Shells, Subset};
use crate::Result;
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::memory::{try_filled, try_grow, try_with_capacity};
use crate::spatial::tree::{Tree, WIDTH};
use std::ops::Range;

/// Building a tree costs about as much as this many passes over its blocks.
const SCANS_PER_TREE: u32 = 128;
/// A pass over no more blocks than this is as quick as a walk in a tree.
const FEW_BLOCKS: usize = 64;

/// The blocks of one subset of one shell.
#[derive(Clone)]
struct Entry {
    blocks: Range<u32>,
    scans: u32,
    /// For a shell that very many others are near, as the ground is under grass.
    tree: Option<Box<(Tree, Vec<u32>)>>,
}

pub(super) struct BlockCache<'a> {
    pub(super) shells: &'a Shells,
    blocks: Vec<Block>,
    entries: Vec<[Option<Entry>; 3]>,
}

impl<'a> BlockCache<'a> {
    pub(super) fn new(shells: &'a Shells) -> Self {
        Self { shells, blocks: Vec::new(), entries: Vec::new() }
    }

    /// Fills `found` with the blocks that overlap `region`, and perhaps a few more.
    pub(super) fn find(
        &mut self,
        (shell, subset): (u32, Subset),
        region: &Aabb,
        found: &mut Vec<Block>,
    ) -> Result<()> {
        if self.entries.is_empty() {
            self.entries = try_filled([None, None, None], self.shells.bounds.len())?;
            self.blocks = try_with_capacity(self.shells.triangles.len())?;
        }
        let Self { shells, blocks, entries } = self;
        let entry = match &mut entries[shell as usize][subset as usize] {
            Some(entry) => entry,
            unmade => {
                let first_block = blocks.len() as u32;
                for range in shells.ranges(shell, subset) {
                    try_grow(blocks, range.len())?;
                    with_lanes!(simd => add_blocks(simd, &shells.positions, &shells.triangles, range, blocks));
                }
                let blocks = first_block..blocks.len() as u32;
                unmade.insert(Entry { blocks, scans: 0, tree: None })
            }
        };
        let blocks = &blocks[entry.blocks.start as usize..entry.blocks.end as usize];
        found.clear();
        try_grow(found, blocks.len())?;
        if let Some((tree, order)) = entry.tree.as_deref() {
            tree.visit_overlapping(region, |leaf| {
                found.extend(order[leaf].iter().map(|&at| blocks[at as usize]));
            });
            return Ok(());
        }
        with_lanes!(simd => copy_near(simd, blocks, &lanes_of(*region), found));
        entry.scans += u32::from(blocks.len() > FEW_BLOCKS);
        if entry.scans == SCANS_PER_TREE {
            let tree = Tree::build(blocks.len(), WIDTH, |at| bounds_of(&blocks[at].0))?;
            entry.tree = Some(Box::new(tree));
        }
        Ok(())
    }
}
