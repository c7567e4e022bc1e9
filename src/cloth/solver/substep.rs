//! The solver's parts, and the order in which a substep uses them.

use super::constraints::Constraints;
use super::forces::Forces;
use super::kernels::for_each_overstretched;
use super::makeup::Makeup;
use super::strain::StrainLimiter;
use super::tethers::Tethers;
use crate::Result;
use crate::cloth::drive::{Advance, Clock};
use crate::cloth::normals::find_normals;
use crate::cloth::options::{ClothOptions, Settings};
use crate::cloth::particles::{Paint, Particles};
use crate::cloth::points::{Point, load_block};
use crate::cloth::room::reserve_up_to;
use crate::cloth::surface::{Stitch, Surface};
use crate::geometry::MAX_COORDINATE;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide};
use crate::memory::heap_bytes;
use crate::record::{Reader, Writer, require};
use crate::zone::Zone;
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

/// How often a second the air looks at the normals. It is counted in substeps, so that it does not
/// depend on the frame rate.
const NORMAL_RATE: f32 = 120.0;
/// A collider may lengthen a tether by this factor, so that cloth that hangs taut stays outside.
const TETHER_GIVE: f32 = 1.05;

#[derive(Clone, Default)]
pub(crate) struct Solver {
    pub(crate) constraints: Constraints,
    pub(crate) tethers: Tethers,
    strain: StrainLimiter,
    /// As [`Forces::integrate`] takes them; empty when they are out of date.
    air_normals: Vec<Point>,
    step_start: Vec<Point>,
}

impl Solver {
    /// Weighs these particles again, or all, and repairs their constraints.
    pub(crate) fn repair(
        &mut self,
        surface: &Surface,
        particles: &mut Particles,
        options: &ClothOptions,
        touched: Option<&[u32]>,
    ) {
        let _zone = Zone::ClothRepair.enter();
        let count = particles.len() as u32;
        let touched = touched.filter(|touched| touched.len() <= particles.len() / 4);
        let mut weigh = |particle: u32| {
            let [mass, inverse_mass] = Makeup { surface, particles, options }.weigh(particle);
            particles.data[particle as usize].mass = mass;
            particles.current[particle as usize].inverse_mass = inverse_mass;
            particles.previous[particle as usize].inverse_mass = inverse_mass;
        };
        if let Some(touched) = touched {
            touched.iter().copied().for_each(weigh);
            self.constraints.repair(&Makeup { surface, particles, options }, touched);
        } else {
            (0..count).for_each(&mut weigh);
            self.constraints.repair_all(&Makeup { surface, particles, options });
        }
        self.strain.reserve(&self.constraints.edges);
        self.air_normals.clear();
    }

    pub(crate) fn refresh_triangle(&mut self, makeup: &Makeup, triangle: u32) {
        (3 * triangle..3 * triangle + 3).for_each(|it| self.constraints.refresh_corner(makeup, it));
    }

    /// Gives back what building left over, and takes what steps need for so many particles.
    pub(crate) fn finish_building(&mut self, capacity: usize, options: &ClothOptions) {
        self.constraints.trim();
        self.tethers.pins_changed = true;
        reserve_up_to(&mut self.step_start, capacity);
        reserve_up_to(&mut self.air_normals, capacity);
        if options.tethers {
            self.tethers.reserve(capacity);
        }
    }

    /// Follows particles and stitches that were put back wholesale.
    pub(crate) fn restart(
        &mut self,
        surface: &Surface,
        particles: &Particles,
        options: &ClothOptions,
    ) {
        let makeup = Makeup { surface, particles, options };
        (0..surface.stitches.len() as u32)
            .for_each(|it| self.constraints.refresh_stitch(&makeup, it));
        self.tethers.pins_changed = true;
        self.air_normals.clear();
    }

    /// Whether it has work left that may move the cloth.
    pub(crate) fn is_busy(&self, options: &ClothOptions) -> bool {
        let Settings { gust_strength, air_density, wind, .. } = options.settings;
        (gust_strength * air_density > 0.0 && wind != Vec3::ZERO)
            || (options.tethers && !self.tethers.is_settled())
    }

    pub(crate) fn begin_step(
        &mut self,
        surface: &Surface,
        particles: &Particles,
        options: &ClothOptions,
        advance: &Advance,
    ) -> Forces {
        if options.tethers {
            self.tethers.update(surface, &particles.current);
        }
        self.step_start.clone_from(&particles.current);
        let to_local = advance.transform.linear().transpose();
        Forces::new(options, to_local, particles.origin, &advance.motion)
    }

    /// Starts a substep.
    pub(crate) fn integrate(
        &mut self,
        forces: &Forces,
        surface: &Surface,
        Particles { current, previous, data, .. }: &mut Particles,
        settings: &Settings,
        clock: &Clock,
    ) {
        let normals = &mut self.air_normals;
        let is_new = normals.is_empty();
        let period = ((settings.rate() / NORMAL_RATE) as u64).max(1);
        if forces.has_air() && (is_new || clock.substeps.is_multiple_of(period)) {
            find_normals(surface, current, normals);
            for (normal, particle) in normals.iter_mut().zip(&*data).take_while(|_| is_new) {
                normal.inverse_mass = 1.0 / particle.painted(Paint::Mass);
            }
        }
        let wind = forces.wind(settings, clock.seconds);
        with_lanes!(simd => forces.integrate(simd, clock.substeps, wind, normals, current, previous));
    }

