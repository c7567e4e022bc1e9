//! The ways in which things break. Each is a Voronoi diagram, of sites that are laid out and
//! distances that are measured to suit.

use super::frame::Frame;
use crate::Result;
use crate::error::ensure;
use crate::geometry::{Random, rank};
use crate::mesh::Mesh;
use glam::{DMat3, DVec3, Vec3};
use std::f64::consts::TAU;

/// A splinter is about this many times as long as it is wide.
const SPLINTER: f64 = 8.0;
/// A brick's length, height and depth, by its height.
pub(super) const BRICK: DVec3 = DVec3::new(3.0, 1.0, 1.5);
/// Staggered sites give hexagons, which flatten to bricks where height counts this much more. A
/// bed is then level to a thousandth of a course.
const LEVELLING: f64 = 32.0;
/// Glass has about this many radial cracks for each ring.
const RAYS_FOR_RING: f64 = 2.5;
/// How much wider rings grow towards the outside, as an exponent.
const RING_GROWTH: f64 = 1.5;

/// How a material cracks. Directions are in the world if there is a transform.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Pattern {
    /// Cells that are about as wide every way.
    #[default]
    Stone,
    /// Radial and ring cracks about the impact, straight through the pane.
    Glass,
    /// Long splinters.
    Wood {
        /// What they lie along. Default: the object's longest axis.
        grain: Option<Vec3>,
    },
    /// Bricks in staggered courses.
    Brick {
        /// What the courses are stacked along. Default: Y.
        up: Option<Vec3>,
    },
}

impl Pattern {
    pub(super) fn check(self) -> Result<()> {
        if let Self::Wood { grain: Some(direction) } | Self::Brick { up: Some(direction) } = self {
            let length = direction.as_dvec3().length();
            ensure!(
                length > 0.0 && length.is_finite(),
                "the pattern's direction is {direction}; it must be finite and not zero"
            );
        }
        Ok(())
    }
}

/// The sites of a fracture, in the mesh's own space.
pub(super) struct Layout {
    pub(super) points: Vec<DVec3>,
    /// So many of the first become pieces. The others only bound those.
    pub(super) wanted: usize,
    /// Takes them to where distances count.
    pub(super) metric: DMat3,
}

impl Layout {
    pub(super) fn of_all(points: Vec<DVec3>, metric: DMat3) -> Self {
        Self { wanted: points.len(), points, metric }
    }
}

/// A metric in which a length along the grain counts for little.
pub(super) fn wood_metric(mesh: &Mesh, grain: Option<Vec3>, to_world: DMat3) -> Result<DMat3> {
    let along = match grain {
        Some(grain) => grain.as_dvec3().normalize(),
        None => Frame::of(mesh, to_world)?.axes.x_axis,
    };
    let shrink = |axis: DVec3| axis - along * (axis.dot(along) * (1.0 - 1.0 / SPLINTER));
    Ok(DMat3::from_cols(shrink(to_world.x_axis), shrink(to_world.y_axis), shrink(to_world.z_axis)))
}

/// Up to `count` sites on rays and rings about `center`, in a pane's frame. Three rings in four lie
/// within the first of `radii`, and the last lies at the second.
pub(super) fn web(center: DVec3, radii: [f64; 2], count: usize, random: &mut Random) -> Vec<DVec3> {
    let rings = ((count as f64 / RAYS_FOR_RING).sqrt().round() as usize).max(1);
    let (rays, start) = (count / rings, random.fraction());
    let ray = |number: usize| {
        libm::sincos(TAU * (start + number as f64 + 0.6 * random.fraction()) / rays as f64)
    };
    let rays: Vec<_> = (0..rays).map(ray).collect();
    let ([crowded, outermost], mut sites) = (radii, Vec::with_capacity(count));
    let radius_at = |share: f64| match share / 0.75 {
        _ if crowded >= outermost => outermost * libm::pow(share, RING_GROWTH),
        within @ ..1.0 => crowded * libm::pow(within, RING_GROWTH),
        _ => crowded * libm::pow(outermost / crowded, 4.0 * share - 3.0),
    };
    for ring in 0..rings {
        // A site that strays staggers its ring crack, and bends the radial ones beside it a little.
        for &(sine, cosine) in &rays {
            let radius = radius_at((ring as f64 + 1.0 - 0.25 * random.fraction()) / rings as f64);
            sites.push(center + DVec3::new(cosine, sine, 0.0) * radius);
        }
    }
    sites
}

