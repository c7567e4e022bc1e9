//! Layers of cloth. Each shows the ones over it a shell: a collider that has its shape.

use crate::Result;
use crate::cloth::collision::Collider;
use crate::cloth::normals::find_normals;
use crate::cloth::particles::Particles;
use crate::cloth::points::Point;
use crate::cloth::surface::Surface;
use crate::geometry::{Aabb, Transform};
use crate::memory::{heap_bytes, try_collect};
use crate::mesh::MeshBuilder;
use crate::spatial::closest::area_normal;
use parking_lot::Mutex;
use std::sync::{Arc, Weak};

/// A shell stands off its cloth by this share of an edge, since both layers are drawn curved.
const STANDOFF: f32 = 0.15;

/// Layers slide on each other, or a coat that has ridden up would stay there.
const FRICTION: f32 = 0.0;

/// Empty while its cloth is culled.
type Slot = Mutex<Option<Collider>>;

/// The layers of a group so far, the innermost first.
#[derive(Default)]
pub(crate) struct Group(Vec<Weak<Slot>>);

struct Shell {
    collider: Collider,
    /// Of the cloth's topology.
    version: u64,
    /// Along the cloth's normals, outwards.
    standoff: f32,
}

#[derive(Default)]
pub(crate) struct Layer {
    slot: Option<Arc<Slot>>,
    shell: Option<Shell>,
    beneath: Vec<Weak<Slot>>,
    normals: Vec<Point>,
}

/// A copy of a cloth is in no group.
impl Clone for Layer {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Group {
    pub(crate) fn next_layer(&mut self, is_outermost: bool) -> Layer {
        let (slot, beneath) = ((!is_outermost).then(Arc::default), self.0.clone());
        self.0.extend(slot.iter().map(Arc::downgrade));
        Layer { slot, beneath, ..Layer::default() }
    }
}

impl Layer {
    pub(super) fn beneath(&self) -> impl Iterator<Item = Collider> {
        self.beneath.iter().filter_map(|slot| slot.upgrade()?.lock().clone())
    }

    pub(crate) fn hide(&self) {
        self.slot.iter().for_each(|slot| *slot.lock() = None);
    }

    /// Brings the shell to where the cloth is shown.
    pub(crate) fn show(&mut self, surface: &Surface, particles: &Particles, transform: &Transform) {
        let Some(slot) = &self.slot else { return };
        if self.shell.as_ref().is_none_or(|shell| shell.version != surface.version()) {
            // Cloth that has no triangle left has no shell.
            self.shell = Shell::of(surface, particles).ok();
        }
        let placed = self.shell.as_ref().and_then(|Shell { collider, standoff, .. }| {
            find_normals(surface, &particles.shown, &mut self.normals);
            collider.set_transform(transform);
            let moved = collider.set_vertices_from(particles.len(), |places| {
                for ((place, point), normal) in
                    places.iter_mut().zip(&particles.shown).zip(&self.normals)
                {
                    *place = point.position + normal.position * *standoff;
                }
            });
            moved.is_ok().then(|| collider.clone())
        });
        *slot.lock() = placed;
    }

    pub(super) fn bytes(&self) -> usize {
        self.shell.as_ref().map_or(0, |shell| shell.collider.bytes()) + heap_bytes(&self.normals)
    }
}

impl Shell {
    fn of(surface: &Surface, particles: &Particles) -> Result<Self> {
        let points = try_collect(particles.len(), particles.data.iter().map(|it| it.start))?;
        let live = surface.live_triangles().map(|it| it.1);
        let mut triangles = try_collect(surface.triangle_count(), live)?;
        let (middle, mut flux, mut area) = (Aabb::around(&points).center().as_dvec3(), 0.0, 0.0);
        for triangle in &triangles {
            let corners = triangle.map(|at| points[at as usize].as_dvec3());
            flux += area_normal(corners).dot(corners[0] - middle);
            area += area_normal(corners).length();
        }
        let mut standoff = STANDOFF * (area / triangles.len().max(1) as f64).sqrt() as f32;
        // A tube that faced in would be a room, and hold the outer layers inside.
        if flux < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            standoff = -standoff;
        }
        let collider = Collider::mesh(&MeshBuilder::new(points, triangles).build()?)?;
        collider.set_friction(FRICTION)?;
        Ok(Self { collider, version: surface.version(), standoff })
    }
}
