//! Keeps the cloth between its particles outside colliders, so that no corner pokes through.
//!
//! Most edges and faces are cleared by what their particles already know. Each of the others is
//! searched for its deepest point, which then holds one plane.

mod finder;

use super::body::Body;
use super::contacts::{Contacts, PENDING, SPAN_CLEARANCE, Scene, URGENT};
use super::fabric::Fabric;
use super::record::{Reader, Writer, record};
use super::response::{FAR, blend, displace};
use crate::Result;
use crate::cloth::points::Point;
use crate::geometry::lanes::with_lanes;
use crate::memory::heap_bytes;
use finder::Finder;
use glam::Vec3;

/// A contact at a point of an edge or a face. An edge repeats a particle, with no weight.
#[derive(Clone, Copy, Default)]
struct Span {
    particles: [u32; 3],
    weights: [f32; 3],
    normal: Vec3,
    /// Where the point was when it was found; it rides the surface.
    anchor: Vec3,
    /// How far the anchor is from being pushed.
    gap: f32,
    motion: Vec3,
    body: u32,
    /// Its latest push.
    load: f32,
    /// Seen from the anchor.
    grip: Vec3,
}
record!(Span: particles, weights, normal, anchor, gap, motion, body, load, grip);

#[derive(Clone, Default)]
pub(super) struct Spans(Vec<Span>);

impl Spans {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// Drops the contacts of edges and faces that are gone, and makes room for all that there can be.
    pub(super) fn fit(&mut self, fabric: &Fabric) {
        self.0.retain(|span| {
            let holds = |&face: &u32| {
                span.particles.iter().all(|at| fabric.faces[face as usize].corners.contains(at))
            };
            fabric.fan(span.particles[0]).iter().any(holds)
        });
        let most: usize =
            fabric.faces.iter().map(|face| 2 + face.own_edges.count_ones() as usize).sum();
        self.0.reserve_exact(most.saturating_sub(self.0.len()));
    }

    /// Moves the planes on by a substep.
    pub(super) fn advance(&mut self) {
        self.0.iter_mut().for_each(|span| span.anchor += span.motion);
    }

    /// Searches again around the particles that have looked. Says whether a new contact cannot
    /// wait for the next substep.
    pub(super) fn refresh(
        &mut self,
        scene: &Scene,
        contacts: &mut Contacts,
        current: &[Point],
        previous: &[Point],
    ) -> bool {
        let due = if scene.is_first_substep { PENDING | URGENT } else { URGENT };
        if !contacts.is_raised(due) || scene.bodies.iter().all(Body::is_flat) {
            contacts.lower(due);
            return false;
        }
        let is_due =
            |particles: &[u32]| particles.iter().any(|&at| contacts.statuses[at as usize].has(due));
        // An edge may lie on two bumps, and would rock between them if it let go of the first.
        let mut room = scene.fabric.faces.len();
        self.0.retain(|span| {
            let is_resting = span.load > 1e-3 * scene.law.easing
                && span.motion == Vec3::ZERO
                && !scene.bodies[span.body as usize].is_moving;
            room -= usize::from(is_resting && room > 0);
            (is_resting && room > 0) || !is_due(&span.particles)
        });
        let (kept, finder) = (self.0.len(), Finder { scene, contacts, current, previous });
        with_lanes!(simd => {
            for face in scene.fabric.faces.iter().filter(|face| is_due(&face.corners)) {
                let doubts = finder.doubts(simd, face.corners);
                if doubts == 0 {
                    continue;
                }
                for side in 0..3 {
                    if (doubts & face.own_edges) >> side & 1 == 1 && is_due(&face.edge(side)) {
                        self.0.extend(finder.on_edge(face.edge(side)));
                    }
                }
                self.0.extend(finder.on_face(face.corners));
            }
        });
        contacts.lower(due);
        let limit = SPAN_CLEARANCE * scene.law.thickness;
        self.0[kept..].iter().any(|span| span.overlap(span.offset(current)) > limit)
    }

    pub(super) fn solve(
        &mut self,
        scene: &Scene,
        contacts: &mut Contacts,
        current: &mut [Point],
        previous: &[Point],
    ) {
        let law = scene.law;
        for span in &mut self.0 {
            let mut offset = span.offset(current);
            if span.overlap(offset) <= 0.0 {
                (span.grip, span.load) = (offset, 0.0);
                continue;
            }
            let mut start = span.offset(previous) + span.motion;
            // Far from where it was found, the plane may no longer stand for the surface.
            if start.length_squared() > law.thickness * law.thickness {
                let renewed = Finder { scene, contacts, current, previous }.renew(span);
                *span = renewed.unwrap_or(Span { gap: FAR, ..*span });
                (offset, start) = (span.offset(current), span.offset(previous) + span.motion);
            }
            let before = span.overlap(start);
            let mut push = law.push(span.overlap(offset), before);
            if before > 2.0 * law.thickness {
                push = push.min(2.0 * law.easing);
            }
            span.load = push;
            if push > 0.0 {
                // A hard blow stretches the cloth, so that no particle may be near it.
                if push > law.thickness
                    && span.motion.length_squared() > law.thickness * law.thickness
                {
                    span.particles.iter().for_each(|&particle| contacts.alarm(particle));
                }
                let friction = law.friction(
                    span.normal,
                    offset,
                    &mut span.grip,
                    push * scene.bodies[span.body as usize].friction,
                );
                displace(current, span.particles, span.weights, span.normal * push - friction);
            }
        }
    }

    pub(super) fn save(&self, writer: &mut Writer) {
        writer.list(&self.0);
    }

    pub(super) fn restore(
        &mut self,
        reader: &mut Reader,
        count: usize,
        bodies: usize,
    ) -> Result<()> {
        let is_valid = |span: &Span| {
            span.particles.iter().all(|&at| (at as usize) < count) && (span.body as usize) < bodies
        };
        reader.list_into(&mut self.0, is_valid).map(drop)
    }

    /// A sheet has about as many edges as particles and faces together.
    pub(super) fn estimate_bytes(particles: u64, faces: u64) -> u64 {
        size_of::<Span>() as u64 * (particles + 3 * faces)
    }

    pub(super) fn bytes(&self) -> usize {
        heap_bytes(&self.0)
    }
}

impl Span {
    #[inline]
    fn offset(&self, points: &[Point]) -> Vec3 {
        blend(points, self.particles, self.weights, self.anchor)
    }

    #[inline]
    fn overlap(&self, offset: Vec3) -> f32 {
        -(self.normal.dot(offset) + self.gap)
    }
}
