//! A mesh's mass through the C ABI, and what a physics engine asks of it.

use crate::host::info;
use crate::model::Model;
use kerf::ffi::*;
use kerf::glam::{DMat3, DVec3};

/// How far an inertia may be off, as a share of its trace. A thin plate meets the triangle
/// inequality only just, so roundings must not count against it.
const INERTIA_SLACK: f64 = 1e-6;

pub fn mesh_mass(mesh: KerfMesh) -> KerfMassInfo {
    info(|info| unsafe { kerf_mesh_get_mass(mesh, info) })
}

/// Why no rigid body could have this mesh's mass, if none could.
pub fn mass_fault(mesh: KerfMesh) -> Option<String> {
    let (mass, model) = (mesh_mass(mesh), Model::read(mesh));
    let (center, inertia) = (DVec3::from(mass.center), DMat3::from_cols_array(&mass.inertia));
    if !(mass.volume > 0.0 && mass.volume.is_finite()) {
        return Some(format!("its volume is {}", mass.volume));
    }
    let ((min, max), slack) = (model.bounds(), 4.0 * model.rounding());
    if !(center.cmpge(min.as_dvec3() - slack) & center.cmple(max.as_dvec3() + slack)).all() {
        return Some(format!("its centre {center} is not between {min} and {max}"));
    }
    let trace = inertia.x_axis.x + inertia.y_axis.y + inertia.z_axis.z;
    let scaled = inertia * trace.abs().recip();
    // Half the trace less one principal moment is half of what the other two exceed it by.
    let excesses = DMat3::IDENTITY * (0.5 + INERTIA_SLACK) - scaled;
    let checks = [
        (scaled.abs_diff_eq(scaled.transpose(), INERTIA_SLACK), "is not symmetric"),
        (is_positive_definite(scaled), "is not positive definite"),
        (is_positive_definite(excesses), "breaks the triangle inequality"),
    ];
    checks.iter().find(|(holds, _)| !holds).map(|(_, how)| format!("its inertia {how}: {inertia}"))
}

/// Whether each pivot of Gaussian elimination is positive. A determinant would lose the two
/// small eigenvalues of a needle.
fn is_positive_definite(matrix: DMat3) -> bool {
    let DMat3 { x_axis: x, y_axis: y, z_axis: z } = matrix;
    let (y, z) = (y - x * (y.x / x.x), z - x * (z.x / x.x));
    x.x > 0.0 && y.y > 0.0 && z.z - y.z * (z.y / y.y) > 0.0
}
