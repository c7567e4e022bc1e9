//! Instances of shapes, meshes and terrains, picked together in world distance.

mod contents;
mod instance;
mod query;

pub(crate) use contents::Contents;
pub use instance::{Filter, Instance, InstanceId, SceneHit};

use super::shared::{Follower, Observer};
use super::{Frustum, Ray, RayOptions, SelectMode, Shape};
use crate::Result;
use crate::geometry::Transform;
use crate::memory::try_with_capacity;
use crate::sync::{Lock, ReadGuard, WriteGuard};
use contents::Member;
use std::sync::Arc;

/// A set of instances that any thread may query or edit.
///
/// ```
/// use kerf::geometry::Transform;
/// use kerf::glam::DVec3;
/// use kerf::pick::{Filter, Instance, Ray, RayOptions, Scene, Shape};
///
/// let scene = Scene::new();
/// let ball = Shape::Sphere { center: DVec3::X * 5.0, radius: 1.0 };
/// let ball = scene.add(Instance::new(ball, Transform::IDENTITY))?;
/// let ray = Ray::new(DVec3::ZERO, DVec3::X)?;
/// let found = scene.raycast(&ray, &RayOptions::default(), &Filter::default())?;
/// assert_eq!(found.map(|found| (found.instance, found.hit.distance)), Some((ball, 4.0)));
/// # Ok::<(), kerf::Error>(())
/// ```
pub struct Scene(Lock<Contents>);

impl Scene {
    /// An empty scene.
    pub fn new() -> Arc<Self> {
        Arc::new(Self(Lock::new(Contents::new())))
    }

    #[inline(always)]
    pub(crate) fn read(&self) -> Result<ReadGuard<'_, Contents>> {
        self.0.read()
    }

    #[inline(always)]
    pub(crate) fn lock(&self) -> &Lock<Contents> {
        &self.0
    }

    pub(crate) fn write(&self) -> Result<WriteGuard<'_, Contents>> {
        self.0.write()
    }

    /// Adds an instance.
    pub fn add(self: &Arc<Self>, instance: Instance) -> Result<InstanceId> {
        Ok(self.add_all(vec![instance], |_| Ok(()))?.1[0])
    }

    /// Adds all the instances or none, if `admit` allows it. Gives the scene still locked.
    pub(crate) fn add_all(
        self: &Arc<Self>,
        instances: Vec<Instance>,
        admit: impl FnOnce(&Contents) -> Result<()>,
    ) -> Result<(WriteGuard<'_, Contents>, Vec<InstanceId>)> {
        let mut members = try_with_capacity(instances.len())?;
        for instance in instances {
            members.push(Member::new(instance, self)?);
        }
        let mut contents = self.write()?;
        admit(&contents)?;
        let ids = contents.add_all(members)?;
        Ok((contents, ids))
    }

    /// Removes an instance.
    pub fn remove(&self, instance: InstanceId) -> Result<()> {
        self.write()?.remove(instance)
    }

    /// Moves an instance.
    pub fn set_transform(&self, instance: InstanceId, transform: &Transform) -> Result<()> {
        self.write()?.edit(instance, |member| member.place(transform))
    }

    /// Moves many instances, or on an error none.
    pub fn set_transforms(&self, moves: &[(InstanceId, Transform)]) -> Result<()> {
        self.write()?.place_all(moves.iter().map(|it| it.0), |at| moves[at].1)
    }

    /// Hides an instance from every query, or shows it again.
    pub fn set_enabled(&self, instance: InstanceId, is_enabled: bool) -> Result<()> {
        self.write()?.edit(instance, |member| member.is_enabled = is_enabled)
    }

    /// Puts an instance on other layers.
    pub fn set_layers(&self, instance: InstanceId, layers: u32) -> Result<()> {
        self.write()?.edit(instance, |member| member.layers = layers)
    }

    /// Rebuilds the tree over the instances, for the quickest queries. No answer changes.
    pub fn optimize(&self) -> Result<()> {
        self.write()?.rebuild()
    }

    /// The nearest hit. Of several at one distance it is on the instance that was added first.
    pub fn raycast(
        &self,
        ray: &Ray,
        options: &RayOptions,
        filter: &Filter<'_>,
    ) -> Result<Option<SceneHit>> {
        Ok(self.read()?.raycast(ray, options, filter))
    }

    /// Visits each instance in a frustum, with its user value. `visit` must not use the scene.
    pub fn select(
        &self,
        frustum: &Frustum,
        mode: SelectMode,
        filter: &Filter<'_>,
        mut visit: impl FnMut(InstanceId, u64),
    ) -> Result<()> {
        self.read()?.select(frustum, mode, filter, &mut visit);
        Ok(())
    }

    /// Visits each instance that touches a sphere, a box, a capsule or a hull, with its user value.
    /// `visit` must not use the scene.
    pub fn overlap(
        &self,
        (shape, transform): (&Shape, &Transform),
        filter: &Filter<'_>,
        mut visit: impl FnMut(InstanceId, u64),
    ) -> Result<()> {
        self.read()?.overlap(&shape.volume(transform)?, filter, &mut visit);
        Ok(())
    }
}

impl Observer for Scene {
    fn follower(&self) -> &Lock<dyn Follower> {
        &self.0
    }
}
