//! Makes a compound from the host's meshes, or from a file.

use super::{KERF_NO_JOINT, KerfCompound, room_in};
use crate::body::{Collider, CompoundBuilder, Joint, MAX_JOINTS, Part};
use crate::convex::{Hull, HullOptions, Primitive};
use crate::error::ensure;
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Array, Context, Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{
    KerfContext, KerfHull, KerfLevelFileDesc, KerfMesh, KerfPrimitive, KerfStatus, KerfTransform,
};
use crate::limits::check_limit;
use crate::memory::{try_collect, try_with_capacity};
use crate::{Limits, Result};
use std::sync::Arc;

/// One mesh of a compound. With all else zero it is in the compound's space, and its joints, if it
/// has any, are the compound's.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfPart {
    /// Rigid or skinned, with a layout and materials of its own. The compound keeps a copy.
    pub mesh: KerfMesh,
    /// From the mesh's space to the compound's, in the bind pose. It may be null.
    pub transform: *const KerfTransform,
    /// The compound's joint for each of the mesh's. It may be null.
    pub joint_map: *const u32,
    /// How many `joint_map` has.
    pub joint_map_count: u32,
    /// 1 if all of it rides `joint`, as a helmet does, whatever skin it has.
    pub is_attached: u32,
    /// The joint that it rides.
    pub joint: u32,
    /// Must be zero.
    pub reserved: u32,
}

/// One collider of a compound, in the compound's space and the bind pose.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfPartCollider {
    /// Its shape, or a null handle.
    pub hull: KerfHull,
    /// Its shape if there is no hull. Kerf cuts the hull of `kerf_primitive_get_points`.
    pub primitive: KerfPrimitive,
    /// 1 if it rides `joint`, as a ragdoll's do.
    pub is_attached: u32,
    /// The joint that it rides.
    pub joint: u32,
    /// Must be zero.
    pub reserved: u32,
}

/// How to make a compound.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfCompoundDesc {
    /// Set by `kerf_compound_desc_init`.
    pub struct_size: u32,
    /// How many `parts` there are.
    pub part_count: u32,
    /// At least one must have a triangle.
    pub parts: *const KerfPart,
    /// If there are any, every piece gets at least one. Default null.
    pub colliders: *const KerfPartCollider,
    /// How many `colliders` there are.
    pub collider_count: u32,
    /// How many joints `parents` has, up to 16,384.
    pub parent_count: u32,
    /// Each joint's parent, earlier or later; or `KERF_NO_JOINT`. Default null: there are as many
    /// joints as are used, and none has a parent.
    pub parents: *const u32,
    /// Mass for each unit of volume in the world. Default 1,000: water, in metres.
    pub density: f64,
    /// Takes the density's place, unless it is zero. Pieces share it by their volumes, whatever the
    /// pose or the scale. Default 0.
    pub mass: f64,
    /// The pieces' ids follow from it. Give each object its own. Default 0.
    pub id: u64,
}
versioned!(KerfCompoundDesc, id);

impl Default for KerfCompoundDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            part_count: 0,
            parts: std::ptr::null(),
            colliders: std::ptr::null(),
            collider_count: 0,
            parent_count: 0,
            parents: std::ptr::null(),
            density: CompoundBuilder::default().density,
            mass: 0.0,
            id: 0,
        }
    }
}

fn own<H: Handle>(handle: H, context: &Arc<Context>, name: &str) -> Result<Arc<H::Object>> {
    let (object, owner) = handle.get_with_context()?;
    ensure!(Arc::ptr_eq(&owner, context), "the {name} belongs to another context");
    Ok(object)
}

fn joint_of(is_attached: u32, joint: u32, reserved: u32) -> Result<Option<u32>> {
    ensure!(reserved == 0, "reserved is {reserved}; it must be zero");
    let is_attached = flag(is_attached, "is_attached")?;
    let is_idle = joint == 0 || joint == KERF_NO_JOINT;
    ensure!(is_attached || is_idle, "joint is {joint}, but is_attached is 0");
    Ok(is_attached.then_some(joint))
}

impl KerfPart {
    unsafe fn checked(&self, context: &Arc<Context>) -> Result<Part> {
        let mesh = own(self.mesh, context, "mesh")?;
        check_limit(self.joint_map_count.into(), "joints in joint_map", MAX_JOINTS, "2^14")?;
        // SAFETY: the export's contract.
        let (transform, map) = unsafe {
            let map = Array::new(self.joint_map, self.joint_map_count, 0, "joint_map")?.iter();
            (KerfTransform::read_optional(self.transform)?, map)
        };
        Ok(Part {
            transform: transform.map_or_else(KerfTransform::default, Into::into).to_affine(),
            joint: joint_of(self.is_attached, self.joint, self.reserved)?,
            joint_map: try_collect(map.len(), map)?,
            ..Part::new(mesh)
        })
    }
}

