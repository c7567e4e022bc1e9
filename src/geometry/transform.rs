//! Where an object stands in the world.

use crate::Result;
use crate::error::ensure;
use glam::{DAffine3, DMat3, DVec3};

/// An invertible map from an object's space to the world. It may stretch, shear and mirror.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    linear: DMat3,
    translation: DVec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self { linear: DMat3::IDENTITY, translation: DVec3::ZERO };

    /// The map `linear * p + translation`.
    pub fn new(linear: DMat3, translation: DVec3) -> Result<Self> {
        ensure!(
            linear.is_finite() && translation.is_finite(),
            "the transform holds a number that is not finite"
        );
        let lengths = [linear.x_axis, linear.y_axis, linear.z_axis].map(DVec3::length);
        ensure!(
            linear.determinant().abs() > 1e-12 * lengths.iter().product::<f64>(),
            "the transform is singular: an axis is zero or lies in the plane of the others"
        );
        ensure!(
            lengths.iter().all(|length| (1e-12..=1e12).contains(length)),
            "the transform's axes are {lengths:?} long; each must be from 1e-12 to 1e12"
        );
        ensure!(
            translation.abs().max_element() <= 1e15,
            "the transform's translation is {translation}, farther than 1e15 from the origin"
        );
        Ok(Self { linear, translation })
    }

    /// For numbers that [`Self::new`] has taken before.
    #[inline]
    pub(crate) fn of_checked(DAffine3 { matrix3: linear, translation }: DAffine3) -> Self {
        Self { linear, translation }
    }

    /// The images of the object's axes, as columns.
    #[inline]
    pub fn linear(&self) -> DMat3 {
        self.linear
    }

    /// The image of the object's origin.
    #[inline]
    pub fn translation(&self) -> DVec3 {
        self.translation
    }

    /// A point of the object, in the world.
    #[inline]
    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.linear * point + self.translation
    }
}
