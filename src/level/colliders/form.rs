//! Divides a node's transform into what is baked and what the host applies.

use crate::Result;
use crate::error::ensure;
use crate::geometry::{Transform, tolerance};
use crate::mesh::Winding;
use crate::mesh::draft::mirrors;
use glam::{DAffine3, DMat3, DQuat, DVec3};

/// How much of a node's transform is baked into its geometry. A mirror always is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum LevelForm {
    /// All of it.
    #[default]
    World,
    /// Scale and shear. Nodes of one mesh and one scale share a shape.
    Rigid,
    /// Nothing, unless it flattens. Nodes of one mesh share a shape.
    Shared,
    /// All of it, into one collider for the whole scene.
    Merged,
}

/// A host's axes, unit and winding.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    axes: DMat3,
    scale: f64,
    winding: Winding,
}

impl Default for Space {
    fn default() -> Self {
        Self::SOURCE
    }
}

impl Space {
    /// Changes nothing.
    pub const SOURCE: Self = Self { axes: DMat3::IDENTITY, scale: 1.0, winding: Winding::Standard };
    /// Takes glTF's (x, y, z) to (-x, y, z).
    pub const UNITY: Self =
        Self { axes: DMat3::from_cols(DVec3::NEG_X, DVec3::Y, DVec3::Z), ..Self::SOURCE };
    /// Takes glTF's (x, y, z) to (x, z, y) in centimetres, with Unreal's winding.
    pub const UNREAL: Self = Self {
        axes: DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::Y),
        scale: 100.0,
        winding: Winding::Reversed,
    };

    /// The columns of `axes` say where the scene's axes point, each along one of the host's.
    /// `scale` is the length of the scene's unit in the host's.
    pub fn new(axes: DMat3, scale: f64, winding: Winding) -> Result<Self> {
        let is_whole = axes.to_cols_array().iter().all(|part| [-1.0, 0.0, 1.0].contains(part));
        ensure!(
            is_whole && axes.transpose() * axes == DMat3::IDENTITY,
            "the space's axes are {axes}; each must point along a different one of X, Y and Z"
        );
        ensure!(
            (1e-12..=1e12).contains(&scale),
            "the space's scale is {scale}; it must be from 1e-12 to 1e12"
        );
        Ok(Self { axes, scale, winding })
    }

    /// Where the scene's axes point, as columns.
    pub fn axes(&self) -> DMat3 {
        self.axes
    }

    /// The length of the scene's unit in the host's.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Which way the host's triangles turn.
    pub fn winding(&self) -> Winding {
        self.winding
    }
}

/// Where a shape stands in the host's world. It never mirrors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Placement {
    /// The whole of it. Its translation is the position.
    pub transform: Transform,
    /// Its rotation.
    pub rotation: DQuat,
    /// Its scale, which applies before the rotation. One, except in [`LevelForm::Shared`].
    pub scale: DVec3,
    /// Whether position, rotation and scale fall short of `transform`.
    pub is_sheared: bool,
}

impl Placement {
    pub(super) const IDENTITY: Self = Self {
        transform: Transform::IDENTITY,
        rotation: DQuat::IDENTITY,
        scale: DVec3::ONE,
        is_sheared: false,
    };

    /// A bound on how much it lengthens a line, which is exact without shear.
    pub(super) fn stretch(&self) -> f64 {
        let linear = self.transform.linear();
        ((linear.transpose() * linear).abs() * DVec3::ONE).max_element().sqrt()
    }
}

/// What happens to a node's geometry.
#[derive(Clone, Copy)]
pub(super) struct Bake {
    pub(super) transform: DAffine3,
    /// A flattening transform has no determinant to tell this by.
    pub(super) turns_over: bool,
}

impl LevelForm {
    pub(super) fn divide(self, world: &DAffine3, space: &Space) -> Result<(Bake, Placement)> {
        let is_mirrored = mirrors(&world.matrix3);
        let turns_over = is_mirrored != mirrors(&space.axes);
        let convert = space.axes * space.scale;
        if matches!(self, Self::World | Self::Merged) {
            return Ok((
                Bake { transform: DAffine3::from_mat3(convert) * *world, turns_over },
                Placement::IDENTITY,
            ));
        }
        let bake = |linear| Bake { transform: DAffine3::from_mat3(linear), turns_over };
        let (linear, position) =
            (space.axes * world.matrix3 * space.axes.transpose(), convert * world.translation);
        let flip = if is_mirrored { likeliest_mirror(&linear) } else { DMat3::IDENTITY };
        let linear = linear * flip;
        let rotation = rotation_of(&linear);
        let turn = DMat3::from_quat(rotation);
        let rest = without_rounding(turn.transpose() * linear);
        if self == Self::Shared
            && let Ok(transform) = Transform::new(linear, position)
        {
            let scale = rest.diagonal();
            let is_sheared = rest != DMat3::from_diagonal(scale);
            return Ok((
                bake(flip * convert),
                Placement { transform, rotation, scale, is_sheared },
            ));
        }
        let transform = Transform::new(turn, position)?;
        Ok((bake(rest * flip * convert), Placement { transform, rotation, ..Placement::IDENTITY }))
    }
}

/// Reverses the axis that points furthest from home, so that a plain mirror leaves no rotation.
fn likeliest_mirror(linear: &DMat3) -> DMat3 {
    let mut signs = DVec3::ONE;
    let cosines = [0, 1, 2].map(|axis| linear.col(axis).normalize_or_zero()[axis]);
    signs[DVec3::from(cosines).min_position()] = -1.0;
    DMat3::from_diagonal(signs)
}

/// The rotation that takes X along the first column, and Y towards the second.
fn rotation_of(linear: &DMat3) -> DQuat {
    let across = linear.x_axis.cross(linear.y_axis);
    match linear.x_axis.try_normalize().zip(across.try_normalize()) {
        Some((x, z)) => DQuat::from_mat3(&DMat3::from_cols(x, z.cross(x), z)).normalize(),
        None => DQuat::IDENTITY,
    }
}

/// Makes ones and zeros exact, so that unscaled geometry keeps its bits and can be shared.
fn without_rounding(rest: DMat3) -> DMat3 {
    let column = |axis| {
        let column: DVec3 = rest.col(axis);
        let noise = tolerance::SAVED_MATRIX * column.abs().max_element();
        column.map(|part| {
            [0.0, 1.0].into_iter().find(|exact| (part - exact).abs() < noise).unwrap_or(part)
        })
    };
    DMat3::from_cols(column(0), column(1), column(2))
}