/// A frame with X along a wall, Y up it and Z through it.
pub(super) fn wall_frame(mesh: &Mesh, up: Option<Vec3>, to_world: DMat3) -> Result<Frame> {
    let (up, axes) =
        (up.map_or(DVec3::Y, |it| it.as_dvec3().normalize()), Frame::of(mesh, to_world)?.axes);
    // A floor is thinnest upwards.
    let through = if axes.z_axis.dot(up).abs() < 0.7 { axes.z_axis } else { axes.y_axis };
    let through = through.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    // Every hit on one wall lays its bricks the same way round.
    let through = through * through[through.abs().max_position()].signum();
    Ok(Frame::along(DMat3::from_cols(up.cross(through), up, through), mesh, to_world))
}

/// Bricks of one size, in a wall's frame.
pub(super) struct Bond {
    /// A corner of the first brick.
    pub(super) origin: DVec3,
    pub(super) size: DVec3,
    /// Whether each goes right through the wall.
    pub(super) is_one_leaf: bool,
}

impl Bond {
    /// About `count` bricks that fill a frame's box in whole courses.
    pub(super) fn filling(frame: &Frame, count: usize) -> Self {
        let extent = frame.size().max(DVec3::splat(1e-6 * frame.size().max_element() + 1e-30));
        let mut counts = DVec3::ONE;
        // An axis that holds less than one brick leaves its share to the others.
        let mut order = [0, 1, 2];
        order.sort_by_cached_key(|&it| rank((extent / BRICK)[it]));
        for (done, &axis) in order.iter().enumerate() {
            let room: f64 = order[done..].iter().map(|&it| (extent / BRICK)[it]).product();
            let scale =
                libm::pow(count as f64 / counts.element_product() / room, 1.0 / (3 - done) as f64);
            counts[axis] = ((extent / BRICK)[axis] * scale).round().max(1.0);
        }
        Self { origin: frame.low, size: extent / counts, is_one_leaf: counts.z == 1.0 }
    }

    /// The middles of the bricks that reach into a box.
    pub(super) fn sites(&self, low: DVec3, high: DVec3) -> Vec<DVec3> {
        let span = |axis: usize, stagger: i64| {
            let shift = stagger.rem_euclid(2) as f64 / 2.0;
            let [from, to] =
                [low, high].map(|it| (it[axis] - self.origin[axis]) / self.size[axis] - shift);
            let numbers = match axis == 2 && self.is_one_leaf {
                true => 0..1,
                false => {
                    (from + 1e-6).floor() as i64
                        ..((to - 1e-6).ceil() as i64).max(from.floor() as i64 + 1)
                }
            };
            numbers.map(move |it| {
                (it, self.origin[axis] + (it as f64 + 0.5 + shift) * self.size[axis])
            })
        };
        let mut sites = Vec::new();
        for (course, y) in span(1, 0) {
            for (leaf, z) in span(2, if self.is_one_leaf { 0 } else { course }) {
                sites.extend(span(0, course + leaf).map(|(_, x)| DVec3::new(x, y, z)));
            }
        }
        sites
    }

    pub(super) fn metric(&self, frame: &Frame) -> DMat3 {
        let depth = if self.is_one_leaf { 1.0 } else { LEVELLING };
        let weights = DVec3::new(1.0, LEVELLING * depth, depth) * BRICK / self.size;
        DMat3::from_diagonal(weights) * frame.from_local
    }
}
