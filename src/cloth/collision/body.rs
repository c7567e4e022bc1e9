//! A collider as one cloth sees it: in that cloth's space, on its way through one step.

use super::collider::{Collider, Shape};
use super::findings::{Findings, Probe, Touch};
use super::ground::survey_terrain;
use super::pose::{Placement, between, is_same, place_bounds, relative};
use super::record::{Reader, Writer};
use super::solids::Solid;
use super::triangles::{Deformed, View};
use crate::Result;
use crate::cloth::frame::Frame;
use crate::geometry::Aabb;
use crate::sync::Holder;
use glam::{DAffine3, Vec3};

/// What has happened to a collider since the last step.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Change {
    None,
    /// It sweeps through its reach.
    Moved,
    /// It is new, has jumped or has been edited, so it may hold particles.
    Replaced,
}

#[derive(Clone)]
pub(super) struct Body {
    pub(super) collider: Collider,
    pub(super) fingerprint: u64,
    pub(super) friction: f32,
    /// Around all that it covers during the step.
    pub(super) reach: Aabb,
    /// Whether its last pose is of no use.
    pub(super) is_new: bool,
    shape: Shape,
    jumps: u32,
    terrain_version: u32,
    /// At the start and at the end of the step.
    poses: [DAffine3; 2],
    deformed: Option<Deformed>,
    pub(super) is_moving: bool,
    place: Placement,
    /// The shape in its place, if it is a solid.
    solid: Option<Solid>,
}

impl Body {
    pub(super) fn new(collider: &Collider) -> Self {
        let state = collider.state();
        Self {
            collider: collider.clone(),
            fingerprint: state.fingerprint,
            friction: 1.0,
            reach: Aabb::EMPTY,
            is_new: true,
            shape: state.shape.clone(),
            jumps: 0,
            terrain_version: 0,
            poses: [DAffine3::IDENTITY; 2],
            deformed: None,
            is_moving: false,
            place: Placement::default(),
            solid: None,
        }
    }

    /// Takes the collider's pose for the end of the coming step.
    pub(super) fn observe(&mut self, frame: &Frame, thickness: f32) -> Result<Change> {
        let (bounds, terrain_version) = match &self.shape {
            Shape::Solid(_) => (Aabb::EMPTY, 0),
            Shape::Triangles(triangles) => (triangles.bounds(), 0),
            Shape::Terrain(terrain) => {
                super::ground::bounds_and_version(&*terrain.read(Holder::Call)?)
            }
        };
        let state = self.collider.state();
        let has_jumped = self.is_new || self.jumps != state.jumps;
        let is_replaced = has_jumped
            || self.friction != state.friction
            || self.terrain_version != terrain_version;
        if let (Shape::Triangles(triangles), false) = (&self.shape, state.vertices.is_empty()) {
            let deformed = self.deformed.get_or_insert_with(|| Deformed::new(triangles));
            deformed.follow(triangles, &state.vertices, has_jumped);
        }
        let (last, pose) = (self.poses[1], relative(&state.transform, &frame.to));
        self.poses = match has_jumped {
            true => [pose; 2],
            false => [last, if is_same(&last, &pose, thickness) { last } else { pose }],
        };
        (self.friction, self.jumps, self.terrain_version) =
            (state.friction, state.jumps, terrain_version);
        drop(state);
        self.is_new = false;
        self.is_moving = self.poses[0] != self.poses[1] || self.is_deforming();
        self.reach =
            self.swept(self.deformed.as_ref().map_or(bounds, Deformed::bounds), frame.substeps);
        self.set_place(&self.poses[1].clone(), 1.0, 0.0);
        Ok(match (is_replaced, self.is_moving) {
            (true, _) => Change::Replaced,
            (false, true) => Change::Moved,
            (false, false) => Change::None,
        })
    }

    fn swept(&self, bounds: Aabb, substeps: u32) -> Aabb {
        let [from, to] = &self.poses;
        let stops = if from.matrix3 == to.matrix3 { u32::from(from != to) } else { substeps };
        let at = |stop: u32| {
            let pose = between(from, to, f64::from(stop) / f64::from(stops.max(1)));
            match &self.shape {
                Shape::Solid(solid) => solid.placed(&pose).bounds(),
                _ => place_bounds(&bounds, &pose),
            }
        };
        (0..=stops).map(at).fold(Aabb::EMPTY, Aabb::union)
    }

    pub(super) fn begin_substep(&mut self, substep: u32, substeps: u32) {
        if self.is_moving {
            let progress = f64::from(substep) / f64::from(substeps);
            let now = between(&self.poses[0], &self.poses[1], progress);
            self.set_place(&now, progress, 1.0 / f64::from(substeps));
        }
    }

    /// Leaves the body where the step ends.
    pub(super) fn end_step(&mut self) {
        if self.is_moving {
            self.set_place(&self.poses[1].clone(), 1.0, 0.0);
        }
    }

