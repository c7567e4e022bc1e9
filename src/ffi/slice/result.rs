//! Reads what a cut produced.

use crate::Result;
use crate::error::{ensure, error};
use crate::ffi::runtime::convert::Target;
use crate::ffi::runtime::{
    Context, Handle, Kind, Out, OutArray, OutStruct, guard, handle, read_value, versioned,
};
use crate::ffi::{KERF_SIDE_BOTH, KerfBuffer, KerfHull, KerfMesh, KerfSide, KerfStatus, side_code};
use crate::geometry::flatten;
use crate::memory::heap_bytes;
use crate::slice::{Contact, Cut, Piece};
use std::sync::Arc;

/// The immutable result of a cut. Meshes and hulls taken from it outlive it.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCut {
    /// Opaque; zero is null.
    pub id: u64,
}
handle!(KerfCut, Cut, Kind::CUT);

impl KerfCut {
    pub(super) fn adopt(context: &Arc<Context>, cut: Arc<Cut>) -> Result<Self> {
        let of_piece = |piece: &Piece| {
            piece.mesh.bytes() + piece.hulls.iter().map(|hull| hull.bytes()).sum::<usize>()
        };
        let of_loops: usize = cut.loops.iter().map(|line| heap_bytes(&line.points)).sum();
        let of_pieces: usize = cut.pieces.iter().map(of_piece).sum();
        let bytes = size_of::<Cut>() + of_pieces + of_loops + heap_bytes(&cut.contacts);
        Self::register(context, cut, bytes)
    }
}

/// A cut's counts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfCutInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// Where the mesh lies: `KERF_SIDE_BOTH` if it was cut, and always for a blade or a
    /// fracture. One that lies in the plane is in front.
    pub side: KerfSide,
    /// The front's pieces come first, then the back's. There are none if nothing was cut.
    pub piece_count: u32,
    /// Lines along which the plane met the surface, open ones included.
    pub loop_count: u32,
    /// Those that have a gap, whether or not they were capped.
    pub open_loop_count: u32,
    /// Points in all the loops.
    pub loop_point_count: u32,
    /// Pieces that were under `min_volume`.
    pub dropped_piece_count: u32,
    /// Remnants of hulls that were flat or too small.
    pub dropped_hull_count: u32,
    /// Pairs of a fracture's pieces that touch.
    pub contact_count: u32,
}
versioned!(KerfCutInfo, contact_count);

/// One piece of a cut.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct KerfPieceInfo {
    /// Set this to the struct's size.
    pub struct_size: u32,
    /// The side of the cut that it is on; `KERF_SIDE_BOTH` in a fracture, or if a blade left it
    /// on both or neither.
    pub side: KerfSide,
    /// How many colliders it has.
    pub hull_count: u32,
    /// In a fracture, the number of the point whose cell it lies in. Otherwise zero.
    pub cell: u32,
}
versioned!(KerfPieceInfo, cell);

/// Where two pieces of a fracture lie against each other, in the mesh's own space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfCutContact {
    /// The lower number first.
    pub pieces: [u32; 2],
    /// The area of the faces that they share.
    pub area: f64,
    /// The middle of that area.
    pub center: [f32; 3],
    /// A unit vector from the first piece to the second.
    pub normal: [f32; 3],
}

/// A line along which the plane met the surface, for blood, sparks and decals. An outer loop
/// turns about the plane's normal as a `KERF_WINDING_STANDARD` triangle does about its own, and
/// a hole the other way.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KerfCutLoop {
    /// Where its points start among those of `kerf_cut_read_loop_points`.
    pub first_point: u32,
    /// The first point is not repeated at the end.
    pub point_count: u32,
    /// 1, or 0 where the surface has a gap.
    pub is_closed: u32,
}

fn piece_of(cut: &Cut, index: u32) -> Result<&Piece> {
    let count = cut.pieces.len();
    cut.pieces
        .get(index as usize)
        .ok_or_else(|| error!(InvalidArgument, "piece is {index}, but the cut has {count} pieces"))
}

fn loop_point_count(cut: &Cut) -> usize {
    cut.loops.iter().map(|line| line.points.len()).sum()
}

