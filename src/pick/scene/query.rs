//! Rays, sphere casts, rectangles and volumes through a scene.

use super::contents::{Contents, Member};
use super::{Filter, InstanceId, SceneHit};
use crate::geometry::Aabb;
use crate::geometry::lanes::with_lanes;
use crate::pick::cast::Cast;
use crate::pick::overlap::Volume;
use crate::pick::placement::Placement;
use crate::pick::probe::Probe;
use crate::pick::shape::Found;
use crate::pick::{Frustum, Ray, RayOptions, SelectMode};
use glam::DVec3;

impl Filter<'_> {
    fn has_layer_of(&self, member: &Member) -> bool {
        member.visible_layers() & self.layers != 0
    }

    #[inline]
    fn ignores(&self, member: &Member) -> bool {
        self.ignores.is_some_and(|ignores| ignores(member.id))
    }
}

/// The best hit so far.
struct Search<'a> {
    ray: &'a Ray,
    options: &'a RayOptions,
    filter: &'a Filter<'a>,
    /// Negative once the search is over.
    limit: f64,
    best: Option<(&'a Member, Found)>,
}

impl<'a> Search<'a> {
    /// Takes an instance on one of the filter's layers.
    #[inline(always)]
    fn offer(&mut self, member: &'a Member) {
        if self.filter.ignores(member) {
            return;
        }
        // SAFETY: a search lives within a call on its members' contents, under their lock.
        let body = unsafe { member.body() };
        if let Some(found) = body.nearest(self.ray, &member.placement, self.options, self.limit)
            && self.best.as_ref().is_none_or(|(other, best)| {
                found.distance() < best.distance() || member.rank < other.rank
            })
        {
            self.limit = if self.options.any_hit { -1.0 } else { found.distance() };
            self.best = Some((member, found));
        }
    }
}

impl Contents {
    #[inline(always)]
    pub(crate) fn raycast(
        &self,
        ray: &Ray,
        options: &RayOptions,
        filter: &Filter<'_>,
    ) -> Option<SceneHit> {
        let mut search = Search { ray, options, filter, limit: ray.max_distance, best: None };
        if !self.planes.is_empty() {
            let planes = self.planes.iter().map(|&slot| self.member(slot));
            planes.filter(|plane| filter.has_layer_of(plane)).for_each(|it| search.offer(it));
        }
        if !self.bounds.is_empty() {
            with_lanes!(simd => {
                let cast = Cast::new(ray, None, options, &self.bounds, search.limit);
                let probe = Probe::new(&cast, DVec3::ZERO, cast.reach);
                for root in self.tree.roots() {
                    self.tree.tree().walk(
                        simd,
                        (root, probe.box_ray()),
                        probe.steps_to(search.limit),
                        Some(filter.layers),
                        self.memory(),
                        #[inline(always)]
                        |slots| {
                            search.offer(self.member(slots.start));
                            probe.steps_to(search.limit)
                        },
                    );
                }
            });
        }
        let (member, found) = search.best.as_ref()?;
        // SAFETY: contents are only reached through their scene's lock.
        let hit = unsafe { member.body() }.hit(ray, &member.placement, found, options);
        Some(SceneHit { hit, instance: member.id, user: member.user })
    }

    pub(crate) fn select(
        &self,
        frustum: &Frustum,
        mode: SelectMode,
        filter: &Filter<'_>,
        visit: &mut dyn FnMut(InstanceId, u64),
    ) {
        let offer = |member: &Member| {
            if filter.has_layer_of(member)
                && !filter.ignores(member)
                // SAFETY: contents are only reached through their scene's lock.
                && frustum.selects(unsafe { member.body() }, &member.placement, mode)
            {
                visit(member.id, member.user);
            }
        };
        // An origin may lie outside its instance's box.
        if mode == SelectMode::Origin {
            return self.members().for_each(offer);
        }
        let sides = frustum.sides(&Placement::IDENTITY);
        self.visit_within(|bounds| sides.meet(bounds), offer);
    }

    pub(crate) fn overlap(
        &self,
        volume: &Volume,
        filter: &Filter<'_>,
        visit: &mut dyn FnMut(InstanceId, u64),
    ) {
        let region = volume.world_bounds();
        let offer = |member: &Member| {
            if filter.has_layer_of(member)
                && !filter.ignores(member)
                // SAFETY: contents are only reached through their scene's lock.
                && volume.touches(unsafe { member.body() }, &member.placement)
            {
                visit(member.id, member.user);
            }
        };
        self.visit_within(|bounds| bounds.overlaps(&region), offer);
    }

    /// Visits the planes, and the instances whose boxes `enters` lets in.
    fn visit_within(&self, enters: impl Fn(&Aabb) -> bool, mut visit: impl FnMut(&Member)) {
        self.planes.iter().for_each(|&slot| visit(self.member(slot)));
        self.tree.tree().any_leaf_under(self.tree.roots(), enters, |slots| {
            visit(self.member(slots.start));
            false
        });
    }
}
