//! Advances a cloth through time.

use super::forces::{Forces, wind_at};
use super::frame::Frame;
use super::normals::find_normals;
use super::options::check_amount;
use super::points::{Point, load_block};
use super::space::{Motion, Space};
use super::surface::Surface;
use super::{Cloth, ClothOptions, Paint};
use crate::Result;
use crate::geometry::MAX_COORDINATE;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// Seconds of calm before a cloth sleeps.
const SLEEP_DELAY: f32 = 0.5;
/// How often a second the air looks at the normals. It is counted in substeps, so that it does not
/// depend on the frame rate.
const NORMAL_RATE: f32 = 120.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    pub(super) substeps: u64,
    pub(super) seconds: f64,
    /// The host's time that is not yet simulated: within half a substep of zero.
    pub(super) owed: f64,
    /// Seconds for which nothing has moved.
    pub(super) calm: f32,
}

impl Cloth {
    /// Whether the cloth is at rest, so that steps cost almost nothing.
    pub fn is_asleep(&self) -> bool {
        self.clock.calm >= SLEEP_DELAY
    }

    pub(super) fn wake(&mut self) {
        self.clock.calm = 0.0;
    }

    pub(crate) fn check_seconds(seconds: f32) -> Result<()> {
        check_amount(seconds, "seconds")
    }

    /// Advances by a frame's time, in whole substeps; the remainder is carried over. Once warm it
    /// allocates only when the cloth tears. If its limits leave no room for collision, it
    /// fails and changes nothing.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        crate::fault::point!();
        Self::check_seconds(seconds)?;
        let settings = self.options.settings;
        let substep = 1.0 / f64::from(settings.substep_rate);
        let owed = self.clock.owed + f64::from(seconds.min(settings.max_step));
        let substeps = if seconds > 0.0 { (owed / substep + 0.5) as u32 } else { 0 };
        let simulated = f64::from(substeps) * substep;
        let before = self.space;
        if substeps > 0 {
            let frame = frame(&self.surface, &self.options, &before, substeps);
            if self.collision.prepare(&frame, &self.current, &self.room)? {
                self.wake();
            }
        }
        self.clock.owed = owed - simulated;
        self.space.elapsed += f64::from(seconds);
        self.move_riders();
        if substeps > 0 {
            let motion = self.space.advance(simulated, &settings);
            if self.is_stirred(&before, &motion) {
                self.wake();
            }
            if self.is_asleep() {
                self.clock.substeps += u64::from(substeps);
                self.clock.seconds += simulated;
            } else {
                self.simulate(&before, &motion, substeps);
            }
        }
        // Pins arrive even in a step too short for a substep.
        for way in self.moves.drain(..) {
            let particle = way.particle as usize;
            let jump = way.to - self.current[particle].position;
            self.current[particle].position = way.to;
            self.previous[particle].position += jump;
        }
        if substeps > 0 && !self.is_asleep() {
            self.tear();
        }
        Ok(())
    }

    fn is_stirred(&self, before: &Space, motion: &Motion) -> bool {
        let settings = &self.options.settings;
        let has_gusts =
            settings.gust_strength * settings.air_density > 0.0 && settings.wind != Vec3::ZERO;
        has_gusts
            || *motion != Motion::default()
            || before.from.linear() != before.to.linear()
            || (self.options.tethers && !self.tethers.is_settled())
    }

    fn simulate(&mut self, space: &Space, motion: &Motion, substeps: u32) {
        let ClothOptions { settings, units_per_meter, .. } = self.options;
        let substep = settings.substep();
        if self.options.tethers {
            self.tethers.update(&self.surface, &self.current);
        }
        self.step_start.clone_from(&self.current);
        let gravity = space.local(settings.gravity.as_dvec3()) * units_per_meter;
        let forces = Forces::new(&self.options, gravity, motion);
        self.collision.begin_step(&self.current);
        let mut is_sewing = true;
        for index in 0..substeps {
            if forces.has_air() {
                self.refresh_air_normals();
            }
            let wind = space.local(wind_at(&settings, self.clock.seconds).as_dvec3());
            let wind = (wind * units_per_meter - motion.velocity) * substep;
            let Self { air_normals: normals, current, previous, clock, .. } = self;
            with_lanes!(simd => forces.integrate(simd, clock.substeps, wind, normals, current, previous));
            is_sewing = is_sewing && self.pull_stitches(substep);
            self.constrain((index + 1) as f32 / substeps as f32);
            let frame = frame(&self.surface, &self.options, space, substeps);
            self.collision.solve(&frame, index, &mut self.current, &mut self.previous);
            self.clock.substeps += 1;
            self.clock.seconds += 1.0 / f64::from(settings.substep_rate);
        }
        self.finish(substeps as f32 * substep, is_sewing);
    }

    /// One pass over everything but collision, `fraction` of the way through the step.
    fn constrain(&mut self, fraction: f32) {
        let (points, settings) = (&mut self.current[..], &self.options.settings);
        for way in &self.moves {
            points[way.particle as usize].position = way.at(fraction);
        }
        self.drags.iter().for_each(|drag| drag.pull(fraction, settings.substep(), points));
        with_lanes!(simd => self.tethers.solve(simd, settings.tether_scale, points));
        self.constraints.solve(points);
        if let Some(skin) = &self.skin {
            with_lanes!(simd => skin.solve(simd, fraction, points));
        }
    }

    fn refresh_air_normals(&mut self) {
        let period = ((self.options.settings.substep_rate / NORMAL_RATE) as u64).max(1);
        if self.clock.substeps.is_multiple_of(period) || self.air_normals.is_empty() {
            let is_new = self.air_normals.is_empty();
            find_normals(&self.surface, &self.current, &mut self.air_normals);
            for (normal, particle) in
                self.air_normals.iter_mut().zip(&self.particles).take_while(|_| is_new)
            {
                normal.inverse_mass = 1.0 / particle.painted(Paint::Mass);
            }
        }
    }

    fn finish(&mut self, seconds: f32, is_sewing: bool) {
        self.drags.iter_mut().for_each(|drag| drag.target.from = drag.target.to);
        if let Some(skin) = &mut self.skin {
            skin.from.clone_from(&skin.to);
        }
        let travel =
            with_lanes!(simd => farthest(simd, &self.step_start, &self.current, &self.previous));
        let Some(travel) = travel else {
            // Only absurd input overflows. The step is undone, and the cloth stops.
            self.current.clone_from(&self.step_start);
            self.previous.clone_from(&self.step_start);
            self.air_normals.clear();
            return self.collision.forget_motion();
        };
        let ClothOptions { settings, units_per_meter, .. } = self.options;
        let is_calm = travel < settings.sleep_speed * units_per_meter * seconds && !is_sewing;
        self.clock.calm = if is_calm { self.clock.calm + seconds } else { 0.0 };
        if self.is_asleep() {
            self.previous.clone_from(&self.current);
        }
    }

    /// Puts every particle back where it started, at rest; on a skeleton, where the pose has it.
    /// Edits stay, drags end, and stitches pull shut again.
    pub fn reset(&mut self) {
        for (index, particle) in self.particles.iter().enumerate() {
            let posed = self.skin.as_ref().map(|skin| skin.to[index].position);
            self.current[index].position = posed.unwrap_or(particle.start);
        }
        self.previous.clone_from(&self.current);
        if let Some(skin) = &mut self.skin {
            skin.from.clone_from(&skin.to);
        }
        self.moves.clear();
        self.drags.clear();
        self.reopen_stitches();
        self.tethers.pins_changed = true;
        (self.clock, self.space) = (Clock::default(), Space::at(self.space.to));
        self.collision.forget_motion();
    }
}