/// Reports a cut's counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_info(cut: KerfCut, info: *mut KerfCutInfo) -> KerfStatus {
    guard(|| {
        let cut = cut.borrow()?;
        // SAFETY: the export's contract.
        unsafe { OutStruct::new(info, "info")? }.write(KerfCutInfo {
            struct_size: 0,
            side: cut.missed.map_or(KERF_SIDE_BOTH, side_code),
            piece_count: cut.pieces.len() as u32,
            loop_count: cut.loops.len() as u32,
            open_loop_count: cut.loops.iter().filter(|line| !line.is_closed).count() as u32,
            loop_point_count: loop_point_count(&cut) as u32,
            dropped_piece_count: cut.dropped_pieces,
            dropped_hull_count: cut.dropped_hulls,
            contact_count: cut.contacts.len() as u32,
        })
    })
}

/// Reports on one piece.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_piece_info(
    cut: KerfCut,
    piece: u32,
    info: *mut KerfPieceInfo,
) -> KerfStatus {
    guard(|| {
        let cut = cut.borrow()?;
        let piece = piece_of(&cut, piece)?;
        // SAFETY: the export's contract.
        let out = unsafe { OutStruct::new(info, "info")? };
        out.write(KerfPieceInfo {
            struct_size: 0,
            side: piece.side.map_or(KERF_SIDE_BOTH, side_code),
            hull_count: piece.hulls.len() as u32,
            cell: piece.cell,
        })
    })
}

/// Gives a new handle to a piece's mesh, without copying it. The mesh has all the input's
/// attributes and sections, in the same order; `kerf_mesh_get_mass` gives its mass.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_piece_mesh(
    cut: KerfCut,
    piece: u32,
    mesh: *mut KerfMesh,
) -> KerfStatus {
    guard(|| {
        let (cut, context) = cut.get_with_context()?;
        // SAFETY: the export's contract.
        let out = unsafe { Out::new(mesh, "mesh")? };
        out.write(KerfMesh::adopt(&context, piece_of(&cut, piece)?.mesh.clone())?)
    })
}

/// Gives a new handle to each of a piece's colliders, without copying them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_piece_hulls(
    cut: KerfCut,
    piece: u32,
    hulls: *mut KerfHull,
    capacity: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let (cut, context) = cut.get_with_context()?;
        let own = &piece_of(&cut, piece)?.hulls;
        // SAFETY: the export's contract.
        let (out, count) =
            unsafe { (OutArray::new(hulls, capacity, 0, "hulls")?, Out::new(count, "count")?) };
        if hulls.is_null() || own.len() > capacity as usize {
            return out.announce(own.len(), &count).map(drop);
        }
        let entries = own.iter().map(|hull| (hull.clone(), hull.bytes()));
        out.fill(KerfHull::register_all(&context, entries)?.into_iter(), &count)
    })
}

/// Lists the pairs of a fracture's pieces that touch, each once and in ascending order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_contacts(
    cut: KerfCut,
    contacts: *mut KerfCutContact,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let cut = cut.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(contacts, capacity, stride, "contacts")?, Out::new(count, "count")?)
        };
        let described = |&Contact { pieces, area, center, normal }: &Contact| KerfCutContact {
            pieces,
            area,
            center: center.into(),
            normal: normal.into(),
        };
        out.fill(cut.contacts.iter().map(described), &count)
    })
}

/// Lists the cut's loops: the closed ones, then the open ones.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_get_loops(
    cut: KerfCut,
    loops: *mut KerfCutLoop,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let cut = cut.borrow()?;
        // SAFETY: the export's contract.
        let (out, count) = unsafe {
            (OutArray::new(loops, capacity, stride, "loops")?, Out::new(count, "count")?)
        };
        let mut end = 0;
        let described = cut.loops.iter().map(|line| {
            let (first_point, point_count) = (end, line.points.len() as u32);
            end += point_count;
            KerfCutLoop { first_point, point_count, is_closed: line.is_closed.into() }
        });
        out.fill(described, &count)
    })
}

/// Copies the points of all the loops, in the mesh's own space. `points` needs room for
/// `loop_point_count` elements of three components.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cut_read_loop_points(
    cut: KerfCut,
    points: *const KerfBuffer,
) -> KerfStatus {
    guard(|| {
        let cut = cut.borrow()?;
        // SAFETY: the export's contract.
        let target = unsafe {
            Target::new(&read_value(points, "points")?, loop_point_count(&cut), "points")?
        };
        ensure!(
            target.components() == 3,
            "points have {} components; they take 3",
            target.components()
        );
        let mut first = 0;
        for line in &cut.loops {
            target.window(first, line.points.len()).write_floats(flatten(&line.points), 3);
            first += line.points.len();
        }
        Ok(())
    })
}

/// Destroys a cut.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cut_destroy(cut: KerfCut) -> KerfStatus {
    guard(|| cut.destroy())
}
