//! What each particle is, and where.

use super::points::{Point, load_block, put, store_block};
use super::surface::with_spare;
use crate::Result;
use crate::geometry::lanes::with_lanes;
use crate::geometry::wide::{LANES, Wide, each};
use crate::geometry::{Aabb, MAX_COORDINATE};
use crate::memory::{heap_bytes, try_reserve_exact};
use crate::record::record;
use fearless_simd::{f32x8, prelude::*};
use glam::{DAffine3, Vec3};

/// A painted distance that never limits anything, and whose square is still finite.
pub(super) const UNLIMITED: f32 = 1e15;
/// What may be painted as a factor on mass.
pub(super) const MASS_FACTORS: std::ops::RangeInclusive<f32> = 1e-6..=1e6;
/// The solver's origin follows cloth that is more metres away than this. There a rounding is
/// under 1% of what gravity adds in a substep.
const FARTHEST_FROM_ORIGIN: f32 = 2.0;

/// What an artist can paint on a cloth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// A factor on the material's density. It starts at 1.
    Mass,
    /// A factor on the stiffness against stretch. It starts at 1.
    Stretch,
    /// A factor on the stiffness against bending. It starts at 1.
    Bend,
    /// How far a particle may stray from its skinned position, in the mesh's unit. At zero it
    /// rides the skin, and anchors tethers. It starts without a limit.
    MaxDistance,
    /// How far a particle may sink behind its skinned position, against the normal, in the mesh's
    /// unit. It starts without a limit.
    Backstop,
    /// A spring towards the skinned position, by its frequency in hertz. It starts at 0.
    Spring,
}

/// What the solver does not need in its inner loops.
#[derive(Clone, Copy, Default)]
pub(crate) struct Particle {
    pub(crate) is_pinned: bool,
    /// Where a reset puts it.
    pub(crate) start: Vec3,
    pub(crate) paints: [f32; 6],
    pub(crate) mass: f32,
    /// Whether it is pinned or rides the skin.
    pub(crate) is_held: bool,
}
record!(Particle: is_pinned, start, paints);

impl Particle {
    pub(super) fn at(start: Vec3) -> Self {
        Self { start, paints: [1.0, 1.0, 1.0, UNLIMITED, UNLIMITED, 0.0], ..Self::default() }
    }

    pub(crate) fn painted(&self, property: Paint) -> f32 {
        self.paints[property as usize]
    }
}

/// One particle's place in each of the arrays of [`Particles`].
#[derive(Clone, Copy, Default)]
pub(crate) struct Places {
    pub(crate) current: Vec3,
    pub(crate) previous: Vec3,
    pub(crate) shown: Vec3,
}
record!(Places: current, previous, shown);

#[derive(Clone, Default)]
pub(crate) struct Particles {
    pub(crate) data: Vec<Particle>,
    /// Where the latest substep ended, seen from `origin`.
    pub(crate) current: Vec<Point>,
    /// A substep earlier. The difference is the velocity.
    pub(crate) previous: Vec<Point>,
    /// What the host sees: in the cloth's own space, at the host's time.
    pub(crate) shown: Vec<Point>,
    /// The solver's origin in the cloth's space. It stays near the cloth, since a substep moves a
    /// particle by micrometres.
    pub(crate) origin: Vec3,
}

impl Particles {
    pub(crate) fn len(&self) -> usize {
        self.data.len()
    }

    /// Makes room for so many more.
    pub(crate) fn reserve(&mut self, count: usize) -> Result<()> {
        try_reserve_exact(&mut self.data, with_spare(count))?;
        [&mut self.current, &mut self.previous, &mut self.shown]
            .into_iter()
            .try_for_each(|points| try_reserve_exact(points, with_spare(count)))
    }

    /// Appends a particle. It has no mass until it is weighed.
    pub(crate) fn push(&mut self, data: Particle, places: Places) {
        let (index, immovable) = (self.len(), |position| Point { position, inverse_mass: 0.0 });
        put(&mut self.current, index, immovable(places.current));
        put(&mut self.previous, index, immovable(places.previous));
        put(&mut self.shown, index, immovable(places.shown));
        self.data.push(data);
    }

    pub(crate) fn places(&self, at: usize) -> Places {
        let [current, previous, shown] =
            [&self.current, &self.previous, &self.shown].map(|points| points[at].position);
        Places { current, previous, shown }
    }

    pub(crate) fn set_places(&mut self, at: usize, places: Places) {
        self.current[at].position = places.current;
        self.previous[at].position = places.previous;
        self.shown[at].position = places.shown;
    }

    /// The places of a particle that rests at a point of the cloth's space.
    pub(crate) fn resting_at(&self, shown: Vec3) -> Places {
        Places { current: shown - self.origin, previous: shown - self.origin, shown }
    }

