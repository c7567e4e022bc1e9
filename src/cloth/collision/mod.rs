//! Keeps cloth outside colliders and itself.
//!
//! [`contacts`] holds particles outside the colliders, [`spans`] the edges and faces between
//! them, and [`layers`] the cloth off itself.

mod body;
mod collider;
mod contacts;
mod fabric;
mod findings;
mod ground;
mod inside;
mod layers;
mod overlap;
mod pose;
mod record;
mod response;
mod skin;
mod solids;
mod spans;
mod sweep;
mod triangles;

pub use collider::Collider;
pub use overlap::Overlap;

use super::Cloth;
use super::frame::Frame;
use super::points::Point;
use super::room::Room;
use super::surface::Surface;
use crate::Result;
use crate::geometry::Random;
use body::{Body, Change};
use contacts::{Contacts, Scene};
use fabric::Fabric;
use layers::Layers;
use record::{Reader, Writer};
use response::Law;
use spans::Spans;

/// How often a substep goes over the contacts while layers are being driven hard together.
const MAX_ROUNDS: u32 = 4;

/// Changes with the layout of saved contacts. Those of another layout are found anew, so states
/// of earlier releases need no code here.
const CONTACTS_FORMAT: u64 = 1;

/// A cloth's colliders and contacts.
#[derive(Clone, Default)]
pub(crate) struct Collision {
    bodies: Vec<Body>,
    law: Law,
    fabric: Fabric,
    contacts: Contacts,
    spans: Spans,
    layers: Option<Layers>,
    /// Whether the contacts with colliders still hold.
    is_current: bool,
}

impl Cloth {
    /// Keeps the cloth outside these colliders and no others, from the next step on.
    pub fn set_colliders(&mut self, colliders: &[Collider]) {
        self.collision.set_colliders(colliders);
    }
}

impl Collision {
    fn set_colliders(&mut self, colliders: &[Collider]) {
        let count = self.bodies.len();
        self.bodies.retain(|body| colliders.iter().any(|collider| collider.is(&body.collider)));
        if self.bodies.len() < count {
            // Spans name bodies by their places, and a state may be saved before the next step.
            self.spans.clear();
            self.is_current = false;
        }
        colliders.iter().for_each(|collider| self.add(collider, self.bodies.len()));
    }

    /// Adds a collider, unless it is among the first `known`.
    fn add(&mut self, collider: &Collider, known: usize) {
        if !self.bodies[..known].iter().any(|body| body.collider.is(collider)) {
            self.bodies.push(Body::new(collider));
        }
    }

    /// Looks at the colliders before a step changes anything, also while the cloth sleeps. Says
    /// whether one of them disturbs the cloth.
    pub(crate) fn prepare(
        &mut self,
        frame: &Frame,
        current: &[Point],
        room: &Room,
    ) -> Result<bool> {
        if !self.bodies.is_empty() || frame.self_collision {
            self.admit(room, frame.surface, frame.self_collision)?;
        }
        let mut is_disturbed = !std::mem::replace(&mut self.is_current, true);
        if self.bodies.is_empty() && !frame.self_collision {
            *self = Self { is_current: true, ..Self::default() };
            return Ok(is_disturbed);
        }
        let is_edited = self.follow(frame.surface, current.len());
        let law = Law::of(frame, &self.fabric);
        let mut is_replaced = is_disturbed || self.contacts.statuses.is_empty();
        is_replaced |= std::mem::replace(&mut self.law, law).thickness != law.thickness;
        self.keep_layers(frame.self_collision, frame.surface);
        self.layers.iter_mut().for_each(|layers| layers.set_thickness(law.thickness));
        if !is_replaced && (is_edited || self.contacts.statuses.len() != current.len()) {
            self.contacts.resize(current.len());
            self.spans.fit(&self.fabric);
        }
        for body in &mut self.bodies {
            let change =
                body.observe(frame, law.thickness).inspect_err(|_| self.is_current = false)?;
            is_replaced |= change == Change::Replaced;
            if change == Change::Moved && !is_replaced {
                is_disturbed |= self.contacts.disturb(&body.reach, &self.fabric, &law, current);
            }
        }
        if is_replaced {
            self.contacts.resize(0);
            self.spans.clear();
            if !self.bodies.is_empty() {
                self.contacts.resize(current.len());
                self.spans.fit(&self.fabric);
                return Ok(true);
            }
        }
        Ok(is_disturbed)
    }