    /// Shortens the open stitches by one substep's worth, and says whether any is still open.
    pub(crate) fn pull_stitches(
        &mut self,
        surface: &mut Surface,
        particles: &Particles,
        options: &ClothOptions,
    ) -> bool {
        let mut any_open = false;
        for number in 0..surface.stitches.len() {
            let Stitch { ends, length, speed } = surface.stitches[number];
            if length > 0.0 {
                // A thread only pulls: slack is taken in at once.
                let length = length - speed * options.settings.substep();
                let length = length.min(particles.gap(ends)).max(0.0);
                surface.stitches[number].length = length;
                self.constraints
                    .refresh_stitch(&Makeup { surface, particles, options }, number as u32);
                any_open |= length > 0.0;
                self.tethers.is_stale |= length == 0.0;
            }
        }
        any_open
    }

    /// One pass over the tethers and the constraints, whose lengths are multiplied by `scale`.
    /// `pressed` is as in [`StrainLimiter::solve`].
    pub(crate) fn solve(
        &mut self,
        settings: &Settings,
        scale: f32,
        points: &mut [Point],
        pressed: &[bool],
    ) {
        let _zone = Zone::ClothConstraints.enter();
        let reach = settings.tether_scale * scale;
        with_lanes!(simd => self.tethers.solve(simd, reach, points, &|_| true));
        self.constraints.solve_bending(scale, points);
        self.strain.solve(&self.constraints.edges, settings, scale, points, pressed);
        self.constraints.solve_stitches(points);
    }

    /// Takes back what collision did to the pushed blocks of particles, as far as it overstretched
    /// cloth that is held. Loose cloth can go with the collider instead.
    pub(crate) fn let_go(
        &mut self,
        settings: &Settings,
        scale: f32,
        points: &mut [Point],
        is_hard: bool,
        is_pushed: impl Fn(usize) -> bool,
    ) {
        let reach = settings.tether_scale * scale * TETHER_GIVE;
        with_lanes!(simd => self.tethers.solve(simd, reach, points, &is_pushed));
        if self.tethers.holds_any() {
            self.strain.let_go(&self.constraints.edges, settings, scale, points, is_hard);
        }
    }

    /// Gives the farthest that a particle has moved in the step. Only absurd input overflows: then
    /// the step is undone, and the cloth stops.
    pub(crate) fn end_step(&mut self, particles: &mut Particles) -> Option<f32> {
        let Particles { current, previous, .. } = particles;
        let travel = with_lanes!(simd => farthest(simd, &self.step_start, current, previous));
        if travel.is_none() {
            current.clone_from(&self.step_start);
            previous.clone_from(&self.step_start);
            self.air_normals.clear();
        }
        travel
    }

    /// Calls `visit` with each edge that has grown by more than a strain, at a scale.
    pub(crate) fn for_each_overstretched(
        &self,
        points: &[Point],
        limit: [f32; 2],
        visit: &mut dyn FnMut([u32; 2], f32),
    ) {
        with_lanes!(simd => for_each_overstretched(simd, &self.constraints.edges, points, limit, visit));
    }

    /// The order of solving depends on the history of edits, and shows in the last bits.
    pub(crate) fn save_order(&self, writer: &mut Writer) {
        for kind in self.constraints.orders() {
            writer.value(kind.colour_count() as u32);
            (0..kind.colour_count()).for_each(|colour| writer.slice(kind.owners(colour)));
        }
    }

    pub(crate) fn restore_order(&mut self, reader: &mut Reader) -> Result<()> {
        for kind in self.constraints.orders_mut() {
            let colours =
                (0..reader.value::<u32>()?).map(|_| Ok(reader.list(|_| true)?.iter().collect()));
            require(kind.reorder(&colours.collect::<Result<Vec<_>>>()?))?;
        }
        self.strain.reserve(&self.constraints.edges);
        Ok(())
    }

    pub(crate) fn save(&self, writer: &mut Writer) {
        writer.list(self.air_normals.iter().map(|it| (it.position, it.inverse_mass)));
        self.tethers.save(writer);
    }

    pub(crate) fn restore(&mut self, reader: &mut Reader, count: usize) -> Result<()> {
        let normals = reader.list(|(normal, lightness): &(Vec3, f32)| {
            normal.length_squared() < 2.0 && (0.0..=2e6).contains(lightness)
        })?;
        require([0, count.next_multiple_of(LANES)].contains(&normals.len()))?;
        self.air_normals.clear();
        self.air_normals.extend(
            normals.iter().map(|(position, inverse_mass)| Point { position, inverse_mass }),
        );
        self.tethers.restore(reader, count)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.constraints.bytes()
            + self.tethers.bytes()
            + self.strain.bytes()
            + heap_bytes(&self.air_normals)
            + heap_bytes(&self.step_start)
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