impl KerfPartCollider {
    fn checked(&self, context: &Arc<Context>) -> Result<Collider> {
        let joint = joint_of(self.is_attached, self.joint, self.reserved)?;
        if self.hull.id != 0 {
            return Ok(Collider::new(own(self.hull, context, "hull")?, joint));
        }
        let primitive = self.primitive.checked()?;
        match primitive {
            Primitive::Box { half_extents, .. } => ensure!(
                half_extents.min_element() >= 0.0 && half_extents.max_element() > 0.0,
                "there is no hull, and the box's half_extents are {half_extents}; it needs a size"
            ),
            Primitive::Capsule { radius, .. } => {
                ensure!(
                    radius > 0.0,
                    "there is no hull, and the radius is {radius}; it needs a size"
                )
            }
        }
        let options = HullOptions::default().thickening();
        Ok(Collider::new(Arc::new(Hull::from_points(&primitive.points()?, &options)?), joint))
    }
}

unsafe fn read_list<T: Copy, U>(
    (items, count): (*const T, u32),
    name: &str,
    limits: &Limits,
    check: impl Fn(&T) -> Result<U>,
) -> Result<Vec<U>> {
    check_limit(count.into(), name, limits.max_nodes, "max_nodes")?;
    // SAFETY: the export's contract.
    let (items, mut checked) =
        (unsafe { Array::new(items, count, 0, name)? }, try_with_capacity(count as usize)?);
    for (at, item) in items.iter().enumerate() {
        checked.push(check(&item).map_err(|error| error.within(format_args!("{name}[{at}]")))?);
    }
    Ok(checked)
}

impl KerfCompoundDesc {
    unsafe fn builder(&self, context: &Arc<Context>) -> Result<CompoundBuilder> {
        let limits = room_in(context);
        check_limit(self.parent_count.into(), "joints", MAX_JOINTS, "2^14")?;
        let joint = |&parent: &u32| {
            Ok(Joint { parent: (parent != KERF_NO_JOINT).then_some(parent), ..Joint::default() })
        };
        // SAFETY: the export's contract.
        unsafe {
            Ok(CompoundBuilder {
                parts: read_list((self.parts, self.part_count), "parts", &limits, |it| {
                    it.checked(context)
                })?,
                colliders: read_list(
                    (self.colliders, self.collider_count),
                    "colliders",
                    &limits,
                    |it| it.checked(context),
                )?,
                joints: read_list((self.parents, self.parent_count), "parents", &limits, joint)?,
                density: self.density,
                mass: (self.mass != 0.0).then_some(self.mass),
                id: self.id,
                limits,
                ..CompoundBuilder::default()
            })
        }
    }
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_compound_desc_init(
    desc: *mut KerfCompoundDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Creates a compound from copies of meshes of the same context. It decides what is solid, so that
/// the first cut need not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_compound_create(
    context: KerfContext,
    desc: *const KerfCompoundDesc,
    compound: *mut KerfCompound,
) -> KerfStatus {
    guard(|| {
        let context = context.get()?;
        // SAFETY: the export's contract.
        let (out, builder) = unsafe {
            (Out::new(compound, "compound")?, read_desc(desc, "desc")?.builder(&context)?)
        };
        out.write(KerfCompound::adopt(&context, Arc::new(builder.build()?))?)
    })
}

/// Creates a compound from a glTF or GLB scene, with a part for each mesh node as it is bound: with
/// its attributes, its skin and its morph targets. A rigid mesh below a joint rides that joint.
/// Joints are numbered as the skins list them, and targets on through the parts. An OBJ file is one
/// part. `desc` adds colliders, a mass and an id, has no parts or parents, and may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_compound_load(
    context: KerfContext,
    file: *const KerfLevelFileDesc,
    desc: *const KerfCompoundDesc,
    compound: *mut KerfCompound,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe {
        let (context, out) = (context.get()?, Out::new(compound, "compound")?);
        let desc =
            if desc.is_null() { KerfCompoundDesc::default() } else { read_desc(desc, "desc")? };
        let is_bare = desc.part_count == 0 && desc.parent_count == 0;
        ensure!(is_bare, "desc has parts or parents, but those come from the file");
        let given = desc.builder(&context)?;
        let CompoundBuilder { parts, joints, materials, v_points_up, .. } =
            load(&read_desc(file, "file")?, &given.limits)?;
        let builder = CompoundBuilder { parts, joints, materials, v_points_up, ..given };
        out.write(KerfCompound::adopt(&context, Arc::new(builder.build()?))?)
    })
}

#[cfg(feature = "files")]
unsafe fn load(file: &KerfLevelFileDesc, limits: &Limits) -> Result<CompoundBuilder> {
    // SAFETY: the export's contract.
    unsafe { crate::ffi::with_file(file, limits, crate::files::read_compound) }
}

#[cfg(not(feature = "files"))]
unsafe fn load(_: &KerfLevelFileDesc, _: &Limits) -> Result<CompoundBuilder> {
    Err(crate::error::error!(Unsupported, "reading files needs the cargo feature `files`"))
}
