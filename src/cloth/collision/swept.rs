//! A collider as one cloth sees it: in that cloth's space, on its way through one step.

use super::collider::{Collider, Shape, State};
use super::placement::{Path, Placement, is_same, place_bounds, relative, seen_from};
use super::solids::Solid;
use super::track::{Start, Track, through};
use super::triangles::{Deformed, MeshView};
use crate::Result;
use crate::cloth::drive::{Advance, Landmarks};
use crate::cloth::options::ClothOptions;
use crate::geometry::{Aabb, Pen, Transform};
use crate::record::{Reader, Writer, require};
use glam::{DAffine3, DVec3, Vec3};

/// A mesh that has not deformed for so many seconds is rigid.
const PAUSE: f32 = 1.0;

/// What has happened to a collider since the last step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// It sweeps through its reach.
    Moved,
    /// It has jumped, so it may hold particles that are within its reach.
    Jumped,
    /// It is new, or has been edited or teleported.
    Replaced,
}

#[derive(Clone)]
pub(super) struct SweptCollider {
    pub(super) collider: Collider,
    /// Whether the cloth's ties gave it, and not the host.
    pub(super) is_own: bool,
    pub(super) fingerprint: u64,
    pub(super) shape: Shape,
    track: Track,
    teleports: u32,
    path: Path,
    /// Boxed, or the compiler may read into a `None`, which Valgrind reports to hosts.
    deformed: Option<Box<Deformed>>,
    /// Around all that it covers during the step. This and what follows are seen from the
    /// solver's origin.
    pub(super) reach: Aabb,
    pub(super) is_moving: bool,
    pub(super) place: Placement,
    /// The shape in its place, if it is a solid.
    pub(super) solid: Option<Solid>,
    next: DAffine3,
}

impl SweptCollider {
    pub(super) fn new(collider: &Collider, is_own: bool) -> Self {
        let state = collider.state();
        Self {
            collider: collider.clone(),
            is_own,
            fingerprint: state.fingerprint,
            shape: state.shape.clone(),
            track: Track::default(),
            teleports: 0,
            path: Path::default(),
            deformed: None,
            reach: Aabb::EMPTY,
            is_moving: false,
            place: Placement::default(),
            solid: None,
            next: DAffine3::IDENTITY,
        }
    }

    pub(super) fn friction(&self) -> f32 {
        self.track.friction
    }

    /// Makes the next step take it as it finds it.
    pub(super) fn forget_motion(&mut self) {
        self.track.detector.has_seen = false;
    }

    /// Whether a hitch makes it move faster than it did for the host.
    pub(super) fn is_hurried(&self) -> bool {
        self.track.is_hurried
    }

    /// Whether a step has placed it.
    pub(super) fn is_placed(&self) -> bool {
        !self.reach.is_empty()
    }

    /// Whether it is a mesh that deforms, or has lately: an animation may hold a pose for a moment.
    pub(super) fn is_animated(&self) -> bool {
        self.track.animated_for > 0.0
    }

    fn is_deforming(&self) -> bool {
        self.deformed.as_ref().is_some_and(|deformed| deformed.is_changing)
    }