    /// Puts each particle at rest at a point of the cloth's space.
    pub(crate) fn rest_at(&mut self, place: impl Fn(usize, &Particle) -> Vec3, unit: f32) {
        let places = self.data.iter().enumerate().map(|(at, data)| place(at, data));
        self.origin = origin_for(&places.fold(Aabb::EMPTY, Aabb::including), Vec3::ZERO, unit);
        for at in 0..self.len() {
            self.set_places(at, self.resting_at(place(at, &self.data[at])));
        }
    }

    /// The distance between two particles.
    pub(crate) fn gap(&self, ends: [u32; 2]) -> f32 {
        let [a, b] = ends.map(|end| self.current[end as usize].position);
        a.distance(b)
    }

    /// The particles where a reset without a skeleton puts them.
    pub(crate) fn starting_points(&self) -> Vec<Point> {
        let mut points = self.current.clone();
        points.iter_mut().zip(&self.data).for_each(|(point, data)| point.position = data.start);
        points
    }

    /// The box around the free particles, seen from the origin.
    pub(crate) fn free_bounds(&self) -> Aabb {
        with_lanes!(simd => {
            let mut low = Wide::splat(simd, Vec3::MAX);
            let mut high = Wide::splat(simd, Vec3::MIN);
            for block in self.current.as_chunks::<LANES>().0 {
                let (position, inverse_mass) = Wide::from_rows(load_block(simd, block));
                low = Wide::select(inverse_mass.simd_gt(0.0), position.least(low), low);
                high = Wide::select(inverse_mass.simd_gt(0.0), position.most(high), high);
            }
            let (low, high) = (low.to_vectors().into_iter(), high.to_vectors().into_iter());
            Aabb { min: low.fold(Vec3::MAX, Vec3::min), max: high.fold(Vec3::MIN, Vec3::max) }
        })
    }

    /// Moves the origin to `bounds`, which are seen from it, if it is far. Gives how the particles
    /// moved, as seen from it.
    pub(crate) fn follow(&mut self, bounds: &Aabb, unit: f32) -> Vec3 {
        let origin = origin_for(bounds, self.origin, unit);
        let shift = origin - std::mem::replace(&mut self.origin, origin);
        if shift != Vec3::ZERO {
            for point in self.current.iter_mut().chain(&mut self.previous) {
                point.position -= shift;
            }
        }
        -shift
    }

    /// Gives every free particle this way in a substep.
    pub(crate) fn set_free_travel(&mut self, travel: Vec3) {
        let points = self.current.iter().zip(&mut self.previous);
        for (now, before) in points.filter(|(now, _)| now.inverse_mass > 0.0) {
            before.position = now.position - travel;
        }
    }

    /// Takes the particles and their velocities through a map of the cloth's space, and adds
    /// `travel` to the way that each makes in a substep.
    pub(crate) fn carry(&mut self, map: &DAffine3, travel: Vec3) {
        // The origin goes along, so that a long way costs no precision.
        let origin = map.transform_point3(self.origin.as_dvec3());
        let far = Vec3::splat(MAX_COORDINATE);
        self.origin = origin.as_vec3().clamp(-far, far);
        let (linear, rest) = (map.matrix3.as_mat3(), (origin - self.origin.as_dvec3()).as_vec3());
        for (now, before) in self.current.iter_mut().zip(&mut self.previous) {
            let way = linear * (now.position - before.position) + travel;
            now.position = linear * now.position + rest;
            before.position = now.position - way;
        }
    }

    /// Shows the particles where they were a share of a substep ago.
    pub(crate) fn show(&mut self, ago: f32) {
        let Vec3 { x, y, z } = self.origin;
        let blocks = self.current.as_chunks::<LANES>().0.iter().zip(self.previous.as_chunks().0);
        with_lanes!(simd => {
            let origin = f32x8::load_array(simd, [x, y, z, 0.0, x, y, z, 0.0]);
            for ((now, before), shown) in blocks.zip(self.shown.as_chunks_mut().0) {
                let (now, before) = (load_block(simd, now), load_block(simd, before));
                store_block(shown, each!(I => now[I] - (now[I] - before[I]) * ago + origin));
            }
        });
    }

    pub(crate) fn bytes(&self) -> usize {
        heap_bytes(&self.data) + 3 * heap_bytes(&self.current)
    }
}

/// The origin for cloth that fills `bounds` as seen from `origin`.
fn origin_for(bounds: &Aabb, origin: Vec3, unit: f32) -> Vec3 {
    let reach = (FARTHEST_FROM_ORIGIN * unit).max(bounds.size().max_element());
    if bounds.is_empty() || bounds.center().abs().max_element() <= reach {
        return origin;
    }
    // Whole steps of a power of two are taken off without rounding, so velocities keep their bits.
    let step = libm::ldexpf(1.0, libm::frexpf(reach).1 - 2);
    let far = Vec3::splat(MAX_COORDINATE);
    (((origin + bounds.center()) / step).round() * step).clamp(-far, far)
}
