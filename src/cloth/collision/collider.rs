//! Shapes that cloth stays outside of.

use super::skin::Skin;
use super::solids::Solid;
use super::triangles::Triangles;
use crate::Result;
use crate::cloth::options::check_place;
use crate::cloth::points::Point;
use crate::convex::Hull;
use crate::error::{ensure, error};
use crate::geometry::{MAX_COORDINATE, Plane, Random, Transform, check_points};
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::mesh::Mesh;
use crate::pick::{Shared, Terrain};
use crate::zone::Zone;
use glam::{DVec3, Mat3, Mat4, Vec3};
use parking_lot::{RwLock, RwLockReadGuard};
use std::sync::Arc;

/// A shape with a place in the world, which any number of cloths can stay outside of.
///
/// Clones are the same collider. Each step of a cloth sweeps it from where that cloth last saw it
/// to where it is now.
#[derive(Clone)]
pub struct Collider(Arc<RwLock<State>>);

#[derive(Clone)]
pub(super) enum Shape {
    Solid(Solid),
    Triangles(Arc<Triangles>),
    Terrain(Arc<Shared<Terrain>>),
}

#[derive(Clone)]
pub(super) struct State {
    pub(super) shape: Shape,
    /// A hash of the shape as it was made, by which a saved state knows it again.
    pub(super) fingerprint: u64,
    pub(super) transform: Transform,
    pub(super) friction: f32,
    /// How often it was teleported.
    pub(super) teleports: u32,
    /// A mesh's vertices, once they have been moved.
    pub(super) vertices: Vec<Point>,
    /// New vertices, while they are checked.
    staged: Vec<Vec3>,
    skin: Option<Skin>,
}

fn check_length(length: f32, name: &str) -> Result<()> {
    ensure!(
        (0.0..=MAX_COORDINATE).contains(&length),
        "{name} is {length}; it must be from 0 to 1e12"
    );
    Ok(())
}

impl std::fmt::Debug for Collider {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Collider").finish_non_exhaustive()
    }
}

impl Shape {
    fn fingerprint(&self) -> u64 {
        fn hash(kind: u64, points: impl IntoIterator<Item = Vec3>) -> u64 {
            let numbers = points.into_iter().flat_map(|point| point.to_array());
            numbers.fold(kind, |all, number| Random(all ^ u64::from(number.to_bits())).bits())
        }
        match self {
            &Self::Solid(Solid::HalfSpace { normal, distance }) => {
                hash(1, [normal, Vec3::splat(distance as f32)])
            }
            &Self::Solid(Solid::Capsule { ends: [from, to], radii: [first, second] }) => {
                hash(2, [from, to, Vec3::new(first, second, 0.0)])
            }
            &Self::Solid(Solid::Box { center, half_size, .. }) => hash(3, [center, half_size]),
            Self::Triangles(mesh) => hash(4, mesh.vertices.iter().map(|vertex| vertex.position)),
            Self::Terrain(_) => 5,
        }
    }
}

impl Collider {
    fn new(shape: Shape, skin: Option<Skin>) -> Self {
        let (transform, vertices, staged) = (Transform::IDENTITY, Vec::new(), Vec::new());
        Self(Arc::new(RwLock::new(State {
            fingerprint: shape.fingerprint(),
            shape,
            transform,
            friction: 1.0,
            teleports: 0,
            vertices,
            staged,
            skin,
        })))
    }

    /// Everything behind a plane.
    pub fn plane(plane: Plane) -> Result<Self> {
        let distance = plane.distance();
        ensure!(
            distance.abs() <= 1e12,
            "the plane lies {distance} from the origin, farther than 1e12"
        );
        Ok(Self::new(Shape::Solid(Solid::behind(&plane)), None))
    }

    /// A ball.
    pub fn sphere(center: Vec3, radius: f32) -> Result<Self> {
        check_place(center, format_args!("center"))?;
        check_length(radius, "radius")?;
        Self::capsule([center; 2], [radius; 2])
    }

    /// Two balls and the cone between them.
    pub fn capsule(ends: [Vec3; 2], radii: [f32; 2]) -> Result<Self> {
        check_points(&ends, "ends")?;
        check_length(radii[0], "radii[0]")?;
        check_length(radii[1], "radii[1]")?;
        Ok(Self::new(Shape::Solid(Solid::Capsule { ends, radii }), None))
    }

    /// A box along the collider's own axes.
    pub fn cuboid(center: Vec3, half_extents: Vec3) -> Result<Self> {
        check_place(center, format_args!("center"))?;
        half_extents
            .to_array()
            .into_iter()
            .try_for_each(|half| check_length(half, "half_extents"))?;
        Ok(Self::new(
            Shape::Solid(Solid::Box { center, axes: Mat3::IDENTITY, half_size: half_extents }),
            None,
        ))
    }

    /// A convex hull.
    pub fn hull(hull: &Hull) -> Result<Self> {
        let triangles = Triangles::new(hull.vertices(), &hull.triangles().collect::<Vec<_>>())?;
        Ok(Self::new(Shape::Triangles(Arc::new(triangles)), None))
    }

    /// A mesh, closed or open. Both sides of each triangle stop cloth. With joints and weights it
    /// can be [posed](Self::set_pose).
    pub fn mesh(mesh: &Mesh) -> Result<Self> {
        let triangles = Triangles::new(mesh.positions(), mesh.triangles())?;
        Ok(Self::new(Shape::Triangles(Arc::new(triangles)), Skin::of(mesh)?))
    }

    /// A terrain, which is solid below its surface. The collider follows its edits.
    pub fn terrain(terrain: Arc<Shared<Terrain>>) -> Self {
        Self::new(Shape::Terrain(terrain), None)
    }