    #[inline]
    pub(super) fn mesh(&self) -> Option<MeshView<'_>> {
        let Shape::Triangles(mesh) = &self.shape else { return None };
        Some(MeshView::new(mesh, self.deformed.as_deref(), self.place.progress))
    }

    /// Draws it where the latest step saw it: a mesh or a terrain only near `region`.
    pub(super) fn draw(&self, region: &Aabb, pen: &mut Pen) {
        let pose = &self.track.seen;
        let near = place_bounds(region, &pose.inverse());
        let mut triangle = |corners: [Vec3; 3]| {
            pen.triangle(corners.map(|corner| pose.transform_point3(corner.as_dvec3())));
        };
        match &self.shape {
            Shape::Solid(solid) => solid.placed(pose).draw(region, pen),
            Shape::Triangles(mesh) => {
                mesh.visit_near(self.deformed.as_deref(), &near, &mut triangle)
            }
            Shape::Terrain(terrain) => {
                // One that a fault has interrupted is reported by the next step.
                let Ok(terrain) = terrain.read() else { return };
                terrain.any_in_box(&near, |corners| {
                    triangle(corners);
                    false
                });
            }
        }
    }

    /// Its box in its own space, and how often a terrain was edited.
    fn bounds_and_version(&self) -> Result<(Aabb, u32)> {
        Ok(match &self.shape {
            Shape::Solid(solid) => (solid.bounds(), 0),
            Shape::Triangles(triangles) => (triangles.bounds(), 0),
            Shape::Terrain(terrain) => {
                let terrain = terrain.read()?;
                let mut bounds = terrain.bounds();
                // All that lies under it is solid.
                bounds.min.y -= bounds.diagonal();
                (bounds, terrain.revision() as u32)
            }
        })
    }

    /// Fails if the coming step could not look at it. Else gives what that step takes to follow a
    /// mesh that has begun to deform.
    pub(super) fn missing_bytes(&self) -> Result<usize> {
        self.bounds_and_version()?;
        Ok(match (&self.shape, &self.deformed) {
            (Shape::Triangles(mesh), None) if !self.collider.state().vertices.is_empty() => {
                size_of::<Deformed>() + Deformed::estimate_bytes(mesh)
            }
            _ => 0,
        })
    }

    /// Points that stand for it, in its own space: its vertices if it deforms, or else the corners
    /// of its part that is nearest to `region` of the cloth's space.
    fn landmarks(&self, state: &State, pose: &DAffine3, bounds: &Aabb, region: &Aabb) -> Landmarks {
        if let (Shape::Triangles(mesh), Some(_)) = (&self.shape, &self.deformed) {
            return mesh.landmarks(if state.vertices.is_empty() {
                &mesh.vertices
            } else {
                &state.vertices
            });
        }
        let near = place_bounds(region, &pose.inverse());
        let size = near.size().min(bounds.size());
        let min = (near.center() - 0.5 * size).min(bounds.max - size).max(bounds.min);
        std::array::from_fn(|at| {
            let is_high = glam::BVec3::new(at & 1 != 0, at & 2 != 0, at & 4 != 0);
            Vec3::select(is_high, min + size, min).as_dvec3()
        })
    }

    /// Where its landmarks were at the last step and are now, unless it is new or was teleported.
    pub(super) fn motion(&self, cloth: &Transform, region: &Aabb) -> Option<[Landmarks; 2]> {
        let (bounds, state) = (self.bounds_and_version().ok()?.0, self.collider.state());
        let marks = self.landmarks(&state, &self.track.seen, &bounds, region);
        let [seen, now] =
            [self.track.seen, relative(&state.transform, cloth)].map(|it| through(&it, &marks));
        let seen = if self.deformed.is_some() { self.track.detector.seen } else { seen };
        (self.track.detector.has_seen && self.teleports == state.teleports).then_some([seen, now])
    }

    /// Lays out its way through the coming step.
    pub(super) fn observe(
        &mut self,
        options: &ClothOptions,
        advance: &Advance,
        origin: Vec3,
        thickness: f32,
    ) -> Change {
        // A terrain that a fault has just interrupted is reported by the next step.
        let (bounds, terrain_version) = self.bounds_and_version().unwrap_or((Aabb::EMPTY, 0));
        let collider = self.collider.clone();
        let (state, old) = (collider.state(), &self.track);
        let is_teleported =
            std::mem::replace(&mut self.teleports, state.teleports) != state.teleports;
        let is_edited = !old.detector.has_seen
            || (old.friction, old.terrain_version) != (state.friction, terrain_version);
        let now = relative(&state.transform, &advance.transform);
        let now = if is_same(&old.seen, &now, thickness) { old.seen } else { now };
        (self.track.friction, self.track.terrain_version) = (state.friction, terrain_version);
        if let (Shape::Triangles(mesh), None, false) =
            (&self.shape, &self.deformed, state.vertices.is_empty())
        {
            self.deformed = Some(Box::new(Deformed::new(mesh)));
            let marks = mesh.landmarks(&mesh.vertices);
            self.track.aim_detector(&marks);
        }

        let region = Aabb { min: advance.bounds.min + origin, max: advance.bounds.max + origin };
        let marks = self.landmarks(&state, &now, &bounds, &region);
        if self.deformed.is_none() {
            self.track.aim_detector(&marks);
        }
        let start = self.track.find_start(options, advance, &now, &marks, is_teleported);
        let pivot = 0.5 * (marks[0] + marks[7]);
        self.lay_out(start, advance, &state, &now, pivot);
        let bounds = self.deformed.as_deref().map_or(bounds, Deformed::bounds);
        self.is_moving = !self.path.is_still() || self.is_deforming();
        let was_animated = self.is_animated();
        let left = (self.track.animated_for - advance.timing.simulated as f32).max(0.0);
        self.track.animated_for = if self.is_deforming() { PAUSE } else { left };
        self.reach = self.swept(&bounds, origin);
        self.next = seen_from(origin, &self.path.ends[usize::from(!self.is_moving)]);
        self.stand(&self.next.clone(), 0.0, 0.0);
        match start {
            _ if is_edited => Change::Replaced,
            Start::Here if is_teleported => Change::Replaced,
            Start::Here | Start::Skip(_) => Change::Jumped,
            Start::Last(_) if self.is_moving || was_animated != self.is_animated() => Change::Moved,
            Start::Last(_) => Change::None,
        }
    }

    fn lay_out(
        &mut self,
        start: Start,
        advance: &Advance,
        state: &State,
        now: &DAffine3,
        pivot: DVec3,
    ) {
        let (Track { seen, end, .. }, overshoot) = (self.track, advance.timing.overshoot());
        // A hitch leaves velocities as they were measured.
        let carried =
            |map: DAffine3| [map * end, if advance.jump.is_some() { map * seen } else { seen }];
        let [mut from, mut seen] = match start {
            Start::Last(map) => map.map_or([end, seen], carried),
            Start::Skip(share) => [Path::new(&end, now, pivot).at(share), seen],
            Start::Here => [*now; 2],
        };
        if let (Shape::Triangles(mesh), Some(deformed)) = (&self.shape, &mut self.deformed) {
            let vertices = if state.vertices.is_empty() { &mesh.vertices } else { &state.vertices };
            match start {
                Start::Last(None) => {}
                Start::Last(Some(_)) => {
                    // It may be the vertices that went along, and not the transform.
                    let [to_start, to_seen] = [from, seen].map(|pose| now.inverse() * pose);
                    let start = |at: Vec3, _| to_start.transform_point3(at.as_dvec3()).as_vec3();
                    deformed.relocate(mesh, start, &to_seen);
                    [from, seen] = [*now; 2];
                }
                Start::Skip(share) => {
                    let start =
                        |at: Vec3, vertex: usize| at.lerp(vertices[vertex].position, share as f32);
                    deformed.relocate(mesh, start, &DAffine3::IDENTITY);
                }
                Start::Here => deformed.place(mesh, vertices),
            }
            deformed.advance(mesh, vertices, overshoot as f32);
        }
        let to =
            if overshoot > 0.0 { Path::new(&seen, now, pivot).at(1.0 + overshoot) } else { *now };
        self.path = Path::new(&from, &to, pivot);
        (self.track.seen, self.track.end) = (*now, to);
    }

    fn swept(&self, bounds: &Aabb, origin: Vec3) -> Aabb {
        let at = |share: f64| {
            let pose = seen_from(origin, &self.path.at(share));
            match &self.shape {
                Shape::Solid(solid) => solid.placed(&pose).bounds(),
                _ => place_bounds(bounds, &pose),
            }
        };
        match (self.path.is_still(), self.path.turns()) {
            (true, _) => at(1.0),
            (false, false) => at(0.0).union(at(1.0)),
            (false, true) => {
                // Between these stops an arc of up to half a turn bulges by less than this.
                let stops = [0.0, 0.25, 0.5, 0.75, 1.0].map(at);
                let bulge = |pair: &[Aabb]| {
                    (pair[0].min - pair[1].min).abs().max((pair[0].max - pair[1].max).abs())
                };
                let bulge = 0.2 * stops.windows(2).map(bulge).fold(Vec3::ZERO, Vec3::max).length();
                stops.into_iter().fold(Aabb::EMPTY, Aabb::union).grown(bulge)
            }
        }
    }

    pub(super) fn begin_substep(&mut self, substep: u32, substeps: u32, origin: Vec3) {
        if self.is_moving {
            let (now, count) = (self.next, f64::from(substeps));
            self.next = seen_from(origin, &self.path.at(f64::from(substep + 1) / count));
            self.stand(&now, f64::from(substep) / count, 1.0 / count);
        }
    }

    /// Leaves it where the step ends.
    pub(super) fn end_step(&mut self, origin: Vec3) {
        if self.is_moving {
            self.next = seen_from(origin, &self.path.ends[1]);
            self.stand(&self.next.clone(), 1.0, 0.0);
        }
    }

    fn stand(&mut self, now: &DAffine3, progress: f64, pace: f64) {
        self.place = Placement::new(now, &self.next, progress as f32, pace as f32);
        if let Shape::Solid(solid) = &self.shape {
            self.solid = Some(solid.placed(now));
        }
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value((self.track, self.deformed.is_some()));
        self.deformed.iter().for_each(|deformed| deformed.save(writer));
    }

    /// The next step sweeps the collider from where the state saw it.
    pub(super) fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        let (track, is_deformed): (Track, bool) = reader.value()?;
        let is_pose =
            |pose: &DAffine3| Transform::new(pose.matrix3, DVec3::ZERO).is_ok() && pose.is_finite();
        require(track.detector.is_sound() && is_pose(&track.seen) && is_pose(&track.end))?;
        (self.track, self.teleports) = (track, self.collider.state().teleports);
        self.deformed.take_if(|_| !is_deformed);
        match &self.shape {
            Shape::Triangles(mesh) if is_deformed => self
                .deformed
                .get_or_insert_with(|| Box::new(Deformed::new(mesh)))
                .restore(mesh, reader),
            _ => require(!is_deformed),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match (&self.shape, &self.deformed) {
            (Shape::Triangles(mesh), Some(_)) => {
                size_of::<Self>() + size_of::<Deformed>() + Deformed::estimate_bytes(mesh)
            }
            _ => size_of::<Self>(),
        }
    }
}