    /// Refuses the lists that are about to be made, if there is no room for them.
    fn admit(&self, room: &Room, surface: &Surface, has_layers: bool) -> Result<()> {
        let deformed: usize = self.bodies.iter().map(Body::missing_bytes).sum();
        let has_contacts = !self.bodies.is_empty();
        let is_ready = self.fabric.version == Some(surface.version())
            && !(has_contacts && self.contacts.statuses.is_empty())
            && !(has_layers && self.layers.is_none());
        if is_ready {
            return room.admit(deformed as u64);
        }
        let [particles, faces] =
            [surface.particle_count(), surface.triangle_count()].map(|it| it as u64);
        let contacts =
            Contacts::estimate_bytes(particles) + Spans::estimate_bytes(particles, faces);
        let wanted = Fabric::estimate_bytes(particles, faces)
            + if has_contacts { contacts } else { 0 }
            + if has_layers { Layers::estimate_bytes(particles, faces) } else { 0 };
        let held = self.list_bytes() as u64;
        room.admit(wanted.saturating_sub(held) + deformed as u64)
    }

    /// Catches up with edits, and says whether there were any.
    fn follow(&mut self, surface: &Surface, count: usize) -> bool {
        let is_edited =
            self.fabric.version != Some(surface.version()) || self.fabric.rest.len() != count;
        if is_edited {
            self.fabric.rebuild(surface, count);
            self.layers = None;
        }
        is_edited
    }

    fn keep_layers(&mut self, is_wanted: bool, surface: &Surface) {
        self.layers.take_if(|_| !is_wanted);
        if is_wanted {
            self.layers.get_or_insert_with(|| Layers::new(&self.fabric, surface.stitches()));
        }
    }

    /// Runs before the first substep, unless the cloth sleeps.
    pub(crate) fn begin_step(&mut self, current: &[Point]) {
        if !self.bodies.is_empty() {
            self.contacts.begin_step(current);
        }
    }

    /// Runs last in each substep. `previous` is where the substep started.
    pub(crate) fn solve(
        &mut self,
        frame: &Frame,
        substep: u32,
        current: &mut [Point],
        previous: &mut [Point],
    ) {
        self.bodies.iter_mut().for_each(|body| body.begin_substep(substep, frame.substeps));
        let scene = Scene {
            bodies: &self.bodies,
            fabric: &self.fabric,
            law: &self.law,
            is_first_substep: substep == 0,
            substeps_left: (frame.substeps - substep) as f32,
        };
        self.contacts.advance();
        self.spans.advance();
        if let Some(layers) = &mut self.layers {
            layers.advance(&self.fabric, &self.law, frame, current);
        }
        // Each round solves what is known, and then checks that knowledge against the result.
        for round in 0..MAX_ROUNDS {
            let mut push = self
                .layers
                .as_mut()
                .map_or(0.0, |layers| layers.solve(&self.law, current, previous));
            let mut is_unsettled = false;
            if !self.bodies.is_empty() {
                self.spans.solve(&scene, &mut self.contacts, current, previous);
                // Particles go last: that they end outside is the promise.
                push = push.max(self.contacts.solve(&scene, current, previous));
                is_unsettled = self.spans.refresh(&scene, &mut self.contacts, current, previous);
            }
            if let Some(layers) = &mut self.layers {
                is_unsettled |= layers.refresh(&self.fabric, round, push, current, previous);
            }
            if !is_unsettled {
                break;
            }
        }
        if let Some(layers) = &mut self.layers {
            layers.prevent_crossings(&self.fabric, current, previous, &mut |current| {
                if !self.bodies.is_empty() {
                    self.contacts.solve(&scene, current, previous);
                }
            });
            layers.calm(current, previous);
        }
        if substep + 1 == frame.substeps {
            self.bodies.iter_mut().for_each(Body::end_step);
        }
    }