fn frame<'a>(
    surface: &'a Surface,
    options: &ClothOptions,
    space: &Space,
    substeps: u32,
) -> Frame<'a> {
    let ClothOptions { settings, material, units_per_meter, .. } = *options;
    Frame {
        surface,
        substep: settings.substep(),
        substeps,
        to: space.to,

        units_per_meter,
        thickness: material.thickness * units_per_meter,
        static_friction: material.static_friction,
        kinetic_friction: material.kinetic_friction,
        self_collision: settings.self_collision,
    }
}

/// The farthest that a point has moved from `start`, or `None` if one has left the world.
#[inline(always)]
fn farthest<S: Simd>(
    simd: S,
    start: &[Point],
    current: &[Point],
    previous: &[Point],
) -> Option<f32> {
    let (mut most, mut all_fit) = (f32x8::splat(simd, 0.0), true);
    for (index, block) in current.as_chunks::<LANES>().0.iter().enumerate() {
        let (position, _) = Wide::from_rows(load_block(simd, block));
        let (before, _) = Wide::from_rows(load_block(simd, &previous.as_chunks().0[index]));
        let travel = position - Wide::from_rows(load_block(simd, &start.as_chunks().0[index])).0;
        most = most.max(travel.dot(travel));
        let squares = position.dot(position) + before.dot(before);
        all_fit &= squares.simd_le(8.0 * MAX_COORDINATE * MAX_COORDINATE).all_true();
    }
    all_fit.then_some(most.reduce_max().sqrt())
}
