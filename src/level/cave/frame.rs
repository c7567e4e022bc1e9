//! Places map coordinates, (column, row), in the host's space.

use super::{CaveMap, CaveOptions};
use crate::Result;
use crate::error::ensure;
use crate::geometry::MAX_COORDINATE;
use glam::{Vec2, Vec3};

/// Squares of lengths down to a thousandth of this are still normal numbers.
const MIN_LENGTH: f32 = 1e-9;
/// In cells. An `f32` has four steps to a cell at this distance from the origin.
const MAX_REACH: f32 = (1 << 21) as f32;
const MIN_MARGIN: f32 = 1.0 / 1024.0;

/// Checked options, in the form that the kernels use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    origin: Vec3,
    steps: [Vec3; 2],
    /// Each step turned a quarter toward the open side of a wall that runs along it.
    outward: [Vec3; 2],
    /// The top's unit normal.
    pub(super) up: Vec3,
    /// From the top of a wall to its foot.
    pub(super) drop: Vec3,
    /// Whether `row_step × column_step` points down, which turns every triangle over.
    pub(super) is_mirrored: bool,
    pub(super) cell_area: f64,
    /// Texture repeats from one column to the next, and from one row to the next.
    pub(super) uv_steps: Vec2,
    /// The part of a cell that a wall keeps from a sample, so that no two vertices coincide.
    pub(super) margin: f32,
}

impl Frame {
    pub(super) fn new(options: &CaveOptions, map: &CaveMap) -> Result<Self> {
        let &CaveOptions { origin, column_step, row_step, wall_height, uv_scale, .. } = options;
        let lengths = Vec2::new(column_step.length(), row_step.length());
        check_length(lengths.x, "the length of column_step")?;
        check_length(lengths.y, "the length of row_step")?;
        check_length(wall_height, "wall_height")?;
        check_length(uv_scale, "uv_scale")?;
        ensure!(origin.is_finite(), "origin is {origin}, which is not finite");

        let across = row_step.as_dvec3().cross(column_step.as_dvec3());
        ensure!(
            across.length() > 1e-3 * f64::from(lengths.x) * f64::from(lengths.y),
            "column_step {column_step} and row_step {row_step} are parallel"
        );
        let side = across.normalize().dot(options.up.as_dvec3().normalize_or_zero());
        ensure!(
            side.abs() > 1e-3,
            "up is {}; it must be finite and point out of the plane of column_step and row_step",
            options.up
        );
        let up = (across.normalize() * side.signum()).as_vec3() + 0.0;

        let spans = [column_step * (map.columns() - 1) as f32, row_step * (map.rows() - 1) as f32];
        let corners = [origin, origin + spans[0], origin + spans[1], origin + spans[0] + spans[1]];
        let farthest = corners.iter().fold(Vec3::ZERO, |far, corner| far.max(corner.abs()));
        let (altitude, farthest) = (farthest.dot(up.abs()), farthest.max_element());
        ensure!(
            farthest + wall_height <= MAX_COORDINATE,
            "the cave reaches {:e} from the origin; it must stay within 1e12",
            farthest + wall_height
        );
        let reach = (farthest / lengths.min_element()).max(map.columns().max(map.rows()) as f32);
        ensure!(
            reach <= MAX_REACH,
            "the cave reaches {reach} cells from the origin; past 2^21, floats cannot tell them apart"
        );
        ensure!(
            altitude <= wall_height * MAX_REACH,
            "wall_height is {wall_height}; at {altitude} from the origin, floats cannot tell a \
             wall's foot from its top"
        );
        Ok(Self {
            origin,
            steps: [column_step, row_step],
            outward: [column_step.cross(up), row_step.cross(up)],
            up,
            drop: up * -wall_height,
            is_mirrored: side < 0.0,
            cell_area: across.length(),
            uv_steps: lengths * uv_scale,
            margin: ((reach as u32).next_power_of_two() as f32 / MAX_REACH / 2.0).max(MIN_MARGIN),
        })
    }

    /// A point of the top. Every part of every chunk goes through here, so their bits agree.
    #[inline]
    pub(super) fn place(&self, point: Vec2) -> Vec3 {
        self.steps[0] * point.x + (self.steps[1] * point.y + self.origin)
    }

    /// The unit normal and the length of the wall under an edge.
    #[inline]
    pub(super) fn wall_under(&self, from: Vec2, to: Vec2) -> (Vec3, f32) {
        let outward = self.outward[0] * (to.x - from.x) + self.outward[1] * (to.y - from.y);
        let length = outward.length();
        (outward * length.recip(), length)
    }
}

fn check_length(length: f32, name: &str) -> Result<()> {
    ensure!(
        (MIN_LENGTH..=MAX_COORDINATE).contains(&length),
        "{name} is {length}; it must be from 1e-9 to 1e12"
    );
    Ok(())
}
