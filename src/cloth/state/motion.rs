//! How the cloth moves: the part of a state that steps change.

use super::structure::is_place;
use crate::Result;
use crate::cloth::drive::{Anchor, Blend, Clock, Drag, JumpDetector, Pin, Skin, Space};
use crate::cloth::object::Cloth;
use crate::cloth::options::{LEVELS, Settings, is_amount};
use crate::cloth::particles::{Particles, Places};
use crate::record::{List, Reader, Writer, require};
use glam::{DVec3, Vec3};

/// Far above what merging the fastest cloths gives, and far below an overflow.
const MAX_PARTICLE_SPEED: f32 = 1e30;

pub(super) fn write(Cloth { options, surface, particles, drive, .. }: &Cloth, writer: &mut Writer) {
    writer.value((options.settings, drive.clock));
    writer.value((options.settings.level, drive.blend));
    drive.space.save(writer);
    writer.value(particles.origin);
    writer.list((0..particles.len()).map(|at| particles.places(at)));
    let skin = drive.skin.as_ref();
    writer.value(skin.map_or([1.0; 2], |skin| skin.scales));
    let count = skin.map_or(0, |skin| skin.bindings.len());
    writer.list((0..count).map(|at| skin.map(|skin| skin.anchor(at)).unwrap_or_default()));
    writer.list(surface.stitches.iter().map(|stitch| stitch.length));
    writer.slice(&drive.pins.held);
    writer.slice(&drive.pins.drags);
}

/// A motion that has been read, and found to fit a cloth.
pub(super) struct Motion<'a> {
    settings: Settings,
    clock: Clock,
    blend: Blend,
    space: Space,
    origin: Vec3,
    places: List<'a, Places>,
    scales: [f32; 2],
    anchors: List<'a, Anchor>,
    lengths: List<'a, f32>,
    pins: List<'a, Pin>,
    drags: List<'a, Drag>,
}

impl<'a> Motion<'a> {
    pub(super) fn read(reader: &mut Reader<'a>, cloth: &Cloth) -> Result<Self> {
        let (settings, clock): (Settings, Clock) = reader.value()?;
        let (level, blend): (u32, Blend) = reader.value()?;
        require((level as usize) < LEVELS && blend.is_sound())?;
        let settings = Settings { level, ..settings };
        settings.check()?;
        require(clock.is_sound() && settings.rate() == cloth.options.settings.rate())?;
        let (space, origin) = (Space::read(reader)?, reader.value()?);
        // An earlier place may lie outside the world, as long as the velocity from it is finite.
        let reach = Vec3::splat(MAX_PARTICLE_SPEED / settings.rate());
        let places = reader.list(|it: &Places| {
            is_place(it.current) && is_place(it.shown) && it.previous.abs().cmple(reach).all()
        })?;
        let scales: [f32; 2] = reader.value()?;
        let anchors = reader
            .list(|it: &Anchor| [it.to, it.seen, it.end, it.normal].into_iter().all(is_place))?;
        let lengths = reader.list(|&length| is_amount(length))?;
        let count = cloth.particles.len();
        let is_pin = |it: &Pin| {
            (it.particle as usize) < count && [it.to, it.seen, it.end].into_iter().all(is_place)
        };
        let pins = reader.list(is_pin)?;
        let drags = reader.list(|it: &Drag| is_pin(&it.target) && is_amount(it.compliance))?;
        let bound = if cloth.drive.skin.is_some() { count } else { 0 };
        require(
            [places.len(), anchors.len(), lengths.len()]
                == [count, bound, cloth.surface.stitches.len()],
        )?;
        require(is_place(origin) && scales.into_iter().all(Skin::is_scale))?;
        Ok(Self {
            settings,
            clock,
            blend,
            space,
            origin,
            places,
            scales,
            anchors,
            lengths,
            pins,
            drags,
        })
    }

    /// Leaves the cloth without caches.
    pub(super) fn apply(
        &self,
        Cloth { options, surface, particles, drive, solver, .. }: &mut Cloth,
    ) {
        (options.settings, drive.clock, drive.space) = (self.settings, self.clock, self.space);
        (drive.blend, particles.origin) = (self.blend, self.origin);
        self.places.iter().enumerate().for_each(|(at, places)| particles.set_places(at, places));
        if let Some(skin) = &mut drive.skin {
            self.anchors.iter().enumerate().for_each(|(at, anchor)| skin.set_anchor(at, anchor));
            (skin.scales, skin.limits) = (self.scales, Default::default());
            skin.detector = JumpDetector::at(&skin.landmarks(|anchor| anchor.seen));
            if self.clock.substeps > 0 {
                // A skin at an unknown velocity would launch a cloth that has that velocity already.
                let pace = pace(particles, &drive.pins.held) * f64::from(self.settings.rate());
                let detector = &mut skin.detector;
                (detector.velocities, detector.latest) = ([pace; _], [pace; _]);
                detector.knows_velocity = true;
            } else {
                skin.detector.has_seen = false;
            }
        }
        let stitches = surface.stitches.iter_mut();
        stitches.zip(self.lengths.iter()).for_each(|(stitch, length)| stitch.length = length);
        // Which particles are held follows from the structure. One that is not listed stands still.
        for pin in &mut drive.pins.held {
            *pin = Pin::resting(pin.particle, particles.shown[pin.particle as usize].position);
        }
        for saved in self.pins.iter() {
            drive.pins.find(saved.particle).into_iter().for_each(|pin| *pin = saved);
        }
        self.drags.refill(&mut drive.pins.drags);
        drive.pins.detector = JumpDetector::default();
        solver.restart(surface, particles, options);
    }
}

/// The mean way in a substep of the held particles, or of all if none is held.
fn pace(particles: &Particles, held: &[Pin]) -> DVec3 {
    let count = if held.is_empty() { particles.len() } else { held.len() };
    let way = |index: usize| {
        let places = particles.places(held.get(index).map_or(index, |pin| pin.particle as usize));
        (places.current - places.previous).as_dvec3()
    };
    (0..count).map(way).sum::<DVec3>() / count as f64
}