    fn set_place(&mut self, now: &DAffine3, progress: f64, pace: f64) {
        let next = between(&self.poses[0], &self.poses[1], progress + pace);
        self.place = Placement::new(now, &next, progress as f32, pace as f32);
        if let Shape::Solid(solid) = &self.shape {
            self.solid = Some(solid.placed(now));
        }
    }

    fn is_deforming(&self) -> bool {
        self.deformed.as_ref().is_some_and(|deformed| deformed.is_changing)
    }

    /// Whether particles alone can keep cloth outside it.
    pub(super) fn is_flat(&self) -> bool {
        matches!(self.shape, Shape::Solid(Solid::HalfSpace { .. }))
    }

    /// Whether it could slip between particles, and is cheap enough to watch for that in every
    /// substep.
    pub(super) fn has_rigid_features(&self) -> bool {
        !self.is_flat() && !self.is_deforming()
    }

    fn survey_solid(&self, solid: &Solid, probe: &Probe, body: u32, found: &mut Findings) {
        let (range, normal) = solid.distance(probe.start);
        let motion = self.place.motion_at(probe.start - normal * range);
        let travel = probe.travel - motion;
        let speed = if self.is_flat() { normal.dot(travel).abs() } else { travel.length() };
        found.closing = found.closing.max(speed);
        let mut touch = Touch { normal, point: normal * -range, range, motion, body };
        if speed > probe.thickness && !self.is_flat() {
            (touch.normal, touch.point) = solid.meet(probe, travel, (range, normal));
            touch.motion = self.place.motion_at(probe.start + touch.point);
        }
        if range < 0.0 || touch.height() >= 0.0 {
            found.offer(touch, probe.thickness);
        } else {
            // The probe passes it by.
            found.clear = found.clear.min(range);
        }
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.value(u32::from(self.is_new));
        writer.value(self.poses[1].to_cols_array());
        writer.value(self.friction);
        writer.value(self.terrain_version);
        writer.value(u32::from(self.deformed.is_some()));
        self.deformed.iter().for_each(|deformed| deformed.save(writer));
    }

    /// The next step sweeps the collider from where the state saw it.
    pub(super) fn restore(&mut self, reader: &mut Reader) -> Result<()> {
        let is_new = reader.value::<u32>()? == 1;
        let pose = DAffine3::from_cols_array(&reader.value()?);
        let (friction, terrain_version) = (reader.value()?, reader.value()?);
        let is_deformed = reader.value::<u32>()? == 1;
        if reader.commits {
            (self.is_new, self.poses[1], self.jumps) = (is_new, pose, self.collider.state().jumps);
            (self.friction, self.terrain_version) = (friction, terrain_version);
            self.deformed.take_if(|_| !is_deformed);
        }
        match &self.shape {
            Shape::Triangles(triangles) if is_deformed && reader.commits => {
                self.deformed.get_or_insert_with(|| Deformed::new(triangles)).restore(reader)
            }
            Shape::Triangles(triangles) if is_deformed => Deformed::check(triangles, reader),
            _ => reader.require(!is_deformed),
        }
    }

    /// What the next step takes to follow a mesh that has begun to deform.
    pub(super) fn missing_bytes(&self) -> usize {
        match (&self.shape, &self.deformed) {
            (Shape::Triangles(mesh), None) if !self.collider.state().vertices.is_empty() => {
                2 * mesh.bytes()
            }
            _ => 0,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>() + self.deformed.as_ref().map_or(0, Deformed::bytes)
    }
}

/// Finds the planes that keep a probe outside all the bodies.
pub(super) fn survey(bodies: &[Body], probe: &Probe) -> Findings {
    let mut found = Findings::new();
    let sweep = probe.travel.length() * probe.substeps;
    let mut distant = found.clear;
    for (index, body) in (0..).zip(bodies) {
        let range = match body.solid {
            Some(solid) if body.is_flat() && !body.is_moving => solid.distance(probe.start).0,
            _ => distance_to(&body.reach, probe.start),
        };
        if range > probe.horizon + 1.5 * sweep {
            distant = distant.min(range);
            continue;
        }
        found.is_moving |= body.is_moving;
        match (&body.solid, &body.shape) {
            (Some(solid), _) => body.survey_solid(solid, probe, index, &mut found),
            (_, Shape::Triangles(triangles)) => {
                let view = View::new(triangles, body.deformed.as_ref(), &body.place);
                view.survey(probe, index, &mut found);
            }
            (_, Shape::Terrain(terrain)) => {
                // A terrain that a fault interrupted is reported by the next step.
                if let Ok(terrain) = terrain.read(Holder::Call) {
                    survey_terrain(&terrain, &body.place, probe, index, &mut found);
                }
            }
            (None, Shape::Solid(_)) => {}
        }
    }
    found.clear = found.clear.min(if found.is_moving { distant - sweep } else { distant });
    found
}

fn distance_to(bounds: &Aabb, point: Vec3) -> f32 {
    (bounds.min - point).max(point - bounds.max).max(Vec3::ZERO).length()
}
