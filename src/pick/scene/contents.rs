//! A scene's instances, and the edits that keep its tree in step with them.

use super::{Instance, InstanceId};
use crate::Result;
use crate::error::{ensure, error};
use crate::geometry::{Aabb, Transform};
use crate::limits::{MAX_ELEMENTS, check_limit};
use crate::memory::{growth_to_hold, heap_bytes, try_hold, try_with_capacity};
use crate::pick::placement::Placement;
use crate::pick::shape::Body;
use crate::pick::shared::{Follower, Membership, Observer};
use crate::pick::{MeshTree, Shape, Shared};
use crate::spatial::tree::{DynamicTree, Items};
use crate::sync::Lock;
use crate::zone::Zone;
use glam::DVec3;
use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// An id is a generation above one more than its slot's number.
const SLOT_BITS: u32 = 29;
/// About what an element of a set takes.
const SET_ENTRY_BYTES: usize = 24;

/// All that a ray reads of a mesh's instance is in its first [`Member::HOT_BYTES`].
#[repr(C, align(128))]
pub(super) struct Member {
    /// The shape again, if it is a mesh.
    mesh: Option<Arc<Shared<MeshTree>>>,
    /// Zero in an empty slot.
    pub(super) id: InstanceId,
    pub(super) user: u64,
    pub(super) placement: Placement,
    shape: Shape,
    /// How many instances were added before it.
    pub(super) rank: u64,
    pub(super) layers: u32,
    pub(super) is_enabled: bool,
    membership: Option<Membership>,
    owned_bytes: usize,
}

impl Member {
    const HOT_BYTES: usize = 128;
    const NONE: Self = Self {
        mesh: None,
        id: InstanceId(0),
        user: 0,
        placement: Placement::IDENTITY,
        shape: Shape::Sphere { center: DVec3::ZERO, radius: 0.0 },
        rank: 0,
        layers: 0,
        is_enabled: false,
        membership: None,
        owned_bytes: 0,
    };

    pub(super) fn new(instance: Instance, scene: &Arc<impl Observer>) -> Result<Self> {
        let Instance { shape, transform, layers, user, owned_bytes } = instance;
        shape.check()?;
        let (mesh, membership) = match &shape {
            Shape::Mesh(tree) => (Some(tree.clone()), Some(tree.join(scene)?)),
            Shape::Terrain(terrain) => (None, Some(terrain.join(scene)?)),
            _ => (None, None),
        };
        let placement = Placement::new(transform);
        Ok(Self {
            mesh,
            placement,
            shape,
            user,
            layers,
            is_enabled: true,
            membership,
            owned_bytes,
            ..Self::NONE
        })
    }

    pub(super) fn place(&mut self, transform: &Transform) {
        self.placement = Placement::new(*transform);
    }

    /// # Safety
    /// The caller holds the lock of the scene that this member was made for.
    #[inline(always)]
    pub(super) unsafe fn body(&self) -> Body<'_> {
        // SAFETY: the member has joined that scene, so no edit of its shape is running.
        unsafe {
            match &self.mesh {
                Some(tree) => Body::Mesh(tree.through_scene()),
                None => self.shape.body(),
            }
        }
    }

    #[inline]
    pub(super) fn visible_layers(&self) -> u32 {
        if self.is_enabled { self.layers } else { 0 }
    }
}

/// All that a scene's lock guards.
pub(crate) struct Contents {
    slots: Vec<Member>,
    /// For each empty slot, its next id.
    vacant: Vec<InstanceId>,
    pub(super) tree: DynamicTree,
    pub(super) bounds: Aabb,
    pub(super) planes: BTreeSet<usize>,
    /// Each terrain and mesh tree with the slots of its instances.
    uses: BTreeSet<(usize, usize)>,
    /// The [`Instance::owned_bytes`] of those objects, each counted once.
    owned_bytes: usize,
    /// Differs between scenes, so that one does not take another's ids for its own.
    first_generation: u64,
    added: u64,
    /// The count of instances at which an addition rebuilds the tree.
    next_rebuild: usize,
    rebuilds: u64,
}

fn slot_of(id: InstanceId) -> usize {
    ((id.0 % (1 << SLOT_BITS)) as usize).wrapping_sub(1)
}

impl Contents {
    pub(super) fn new() -> Self {
        static SCENES: AtomicU64 = AtomicU64::new(0);
        Self {
            slots: Vec::new(),
            vacant: Vec::new(),
            tree: DynamicTree::new(),
            bounds: Aabb::EMPTY,
            planes: BTreeSet::new(),
            uses: BTreeSet::new(),
            owned_bytes: 0,
            first_generation: SCENES.fetch_add(0x9E37_79B9_7F4A_7C15, Relaxed) >> SLOT_BITS,
            added: 0,
            next_rebuild: 32,
            rebuilds: 0,
        }
    }

    pub(crate) fn count(&self) -> usize {
        self.slots.len() - self.vacant.len()
    }

    pub(crate) fn rebuilds(&self) -> u64 {
        self.rebuilds
    }

    /// The bytes held, but for those of shapes that have a handle of their own.
    pub(crate) fn bytes(&self) -> usize {
        let sets = SET_ENTRY_BYTES * (self.planes.len() + self.uses.len());
        let slots = heap_bytes(&self.slots) + heap_bytes(&self.vacant);
        size_of::<Lock<Self>>() + slots + sets + self.tree.bytes() + self.owned_bytes
    }

    /// The bytes that `added` more instances take, their shapes' aside.
    pub(crate) fn growth_for(&self, added: usize) -> usize {
        let slots = self.slots_for(added);
        let lists = growth_to_hold(&self.slots, slots) + growth_to_hold(&self.vacant, slots);
        lists + self.tree.growth_for(slots) + SET_ENTRY_BYTES * added
    }

