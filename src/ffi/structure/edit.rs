//! Adds, replaces and removes members, and adds anchors.

use super::KerfStructure;
use crate::Result;
use crate::body::CompoundCut;
use crate::body::structure::{Anchor, MemberOptions, Strength};
use crate::error::{ensure, error};
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Handle, Out, guard, init_desc, read_desc, versioned};
use crate::ffi::{
    KerfCompound, KerfCut, KerfFractureDesc, KerfShapeDesc, KerfStatus, KerfTransform, read_shape,
};
use crate::geometry::{Plane, Transform};
use crate::memory::try_collect;
use crate::pick::Shape;
use crate::slice::Sites;
use glam::DVec3;
use std::sync::Arc;

/// What to add to a structure. Give `compound` or `cut`. A member's pieces inherit all the rest.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfMemberDesc {
    /// Set by `kerf_member_desc_init`.
    pub struct_size: u32,
    /// Must be zero.
    pub reserved: u32,
    /// One member, which weighs what the compound does. Many members may share a compound.
    pub compound: KerfCompound,
    /// A member for each piece of a compound's cut, such as a fracture made beforehand.
    pub cut: KerfCut,
    /// Where it stands. Default null: the identity.
    pub transform: *const KerfTransform,
    /// The tension that its bonds bear, in pascals: zero or more. A bond is as strong as its weaker
    /// member. Default 6 million: stone.
    pub strength: f64,
    /// How many times as much they bear in compression. Default 10.
    pub compression_factor: f64,
    /// How many times as much they bear in pure shear. Default 1.
    pub shear_factor: f64,
    /// Any number of the host's. Default 0.
    pub user: u64,
}
versioned!(KerfMemberDesc, user);

impl Default for KerfMemberDesc {
    fn default() -> Self {
        let Strength { tension, compression_factor, shear_factor } = Strength::default();
        Self {
            struct_size: size_of::<Self>() as u32,
            reserved: 0,
            compound: KerfCompound::default(),
            cut: KerfCut::default(),
            transform: std::ptr::null(),
            strength: tension,
            compression_factor,
            shear_factor,
            user: 0,
        }
    }
}

fn compounds_of(cut: KerfCut) -> Result<Arc<CompoundCut>> {
    let cut = cut.get()?;
    let are_compounds = cut.pieces.len() == cut.cut.pieces.len();
    ensure!(are_compounds, "the cut is a mesh's, so its pieces are no compounds");
    Ok(cut)
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_member_desc_init(desc: *mut KerfMemberDesc, size: u32) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Adds a compound, or all the pieces of a cut, and keeps them alive. Each is bonded to every member
/// that it touches or overlaps, and anchored if it touches an anchor. `first` gets the new member;
/// a cut's piece `i` is `*first + i`. Members count against the context's `max_nodes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_add(
    structure: KerfStructure,
    desc: *const KerfMemberDesc,
    first: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (out, desc, transform) = unsafe {
            let desc = read_desc(desc, "desc")?;
            (Out::new(first, "first")?, desc, KerfTransform::read_optional(desc.transform)?)
        };
        let KerfMemberDesc { reserved, compression_factor, shear_factor, user, .. } = desc;
        ensure!(reserved == 0, "reserved is {reserved}; it must be zero");
        let strength = Strength { tension: desc.strength, compression_factor, shear_factor };
        let transform = transform.unwrap_or(Transform::IDENTITY);
        let options = MemberOptions { transform, strength, user };
        let ids = if desc.cut.id == 0 {
            let compound = desc.compound.get()?;
            structure.edit(|it| it.add(&[compound], &options))?
        } else {
            let cut = compounds_of(desc.cut)?;
            ensure!(desc.compound.id == 0, "there is a compound and a cut; give one or the other");
            structure.edit(|it| it.add(&cut.pieces, &options))?
        };
        out.write(ids.start)
    })
}