    /// Moves the collider. The next step sweeps it there, pushing cloth on its way.
    pub fn set_transform(&self, transform: &Transform) {
        self.0.write().transform = *transform;
    }

    /// Makes the next step take the collider as it finds it, with no sweep from where it was.
    pub fn teleport(&self) {
        let mut state = self.0.write();
        state.teleports = state.teleports.wrapping_add(1);
    }

    /// Multiplies the friction of each cloth's material against this collider. It starts at 1.
    pub fn set_friction(&self, friction: f32) -> Result<()> {
        ensure!(
            (0.0..=1e6).contains(&friction),
            "friction is {friction}; it must be from 0 to 1e6"
        );
        self.0.write().friction = friction;
        Ok(())
    }

    /// Moves every vertex of a mesh, in the collider's own space.
    pub fn set_vertices(&self, positions: &[Vec3]) -> Result<()> {
        self.set_vertices_from(positions.len(), |staged| staged.copy_from_slice(positions))
    }

    pub(crate) fn set_vertices_from(
        &self,
        count: usize,
        fill: impl FnOnce(&mut [Vec3]),
    ) -> Result<()> {
        let mut state = self.0.write();
        let expected = state.triangles()?.vertices.len();
        ensure!(
            count == expected,
            "there are {count} positions, but the collider has {expected} vertices"
        );
        state.deform("positions", |state| sized(&mut state.staged, count).map(fill))
    }

    /// Skins a mesh. Each joint's matrix takes the mesh's bind pose to the collider's own space.
    pub fn set_pose(&self, matrices: &[Mat4]) -> Result<()> {
        self.set_pose_from(matrices.len(), |joint| matrices[joint])
    }

    pub(crate) fn set_pose_from(&self, count: usize, matrix: impl Fn(usize) -> Mat4) -> Result<()> {
        let mut state = self.0.write();
        let vertex_count = state.triangles()?.vertices.len();
        let no_skin = || error!(InvalidArgument, "the collider's mesh has no joints and weights");
        state.deform("the posed positions", |State { skin, staged, .. }| {
            skin.as_mut().ok_or_else(no_skin)?.apply(count, matrix, sized(staged, vertex_count)?)
        })
    }

    /// Another collider that is as this one is now.
    pub(crate) fn twin(&self) -> Self {
        Self(Arc::new(RwLock::new(self.state().clone())))
    }

    pub(crate) fn transform(&self) -> Transform {
        self.state().transform
    }

    /// Whether a point of its own space lies within the shape that it was made with.
    pub(crate) fn holds(&self, point: DVec3) -> Result<bool> {
        match &self.state().shape {
            Shape::Solid(solid) => Ok(solid.distance(point.as_vec3()).0 <= 0.0),
            Shape::Triangles(mesh) => Ok(mesh.encloses(point)),
            Shape::Terrain(_) => Err(error!(InvalidArgument, "a terrain is no volume to pin in")),
        }
    }

    pub(super) fn state(&self) -> RwLockReadGuard<'_, State> {
        self.0.read()
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// A collider of this mesh holds no fewer.
    pub(crate) fn least_bytes(mesh: &Mesh) -> u64 {
        (size_of::<Point>() * mesh.positions().len() + size_of_val(mesh.triangles())) as u64
    }

    /// What the first move of a mesh's vertices takes.
    pub(crate) fn bytes_to_deform(&self) -> u64 {
        let state = self.state();
        let count = state.triangles().map_or(0, |triangles| triangles.vertices.len());
        let missing = |held: usize, each: usize| (count.saturating_sub(held) * each) as u64;
        missing(state.vertices.len(), size_of::<Point>())
            + missing(state.staged.len(), size_of::<Vec3>())
    }

    pub(crate) fn bytes(&self) -> usize {
        let state = self.state();
        size_of::<State>()
            + if let Shape::Triangles(triangles) = &state.shape { triangles.bytes() } else { 0 }
            + heap_bytes(&state.vertices)
            + heap_bytes(&state.staged)
            + state.skin.as_ref().map_or(0, Skin::bytes)
    }
}

impl State {
    /// Commits what `stage` prepares. A failure gives back the memory that it was the first to take.
    fn deform(&mut self, name: &str, stage: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let _zone = Zone::ClothColliders.enter();
        let was_posed = self.skin.as_ref().is_some_and(|skin| skin.matrices.capacity() > 0);
        let result = stage(self).and_then(|()| self.commit(name));
        if result.is_err() {
            if self.vertices.is_empty() {
                self.staged = Vec::new();
            }
            self.skin.iter_mut().filter(|_| !was_posed).for_each(|skin| skin.matrices = Vec::new());
        }
        result
    }

    /// Makes the staged vertices the mesh's own, if they are all fit to be.
    fn commit(&mut self, name: &str) -> Result<()> {
        check_points(&self.staged, name)?;
        for (vertex, position) in
            sized(&mut self.vertices, self.staged.len())?.iter_mut().zip(&self.staged)
        {
            vertex.position = *position;
        }
        Ok(())
    }

    fn triangles(&self) -> Result<&Arc<Triangles>> {
        match &self.shape {
            Shape::Triangles(triangles) => Ok(triangles),
            _ => Err(error!(
                InvalidArgument,
                "the collider is not a mesh, so it has no vertices to move"
            )),
        }
    }
}

fn sized<T: Clone + Default>(vector: &mut Vec<T>, count: usize) -> Result<&mut [T]> {
    try_reserve_exact(vector, count - vector.len())?;
    vector.resize(count, T::default());
    Ok(vector)
}
