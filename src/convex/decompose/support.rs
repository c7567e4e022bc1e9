//! Estimates a hull's volume without building it.
//!
//! The points that reach farthest in some fixed directions are joined as those directions are on
//! the sphere. That surface lies within the hull, and close to it.

use crate::geometry::lanes::with_lanes;
use glam::Vec3;

/// Each edge of an octahedron is divided into this many steps, which gives 102 directions.
const STEPS: i32 = 5;
/// They come in opposite pairs, along this many axes when padded to whole vectors.
const AXES: usize = 56;
/// The axes, and then their opposites.
const DIRECTIONS: usize = 2 * AXES;
/// A point's number rides in the low bits of its height, so that a maximum finds both.
pub(super) const MAX_POINTS: usize = 1 << 12;

pub(super) struct VolumeEstimator {
    /// X, Y and Z of each axis.
    axes: [[f32; AXES]; 3],
    /// Two triangles each: the ends of the edge that they share, then their other corners.
    quads: Vec<[u8; 4]>,
}

impl VolumeEstimator {
    pub(super) fn new() -> Self {
        let (mut lattice, mut quads) = (Vec::new(), Vec::new());
        for octant in 0..8 {
            let signs = Vec3::from([0, 1, 2].map(|axis| [1.0, -1.0][octant >> axis & 1]));
            let mut number = |(x, y, z): (i32, i32, i32)| {
                let point = Vec3::new(x as f32, y as f32, z as f32) * signs;
                if let Some(axis) = lattice.iter().position(|&known| known == -point) {
                    return (AXES + axis) as u8;
                }
                lattice.iter().position(|&known| known == point).unwrap_or_else(|| {
                    lattice.push(point);
                    lattice.len() - 1
                }) as u8
            };
            for (x, y) in (0..STEPS).flat_map(|x| (0..STEPS - x).map(move |y| (x, y))) {
                let z = STEPS - x - y;
                // On the equator the second triangle is in the octant below.
                let below = if z > 1 { (x + 1, y + 1, z - 2) } else { (x, y, -1) };
                let corners = [(x + 1, y, z - 1), (x, y + 1, z - 1), (x, y, z), below];
                let [a, b, c, d] = corners.map(&mut number);
                let quad = if signs.element_product() > 0.0 { [a, b, c, d] } else { [b, a, c, d] };
                quads.extend((z > 1 || signs.z > 0.0).then_some(quad));
            }
        }
        // The sine spreads them evenly. The tilt keeps a box's corners from tying.
        let direction = |at: usize| {
            let spread = |step: f32| libm::sinf(step * std::f32::consts::FRAC_PI_2 / STEPS as f32);
            let axis = lattice[at % lattice.len()].map(spread);
            (axis + axis.cross(Vec3::new(0.011, 0.017, 0.023))).normalize()
        };
        Self { axes: [0, 1, 2].map(|part| std::array::from_fn(|at| direction(at)[part])), quads }
    }

    /// The farthest point in each direction, among up to [`MAX_POINTS`] in the unit ball.
    pub(super) fn extremes(&self, points: &[Vec3]) -> [Vec3; DIRECTIONS] {
        let keys = with_lanes!(_ => farthest(&self.axes, points));
        keys.map(|key| points[key.to_bits() as usize % MAX_POINTS])
    }

    /// About the volume of the points' hull, once that is swept by `sweep` both ways along Z.
    pub(super) fn volume(&self, points: &[Vec3], sweep: f32) -> f32 {
        let keys = with_lanes!(_ => farthest(&self.axes, points));
        let mut corners = [Vec3::ZERO; 128];
        for (corner, key) in corners.iter_mut().zip(&keys) {
            *corner = points[key.to_bits() as usize % MAX_POINTS];
        }
        for (at, z) in self.axes[2].iter().enumerate().filter(|_| sweep != 0.0) {
            corners[at].z += sweep.copysign(*z);
            corners[AXES + at].z -= sweep.copysign(*z);
        }
        let cones = |quad: &[u8; 4]| {
            let corner = |at: usize| corners[usize::from(quad[at]) % corners.len()];
            corner(0).cross(corner(1)).dot(corner(2) - corner(3))
        };
        self.quads.iter().map(cones).sum::<f32>() / 6.0
    }
}

#[inline(always)]
fn farthest([x, y, z]: &[[f32; AXES]; 3], points: &[Vec3]) -> [f32; DIRECTIONS] {
    let (mut high, mut low) = ([0.0f32; AXES], [f32::MAX; AXES]);
    for (point, number) in points.iter().zip(0..MAX_POINTS as u32) {
        for at in 0..AXES {
            let height = x[at] * point.x + y[at] * point.y + (z[at] * point.z + 3.0);
            let key = f32::from_bits(height.to_bits() & !(MAX_POINTS as u32 - 1) | number);
            high[at] = if high[at] > key { high[at] } else { key };
            low[at] = if low[at] < key { low[at] } else { key };
        }
    }
    let mut keys = [0.0; DIRECTIONS];
    keys[..AXES].copy_from_slice(&high);
    keys[AXES..].copy_from_slice(&low);
    keys
}