/// Puts the pieces of any cut of a member's compound in its place: piece `i` is `*first + i`. Each
/// keeps those of the member's bonds and anchors that it touches. With `bond_pieces` 0 the cut's
/// faces are open, so a cut tree keeps its stump and its top falls. With 1 the pieces are bonded to
/// each other too, as for a fracture made beforehand. What a tool has carved out is loose. A cut that
/// missed changes nothing, and one that left nothing removes the member.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_replace(
    structure: KerfStructure,
    member: u32,
    cut: KerfCut,
    bond_pieces: u32,
    first: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(first, "first")? };
        let (cut, bond_pieces) = (compounds_of(cut)?, flag(bond_pieces, "bond_pieces")?);
        out.write(structure.edit(|it| it.replace(member, &cut, bond_pieces))?.start)
    })
}

/// Breaks shards loose from the members within `impact_radius` of `impact`, as a local fracture does.
/// What stays of each takes its place, and the shards fall in the next step. The pieces are the
/// `piece_count` members from `*first` on, and each names the member that it replaces as its
/// `parent`. A hit that misses makes none. Places, lengths and directions are in the world, and the
/// members share `cell_count`, with at least one each. `local` and the slice's `transform` are not
/// used, and there must be no `points`, `pose` or `hulls`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_hit(
    structure: KerfStructure,
    desc: *const KerfFractureDesc,
    first: *mut u32,
    piece_count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let limits = structure.get_with_context()?.1.limits;
        // SAFETY: the export's contract.
        let (first, count, sites, options) = unsafe {
            let desc = KerfFractureDesc { local: 1, ..read_desc(desc, "desc")? };
            let (first, count) = (Out::new(first, "first")?, Out::new(piece_count, "piece_count")?);
            (first, count, desc.sites(&limits)?, desc.options(limits)?)
        };
        let Sites::Scattered(scatter) = sites else {
            return Err(error!(InvalidArgument, "there are points, but a hit scatters its own"));
        };
        let ids = structure.edit(|it| it.hit(&scatter, &options))?;
        first.write(ids.start)?;
        count.write(ids.len() as u32)
    })
}

/// Takes a member away. What only it held falls in the next step. The work follows the way around
/// the hole and the size of what falls, not the size of the structure.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_structure_remove(structure: KerfStructure, member: u32) -> KerfStatus {
    guard(|| structure.edit(|it| it.remove(member)))
}

/// Adds a volume that holds in place every member that touches it, now or later. It is a sphere, a
/// box, a capsule, a hull, or all that lies behind a plane.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_add_anchor(
    structure: KerfStructure,
    volume: *const KerfShapeDesc,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (shape, transform) = unsafe { read_shape(volume)? };
        let anchor = anchor_of(&shape, transform)?;
        structure.edit(|it| it.add_anchor(anchor))
    })
}

fn anchor_of(shape: &Shape, transform: Transform) -> Result<Anchor> {
    shape.check()?;
    let (points, radius) = match *shape {
        Shape::Sphere { center, radius } => (vec![center], radius),
        Shape::Capsule { ends, radius } => (ends.to_vec(), radius),
        Shape::Box { center, half_extents, rotation } => {
            let signs =
                |bits| DVec3::from([1, 2, 4].map(|it| if bits & it == 0 { -1.0 } else { 1.0 }));
            let corner = |bits: u32| center + rotation.normalize() * (half_extents * signs(bits));
            ((0..8).map(corner).collect(), 0.0)
        }
        Shape::Hull(ref hull) => {
            let points = hull.vertices().iter().map(|it| it.as_dvec3());
            (try_collect(points.len(), points)?, 0.0)
        }
        Shape::Plane(plane) => {
            let normal = transform.linear().inverse().transpose() * plane.normal();
            let point = transform.apply(plane.normal() * plane.distance());
            return Plane::through(point, normal).map(Anchor::HalfSpace);
        }
        _ => {
            return Err(error!(
                InvalidArgument,
                "kind must be a sphere, a box, a capsule, a hull or a plane, which bound a volume"
            ));
        }
    };
    Ok(Anchor::Convex { points, radius, transform })
}