    fn slots_for(&self, added: usize) -> usize {
        self.slots.len() + added.saturating_sub(self.vacant.len())
    }

    fn is_used(&self, object: usize) -> bool {
        self.uses.range((object, 0)..=(object, usize::MAX)).next().is_some()
    }

    #[inline(always)]
    pub(super) fn member(&self, slot: usize) -> &Member {
        &self.slots[slot]
    }

    #[inline(always)]
    pub(super) fn memory(&self) -> Items {
        Items {
            start: self.slots.as_ptr().cast(),
            stride: size_of::<Member>(),
            hot_bytes: Member::HOT_BYTES,
        }
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.slots.iter().filter(|member| member.id.0 != 0)
    }

    fn find(&mut self, id: InstanceId) -> Result<&mut Member> {
        ensure!(id.0 != 0, NullHandle, "the instance is null");
        let member = self.slots.get_mut(slot_of(id));
        member.filter(|member| member.id == id).ok_or_else(|| {
            error!(StaleHandle, "the instance {:#x} is stale: removed, or not of this scene", id.0)
        })
    }

    pub(super) fn add_all(&mut self, members: Vec<Member>) -> Result<Vec<InstanceId>> {
        let slots = self.slots_for(members.len());
        check_limit(slots as u64, "instances", MAX_ELEMENTS - 1, "2^28 - 1")?;
        try_hold(&mut self.vacant, slots)?;
        try_hold(&mut self.slots, slots)?;
        self.tree.reserve(slots)?;
        let mut ids = try_with_capacity(members.len())?;
        for member in members {
            match self.add(member) {
                Ok(id) => ids.push(id),
                Err(error) => {
                    return ids.iter().try_for_each(|&id| self.remove(id)).and(Err(error));
                }
            }
        }
        if self.count() >= self.next_rebuild {
            // Without the memory for it, the tree that there is still serves.
            let _ = self.rebuild();
        }
        self.bounds = self.tree.bounds();
        Ok(ids)
    }

    fn add(&mut self, member: Member) -> Result<InstanceId> {
        let unused = InstanceId(self.first_generation << SLOT_BITS | (self.slots.len() as u64 + 1));
        let id = self.vacant.last().copied().unwrap_or(unused);
        let slot = slot_of(id);
        match Self::bounds_of(&member) {
            Some(bounds) => self.tree.insert(slot, bounds, member.layers)?,
            None => self.planes.extend([slot]),
        }
        if self.vacant.pop().is_none() {
            self.slots.push(Member::NONE);
        }
        if let Some(object) = member.membership.as_ref().map(Membership::object) {
            if !self.is_used(object) {
                self.owned_bytes += member.owned_bytes;
            }
            self.uses.insert((object, slot));
        }
        self.slots[slot] = Member { id, rank: self.added, ..member };
        self.added += 1;
        Ok(id)
    }

    pub(crate) fn remove(&mut self, id: InstanceId) -> Result<()> {
        let slot = slot_of(id);
        if let Some(object) = self.find(id)?.membership.as_ref().map(Membership::object) {
            self.uses.remove(&(object, slot));
            if !self.is_used(object) {
                self.owned_bytes -= self.slots[slot].owned_bytes;
            }
        }
        if !self.planes.remove(&slot) {
            self.tree.remove(slot);
            self.bounds = self.tree.bounds();
        }
        self.slots[slot] = Member::NONE;
        self.vacant.push(InstanceId(id.0.wrapping_add(1 << SLOT_BITS)));
        Ok(())
    }

    pub(super) fn edit(&mut self, id: InstanceId, change: impl FnOnce(&mut Member)) -> Result<()> {
        change(self.find(id)?);
        self.refresh(slot_of(id));
        Ok(())
    }

    /// Moves all the instances or none.
    pub(crate) fn place_all(
        &mut self,
        ids: impl ExactSizeIterator<Item = InstanceId> + Clone,
        transform_at: impl Fn(usize) -> Transform,
    ) -> Result<()> {
        let _zone = Zone::Move.enter();
        for (at, id) in ids.clone().enumerate() {
            self.find(id).map_err(|error| error.within(format_args!("instances[{at}]")))?;
        }
        let Self { slots, tree, .. } = self;
        let count = ids.len();
        let moved = ids.map(slot_of).enumerate().filter_map(|(at, slot)| {
            let member = &mut slots[slot];
            member.place(&transform_at(at));
            Some((slot, Self::bounds_of(member)?, member.visible_layers()))
        });
        tree.update_all(count, moved);
        self.bounds = self.tree.bounds();
        Ok(())
    }

    /// The box around a member of this scene. `None` for a plane, which no box holds.
    fn bounds_of(member: &Member) -> Option<Aabb> {
        // SAFETY: contents are only reached through their scene's lock.
        let body = unsafe { member.body() };
        (!matches!(body, Body::Plane(_))).then(|| body.world_bounds(&member.placement))
    }

    fn refresh(&mut self, slot: usize) {
        let member = self.member(slot);
        if let Some(bounds) = Self::bounds_of(member) {
            self.tree.update(slot, bounds, member.visible_layers());
            self.bounds = self.tree.bounds();
        }
    }

    pub(crate) fn rebuild(&mut self) -> Result<()> {
        self.tree.rebuild()?;
        self.next_rebuild = (2 * self.count()).max(32);
        self.rebuilds += 1;
        Ok(())
    }
}

impl Follower for Contents {
    /// Takes the new bounds of every instance of a terrain or a mesh tree.
    fn follow_edit(&mut self, object: usize) {
        let uses = std::mem::take(&mut self.uses);
        uses.range((object, 0)..=(object, usize::MAX)).for_each(|&(_, slot)| self.refresh(slot));
        self.uses = uses;
    }
}
