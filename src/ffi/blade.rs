//! Blades: strokes that cut meshes and cloth only where they pass.

use super::runtime::{Handle, Kind, Out, OutStruct, guard, handle, read_value, versioned};
use super::{KerfContext, KerfStatus, KerfTransform};
use crate::Result;
use crate::geometry::Blade;
use crate::sync::Lock;
use glam::DVec3;
use std::sync::Arc;

/// A stroke: the positions of a straight edge, frame after frame, in the space of the one object
/// that it cuts. Two positions make a rectangle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfBlade {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfBlade, Lock<Blade>, Kind::BLADE);

impl KerfBlade {
    /// The stroke so far.
    pub(crate) fn stroke(self) -> Result<Blade> {
        Ok(self.borrow()?.read()?.clone())
    }

    fn edit(self, change: impl FnOnce(&mut Blade) -> Result<()>) -> Result<()> {
        let object = self.borrow()?;
        let mut blade = object.write()?;
        change(&mut blade)?;
        object.set_bytes(size_of::<Blade>() + size_of_val(blade.positions()));
        Ok(())
    }
}

/// How far a stroke has come.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfBladeInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// How many positions it holds. A long stroke is thinned out to at most 1,024.
    pub position_count: u32,
    /// The area swept, in the target's space. A cut needs some.
    pub area: f64,
}
versioned!(KerfBladeInfo, area);

/// Creates a blade that has no position yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_blade_create(
    context: KerfContext,
    blade: *mut KerfBlade,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (context, out) = (context.get()?, unsafe { Out::new(blade, "blade")? });
        let blade = Arc::new(Lock::new(Blade::default()));
        out.write(KerfBlade::register(&context, blade, size_of::<Blade>())?)
    })
}

/// Sweeps the edge on to a new position, or starts the stroke there. `hilt` and `tip` are three
/// numbers each: in the world if `target` says where the object now stands, or in the object's
/// own space if it is null. A stroke may last any number of frames.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_blade_move(
    blade: KerfBlade,
    hilt: *const f64,
    tip: *const f64,
    target: *const KerfTransform,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (ends, target) = unsafe {
            let ends: [[f64; 3]; 2] =
                [read_value(hilt.cast(), "hilt")?, read_value(tip.cast(), "tip")?];
            (ends.map(DVec3::from), KerfTransform::read_optional(target)?)
        };
        let [hilt, tip] = ends.map(|end| {
            target
                .map_or(end, |target| target.linear().inverse() * (end - target.translation()))
                .as_vec3()
        });
        blade.edit(|blade| blade.move_to(hilt, tip))
    })
}

/// Forgets the stroke. Do so after a cut, and when a swing ends.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_blade_reset(blade: KerfBlade) -> KerfStatus {
    guard(|| {
        blade.edit(|blade| {
            *blade = Blade::default();
            Ok(())
        })
    })
}

/// Reports how far the stroke has come.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_blade_get_info(
    blade: KerfBlade,
    info: *mut KerfBladeInfo,
) -> KerfStatus {
    guard(|| {
        let object = blade.borrow()?;
        let blade = object.read()?;
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(KerfBladeInfo {
            struct_size: 0,
            position_count: blade.positions().len() as u32,
            area: blade.area(),
        })
    })
}

/// Destroys a blade.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_blade_destroy(blade: KerfBlade) -> KerfStatus {
    guard(|| blade.destroy())
}
