//! Works with mass properties that the host holds.

use super::runtime::{Out, OutStruct, guard, read_desc, read_value};
use super::{KerfMassInfo, KerfStatus, KerfTransform};
use crate::Result;
use crate::error::ensure;
use crate::geometry::MassProperties;
use glam::DMat3;

unsafe fn read_mass(mass: *const KerfMassInfo, name: &str) -> Result<MassProperties> {
    // SAFETY: the export's contract.
    let KerfMassInfo { reserved, volume, area, center, inertia, .. } =
        unsafe { read_desc(mass, name)? };
    ensure!(reserved == 0, "{name}: reserved is {reserved}; it must be zero");
    finite(
        MassProperties {
            volume,
            area,
            center: center.into(),
            inertia: DMat3::from_cols_array(&inertia),
        },
        name,
    )
}

fn finite(mass: MassProperties, name: &str) -> Result<MassProperties> {
    let numbers = [mass.volume, mass.area].into_iter().chain(mass.center.to_array());
    let fits = numbers.chain(mass.inertia.to_cols_array()).all(|number| number.abs() <= 1e300);
    ensure!(fits, "{name} holds a number that is not finite or is past 1e300");
    Ok(mass)
}

/// Gives the mass properties of the same shape under a transform, which may even flatten it. The
/// area is exact only where the scale is even. `result` may be `mass`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mass_transform(
    mass: *const KerfMassInfo,
    transform: *const KerfTransform,
    result: *mut KerfMassInfo,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        let (mass, transform) =
            (read_mass(mass, "mass")?, read_value(transform, "transform")?.to_affine());
        ensure!(transform.is_finite(), "the transform holds a number that is not finite");
        OutStruct::new(result, "result")?
            .write(finite(mass.transformed(&transform), "the result")?.into())
    })
}

/// Gives the mass properties of two shapes as one body. `result` may be either.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mass_add(
    first: *const KerfMassInfo,
    second: *const KerfMassInfo,
    result: *mut KerfMassInfo,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        let sum = read_mass(first, "first")? + read_mass(second, "second")?;
        OutStruct::new(result, "result")?.write(finite(sum, "the result")?.into())
    })
}

/// Gives the inertia as physics engines take it: three `moments`, and as `rotation` the four
/// numbers x, y, z and w of the quaternion that takes X, Y and Z to their axes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_mass_get_principal_axes(
    mass: *const KerfMassInfo,
    moments: *mut f64,
    rotation: *mut f64,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        let outs = (Out::new(moments.cast(), "moments")?, Out::new(rotation.cast(), "rotation")?);
        let (moments, rotation) = read_mass(mass, "mass")?.principal_axes();
        outs.0.write(moments.to_array()).and(outs.1.write(rotation.to_array()))
    })
}