    /// The cloth jumped: nothing is swept from where it was.
    pub(crate) fn forget_motion(&mut self) {
        self.bodies.iter_mut().for_each(|body| body.is_new = true);
        self.forget_layers();
    }

    /// Some particles jumped. Each notices that of itself against colliders, which still sweep.
    pub(crate) fn forget_layers(&mut self) {
        self.layers.iter_mut().for_each(Layers::forget);
    }

    /// Takes on the colliders of a cloth that is merged into this one, or that this one left.
    pub(crate) fn adopt(&mut self, other: &Self) {
        let known = self.bodies.len();
        other.bodies.iter().for_each(|body| self.add(&body.collider, known));
    }

    /// Equal where saved contacts can be taken back: for one layout and one list of shapes.
    fn fingerprint(&self) -> u32 {
        self.bodies.iter().fold(CONTACTS_FORMAT, |all, body| Random(all ^ body.fingerprint).bits())
            as u32
    }

    /// Writes what later steps depend on.
    pub(crate) fn save(&self, surface: &Surface, write: &mut dyn FnMut(&[u32])) {
        let mut writer = Writer::new(write);
        let is_fresh = self.fabric.version == Some(surface.version());
        let layers = self.layers.as_ref().filter(|_| is_fresh);
        writer.value(self.fingerprint());
        writer.value([self.is_current, is_fresh, layers.is_some()].map(u32::from));
        writer.value(self.law.thickness);
        self.bodies.iter().for_each(|body| body.save(&mut writer));
        self.contacts.save(&mut writer);
        self.spans.save(&mut writer);
        layers.iter().for_each(|layers| layers.save(&mut writer));
        writer.flush();
    }

    /// Takes back all that `save` wrote of a cloth of `count` points, or changes nothing. Contacts
    /// that were saved with other colliders are found anew.
    pub(crate) fn restore(
        &mut self,
        surface: &Surface,
        count: usize,
        words: &[u32],
        room: &Room,
    ) -> Result<()> {
        let mut reader = Reader { words, commits: false };
        if reader.value::<u32>()? != self.fingerprint() {
            self.forget_motion();
            self.is_current = false;
            return Ok(());
        }
        let [is_current, is_fresh, has_layers] = reader.value::<[u32; 3]>()?.map(|flag| flag == 1);
        reader.require(is_fresh || !has_layers)?;
        self.read(reader, count, has_layers.then_some(&mut Layers::default()))?;
        if is_fresh {
            self.admit(room, surface, has_layers)?;
            if self.follow(surface, count) && !self.bodies.is_empty() {
                self.spans.clear();
                self.spans.fit(&self.fabric);
            }
        } else {
            self.fabric.version = None;
        }
        self.is_current = is_current;
        self.keep_layers(has_layers, surface);
        let mut layers = self.layers.take();
        let read = self.read(Reader { commits: true, ..reader }, count, layers.as_mut());
        self.layers = layers;
        read
    }

    fn read(
        &mut self,
        mut reader: Reader,
        count: usize,
        layers: Option<&mut Layers>,
    ) -> Result<()> {
        reader.value_into(&mut self.law.thickness)?;
        self.bodies.iter_mut().try_for_each(|body| body.restore(&mut reader))?;
        let known = self.contacts.restore(&mut reader)?;
        reader.require(known <= count)?;
        self.spans.restore(&mut reader, known, self.bodies.len())?;
        layers.map_or(Ok(()), |layers| layers.restore(&mut reader, count))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bodies.iter().map(Body::bytes).sum::<usize>() + self.list_bytes()
    }

    fn list_bytes(&self) -> usize {
        self.fabric.bytes()
            + self.contacts.bytes()
            + self.spans.bytes()
            + self.layers.as_ref().map_or(0, Layers::bytes)
    }
}
