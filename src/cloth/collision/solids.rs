//! Colliders with a formula for their closest point.

use super::findings::Probe;
use crate::geometry::{Aabb, Plane};
use glam::{DAffine3, Mat3, Vec3};

/// A convex shape.
#[derive(Clone, Copy)]
pub(super) enum Solid {
    /// Everything behind the plane `dot(normal, p) = distance`.
    HalfSpace {
        normal: Vec3,
        distance: f64,
    },
    /// The hull of two balls.
    Capsule {
        ends: [Vec3; 2],
        radii: [f32; 2],
    },
    Box {
        center: Vec3,
        axes: Mat3,
        half_size: Vec3,
    },
}

impl Solid {
    pub(super) fn behind(plane: &Plane) -> Self {
        Self::HalfSpace { normal: plane.normal().as_vec3(), distance: plane.distance() }
    }

    /// The shape after `pose`. Radii take its largest scale, and a box ignores its shear.
    pub(super) fn placed(&self, pose: &DAffine3) -> Self {
        let place = |point: Vec3| pose.transform_point3(point.as_dvec3()).as_vec3();
        let columns = [pose.matrix3.x_axis, pose.matrix3.y_axis, pose.matrix3.z_axis];
        let scales = Vec3::from(columns.map(|column| column.length() as f32));
        match *self {
            Self::HalfSpace { normal, distance } => {
                let on_plane = pose.transform_point3(normal.as_dvec3() * distance);
                let turned = pose.matrix3.inverse().transpose() * normal.as_dvec3();
                let normal = turned.normalize().as_vec3();
                Self::HalfSpace { normal, distance: normal.as_dvec3().dot(on_plane) }
            }
            Self::Capsule { ends, radii } => Self::Capsule {
                ends: ends.map(place),
                radii: radii.map(|r| r * scales.max_element()),
            },
            Self::Box { center, half_size, .. } => {
                let axes = super::pose::rotation_of(pose.matrix3).as_mat3();
                Self::Box { center: place(center), axes, half_size: half_size * scales }
            }
        }
    }

    pub(super) fn bounds(&self) -> Aabb {
        let around = |center: Vec3, half: Vec3| Aabb { min: center - half, max: center + half };
        match *self {
            Self::HalfSpace { .. } => around(Vec3::ZERO, Vec3::splat(1e18)),
            Self::Capsule { ends, radii } => {
                around(ends[0], Vec3::splat(radii[0])).union(around(ends[1], Vec3::splat(radii[1])))
            }
            Self::Box { center, axes, half_size } => around(center, axes.abs() * half_size),
        }
    }

    /// The signed distance from the surface, and the way out.
    pub(super) fn distance(&self, point: Vec3) -> (f32, Vec3) {
        match *self {
            Self::HalfSpace { normal, distance } => {
                ((normal.as_dvec3().dot(point.as_dvec3()) - distance) as f32, normal)
            }
            Self::Capsule { ends, radii } => {
                from_capsule(point - ends[0], ends[1] - ends[0], radii)
            }
            Self::Box { center, axes, half_size } => {
                let (distance, normal) = from_box(axes.transpose() * (point - center), half_size);
                (distance, axes * normal)
            }
        }
    }

    /// The normal, and the way from the probe to the surface, where the probe first comes within
    /// its thickness when it moves by `travel`; or where it is seen to miss.
    ///
    /// The plane at the start would also stop what only passes by.
    pub(super) fn meet(&self, probe: &Probe, travel: Vec3, start: (f32, Vec3)) -> (Vec3, Vec3) {
        let ((mut distance, mut normal), mut time) = (start, 0.0);
        for _ in 0..4 {
            let (gap, closing) = (distance - probe.thickness, -normal.dot(travel));
            if gap <= 0.1 * probe.thickness || gap >= closing * (1.0 - time) {
                break;
            }
            time += gap / closing;
            (distance, normal) = self.distance(probe.start + travel * time);
        }
        (normal, travel * time - normal * distance)
    }
}

fn from_capsule(point: Vec3, axis: Vec3, [first, second]: [f32; 2]) -> (f32, Vec3) {
    let (length, taper) = (axis.length(), first - second);
    let share = if length > taper.abs() {
        let along = point.dot(axis) / length;
        let out = (point - axis * (along / length)).length();
        let lean = taper / ((length - taper) * (length + taper)).sqrt().max(1e-18);
        ((along - out * lean) / length).clamp(0.0, 1.0)
    } else {
        // One ball holds the other.
        f32::from(u8::from(taper < 0.0))
    };
    let offset = point - axis * share;
    let across = || axis.try_normalize().map_or(Vec3::Y, |axis| axis.any_orthonormal_vector());
    (offset.length() - (first - taper * share), offset.try_normalize().unwrap_or_else(across))
}

fn from_box(point: Vec3, half_size: Vec3) -> (f32, Vec3) {
    let beyond = point.abs() - half_size;
    let outside = Vec3::select(beyond.cmpgt(Vec3::ZERO), beyond, Vec3::ZERO);
    let (distance, normal) = match outside.try_normalize() {
        Some(normal) => (outside.length(), normal),
        None => (beyond.max_element(), Vec3::AXES[beyond.max_position()]),
    };
    (distance, normal * point.signum())
}
