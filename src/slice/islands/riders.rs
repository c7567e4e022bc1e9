//! Keeps the shells of a compound with the joints that they ride.
//!
//! Touch alone would drop a halo that floats over a head, and would tie a staff to the hat that it
//! brushes in the bind pose.

use super::contact::NarrowPhase;
use super::labels::Labels;
use super::shells::{Shells, Subset};
use super::view::MeshView;
use crate::Result;
use crate::geometry::Aabb;
use crate::memory::{try_collect, try_filled, try_grow};
use crate::mesh::{Attribute, NO_JOINT, Rig, heaviest_joint};
use crate::spatial::DisjointSets;

/// What is known of a shell, or of an island.
#[derive(Clone, Copy)]
struct Rider {
    /// The highest of the joints that weigh most in its vertices.
    top: u32,
    is_attachment: bool,
    is_cut: bool,
    bounds: Aabb,
}

/// A shell with a vertex in which a joint weighs most. Skin sorts before attachments.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Holder {
    is_attachment: bool,
    joint: u32,
    shell: u32,
}

pub(super) struct Riders<'a> {
    rig: &'a Rig,
    shells: Vec<Rider>,
    /// Sorted.
    holders: Vec<Holder>,
    /// For each shell of an attachment, its joint or else the nearest ancestor that has skin.
    anchors: Vec<u32>,
}

impl<'a> Riders<'a> {
    /// The vertices from `first_new` on are those that the cut made.
    pub(super) fn new(
        rig: &'a Rig,
        (view, labels, shells): (&MeshView<'_>, &Labels, &Shells),
        first_new: usize,
    ) -> Result<Self> {
        let rider = |shell: usize| Rider {
            top: NO_JOINT,
            is_attachment: true,
            is_cut: shells.ranges(shell as u32, Subset::Caps).next().is_some(),
            bounds: shells.bounds[shell],
        };
        let shells = try_collect(labels.count, (0..labels.count).map(rider))?;
        let mut riders = Self { rig, shells, holders: Vec::new(), anchors: Vec::new() };
        for &shell in labels.of_vertex.iter().skip(first_new) {
            riders.shells[shell as usize].is_cut = true;
        }
        riders.find_holders(view, labels)?;
        let anchor = |shell: &Rider| match shell.top {
            top if top == NO_JOINT || !shell.is_attachment => NO_JOINT,
            top => rig
                .lineage(top)
                .find(|&it| riders.holders_of(it, false).next().is_some())
                .unwrap_or(top),
        };
        riders.anchors = try_collect(labels.count, riders.shells.iter().map(anchor))?;
        Ok(riders)
    }

    fn find_holders(&mut self, view: &MeshView<'_>, labels: &Labels) -> Result<()> {
        let layout = &view.source.layout;
        let (Some(joints), Some(part)) =
            (layout.find(Attribute::Joints), layout.find(Attribute::PART))
        else {
            return Ok(());
        };
        let kept = view.origins.iter().map(|&vertex| view.source.row(vertex));
        let rows = kept.chain(view.added_rows.chunks_exact(layout.width()));
        // A shell's vertices mostly follow each other, so this leaves few repeats to sort out.
        let mut latest = try_filled(u32::MAX, self.rig.joint_count())?;
        for (row, &shell) in rows.zip(&labels.of_vertex) {
            let Some(joint) = heaviest_joint(joints, row) else {
                self.shells[shell as usize].is_attachment = false;
                continue;
            };
            if std::mem::replace(&mut latest[joint as usize], shell) != shell {
                let is_attachment = self.rig.is_attachment[row[part.offset] as usize];
                try_grow(&mut self.holders, 1)?;
                self.holders.push(Holder { is_attachment, joint, shell });
                let own = self.shells[shell as usize];
                self.shells[shell as usize] =
                    self.joined(own, Rider { top: joint, is_attachment, ..own });
            }
        }
        self.holders.sort_unstable();
        Ok(())
    }

    fn joined(&self, a: Rider, b: Rider) -> Rider {
        let tops = [a.top, b.top].into_iter().filter(|&top| top != NO_JOINT);
        Rider {
            top: tops.min_by_key(|&top| (self.rig.depth(top), top)).unwrap_or(NO_JOINT),
            is_attachment: a.is_attachment && b.is_attachment,
            is_cut: a.is_cut || b.is_cut,
            bounds: a.bounds.union(b.bounds),
        }
    }

    fn holders_of(&self, joint: u32, is_attachment: bool) -> impl Iterator<Item = u32> {
        let first =
            self.holders.partition_point(|it| *it < Holder { is_attachment, joint, shell: 0 });
        let is_its = move |it: &&Holder| (it.is_attachment, it.joint) == (is_attachment, joint);
        self.holders[first..].iter().take_while(is_its).map(|it| it.shell)
    }

    /// Whether two shells that touch hold each other. An attachment holds on only at its joint.
    pub(super) fn are_kin(&self, a: u32, b: u32) -> bool {
        let holds = |shell: u32, joint: u32| {
            self.holders.binary_search(&Holder { is_attachment: false, joint, shell }).is_ok()
        };
        match [a, b].map(|shell| self.anchors[shell as usize]) {
            [NO_JOINT, NO_JOINT] => true,
            [NO_JOINT, anchor] => holds(a, anchor),
            [anchor, NO_JOINT] => holds(b, anchor),
            [first, second] => first == second,
        }
    }

    /// Finds a place for the islands that touch has left loose. Each joins at most one other, so
    /// two that a cut has parted stay apart.
    pub(super) fn settle(
        &self,
        mut test: NarrowPhase<'_, '_>,
        islands: &mut DisjointSets,
    ) -> Result<()> {
        let roots = try_collect(self.shells.len(), islands.roots().iter().copied())?;
        let mut whole = try_collect(roots.len(), self.shells.iter().copied())?;
        for (&root, &shell) in roots.iter().zip(&self.shells) {
            whole[root as usize] = self.joined(whole[root as usize], shell);
        }
        let mut is_settled = try_filled(false, roots.len())?;
        for (&root, shell) in roots.iter().zip(0..) {
            let island = whole[root as usize];
            if is_settled[root as usize] || island.top == NO_JOINT {
                continue;
            }
            let other = match island {
                Rider { is_cut: false, .. } if root == shell => {
                    self.nearest_holder(island, root, islands)
                }
                // A bit that is cut from an attachment lies where it touches anything.
                Rider { is_cut: true, is_attachment: true, .. } => {
                    self.touched(shell, &mut test, islands)?
                }
                _ => None,
            };
            other.into_iter().for_each(|other| islands.join(root, other));
            is_settled[root as usize] = other.is_some();
        }
        Ok(())
    }

    /// The nearest shell elsewhere that holds an island's top joint, or else an ancestor of that.
    fn nearest_holder(&self, island: Rider, root: u32, islands: &mut DisjointSets) -> Option<u32> {
        let (own, middle) = (islands.root(root), Aabb::around(&[island.bounds.center()]));
        let distance = |shell: &u32| {
            let bounds = self.shells[*shell as usize].bounds;
            [island.bounds, middle].map(|it| bounds.gap_squared(&it).to_bits())
        };
        let places = [false, true].into_iter().flat_map(|is_attachment| {
            self.rig.lineage(island.top).map(move |joint| self.holders_of(joint, is_attachment))
        });
        places
            .into_iter()
            .find_map(|shells| shells.filter(|&it| islands.root(it) != own).min_by_key(distance))
    }

    fn touched(
        &self,
        shell: u32,
        test: &mut NarrowPhase,
        islands: &mut DisjointSets,
    ) -> Result<Option<u32>> {
        let (own, reach) =
            (islands.root(shell), self.shells[shell as usize].bounds.grown(test.gap()));
        for (rider, other) in self.shells.iter().zip(0..) {
            let may_touch = rider.bounds.overlaps(&reach) && !self.are_kin(shell, other);
            if may_touch && islands.root(other) != own && test.touch(shell, other)? {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }
}
