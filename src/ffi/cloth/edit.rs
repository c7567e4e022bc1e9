//! Removes, splits, sews, detaches and merges cloth.

use super::{KerfCloth, entry, read_numbers};
use crate::Result;
use crate::cloth::Cloth;
use crate::error::{ensure, error};
use crate::ffi::runtime::pointers::flag;
use crate::ffi::runtime::{Handle, Out, OutArray, guard, init_desc, read_desc, versioned};
use crate::ffi::{KerfBlade, KerfStatus};
use crate::limits::check_limit;

/// What `kerf_cloth_remove` takes away.
pub type KerfClothElement = u32;
/// Particles, with all their triangles.
pub const KERF_CLOTH_ELEMENT_PARTICLE: KerfClothElement = 0;
/// Edges, each given as two particles, with the triangles on them.
pub const KERF_CLOTH_ELEMENT_EDGE: KerfClothElement = 1;
/// Triangles.
pub const KERF_CLOTH_ELEMENT_TRIANGLE: KerfClothElement = 2;
/// All the stitches at the given particles.
pub const KERF_CLOTH_ELEMENT_STITCH: KerfClothElement = 3;

/// What to join, and how. Give one of `pairs`, the two borders, and `max_gap`.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct KerfClothSewDesc {
    /// Set by `kerf_cloth_sew_desc_init`.
    pub struct_size: u32,
    /// How many `pairs` there are.
    pub pair_count: u32,
    /// Two particles for each pair.
    pub pairs: *const u32,
    /// Particles on an open border. The seam takes the shortest way along the border from each to
    /// the next, so two make a straight seam, and four with the first repeated go round a hole.
    pub first_border: *const u32,
    /// The other side of the seam, in the same direction. It may have more or fewer particles.
    pub second_border: *const u32,
    /// How many particles `first_border` lists.
    pub first_border_count: u32,
    /// How many particles `second_border` lists.
    pub second_border_count: u32,
    /// Joins all open borders that now lie within this distance, in the mesh's unit. Default -1:
    /// none.
    pub max_gap: f32,
    /// How fast the stitches pull shut, in m/s. Default 0.5.
    pub speed: f32,
    /// 1 makes each pair one particle at once, at its centre of mass or at its pin; the pinned
    /// or else the lowest number lives on. A triangle that collapses is removed. Default 0.
    pub weld: u32,
    /// Must be zero.
    pub reserved: u32,
}
versioned!(KerfClothSewDesc, reserved);

impl Default for KerfClothSewDesc {
    fn default() -> Self {
        Self {
            struct_size: size_of::<Self>() as u32,
            pair_count: 0,
            pairs: std::ptr::null(),
            first_border: std::ptr::null(),
            second_border: std::ptr::null(),
            first_border_count: 0,
            second_border_count: 0,
            max_gap: -1.0,
            speed: 0.5,
            weld: 0,
            reserved: 0,
        }
    }
}

/// Removes `count` elements; `numbers` holds one for each, or two for an edge. Triangles that are
/// left joined at a corner alone come apart there. Like every edit, it allocates.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_remove(
    cloth: KerfCloth,
    element: KerfClothElement,
    numbers: *const u32,
    count: u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let (singles, pairs) = unsafe {
            (
                || read_numbers(numbers, count, "numbers"),
                || read_numbers(numbers.cast(), count, "numbers"),
            )
        };
        cloth.grow(|cloth| match element {
            KERF_CLOTH_ELEMENT_PARTICLE => cloth.remove_particles(&singles()?),
            KERF_CLOTH_ELEMENT_EDGE => cloth.remove_edges(&pairs()?),
            KERF_CLOTH_ELEMENT_TRIANGLE => cloth.remove_triangles(&singles()?),
            KERF_CLOTH_ELEMENT_STITCH => cloth.unsew(&singles()?),
            _ => Err(error!(
                InvalidArgument,
                "element is {element}, which is no KERF_CLOTH_ELEMENT_ constant"
            )),
        })
    })
}

/// Cuts along the edges between successive particles of `path`. An end that is not on a border
/// stays whole, so a slit in the middle of the cloth takes two edges at least. Each new particle
/// has the motion, the pin and the paint of the one that it came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_split(
    cloth: KerfCloth,
    path: *const u32,
    count: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| cloth.grow(|cloth| cloth.split(&unsafe { read_numbers(path, count, "path")? })))
}

/// Cuts along the edges nearest to where a blade's stroke passes through the cloth as it now
/// lies, and through the stitches there. Record the stroke with the cloth's transform as its
/// target. A stroke that misses is a success.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_cut(cloth: KerfCloth, blade: KerfBlade) -> KerfStatus {
    guard(|| {
        let stroke = blade.stroke()?;
        cloth.grow(|cloth| cloth.cut(&stroke))
    })
}

/// Fills `desc` with defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_sew_desc_init(
    desc: *mut KerfClothSewDesc,
    size: u32,
) -> KerfStatus {
    // SAFETY: the export's contract.
    guard(|| unsafe { init_desc(desc, size) })
}

/// Joins particles by stitches that pull shut, or welds them into one mesh. To join two cloths,
/// merge them first. A pair that is sewn already is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_sew(
    cloth: KerfCloth,
    desc: *const KerfClothSewDesc,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let desc = unsafe { read_desc(desc, "desc")? };
        ensure!(desc.reserved == 0, "reserved is {}; it must be zero", desc.reserved);
        let weld = flag(desc.weld, "weld")?;
        cloth.grow(|editor| {
            // SAFETY: the export's contract.
            let pairs = unsafe { find_pairs(editor.cloth, &desc)? };
            if weld { editor.weld(&pairs) } else { editor.sew(&pairs, desc.speed) }
        })
    })
}

unsafe fn find_pairs(cloth: &Cloth, desc: &KerfClothSewDesc) -> Result<Vec<[u32; 2]>> {
    let has_borders = desc.first_border_count != 0 || desc.second_border_count != 0;
    let has_gap = desc.max_gap != -1.0;
    let sources = u8::from(desc.pair_count != 0) + u8::from(has_borders) + u8::from(has_gap);
    ensure!(
        sources <= 1,
        "a seam takes one of pairs, borders and max_gap, but {sources} are given"
    );
    if has_gap {
        return cloth.pair_borders(desc.max_gap).map_err(|error| error.within("max_gap"));
    }
    if !has_borders {
        // SAFETY: the export's contract.
        return unsafe { read_numbers(desc.pairs.cast(), desc.pair_count, "pairs") };
    }
    let border = |stops, count, name| {
        // SAFETY: the export's contract.
        let stops = unsafe { read_numbers(stops, count, name)? };
        cloth.border_through(&stops).map_err(|error| error.within(name))
    };
    cloth.pair_paths(
        &border(desc.first_border, desc.first_border_count, "first_border")?,
        &border(desc.second_border, desc.second_border_count, "second_border")?,
    )
}

/// Makes a cloth of each part that neither triangles nor stitches join to the main one, and
/// removes it from `cloth`. The main part has the most pins, and of those the most mass. The new
/// cloths keep their motion, pins, paint, skin, colliders and origins, and number their elements
/// anew. With a null array it only counts the loose parts, and they stay where they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_detach(
    cloth: KerfCloth,
    parts: *mut KerfCloth,
    capacity: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        let context = cloth.get_with_context()?.1;
        // SAFETY: the export's contract.
        let (out, count) =
            unsafe { (OutArray::new(parts, capacity, 0, "parts")?, Out::new(count, "count")?) };
        cloth.grow(|cloth| {
            let loose = cloth.loose_parts();
            if parts.is_null() || loose.len() > capacity as usize {
                return out.announce(loose.len(), &count).map(drop);
            }
            check_limit(loose.len() as u64, "parts", context.limits.max_pieces, "max_pieces")?;
            let handles = KerfCloth::register_all(
                &context,
                cloth.copy_parts(&loose)?.into_iter().map(entry),
            )?;
            cloth.remove_parts(loose);
            out.fill(handles.into_iter(), &count)
        })
    })
}

/// Appends a copy of `other`, as it lies and moves in the world; destroy `other` afterwards. Its
/// particles, vertices and triangles are numbered after those of `cloth`, and the offsets are
/// added to their origins: pass zeros for a part that was detached from the same mesh. Its density
/// and stiffness are kept as paint. Both must have one unit, and one skeleton if both have skins.
#[unsafe(no_mangle)]
pub extern "C" fn kerf_cloth_merge(
    cloth: KerfCloth,
    other: KerfCloth,
    vertex_origin_offset: u32,
    triangle_origin_offset: u32,
) -> KerfStatus {
    guard(|| {
        cloth.get()?;
        ensure!(cloth != other, "a cloth cannot be merged with itself");
        // With a copy, no call ever holds the locks of two cloths.
        let copy = other.read(|other| Ok(other.clone()))?;
        cloth.grow(|cloth| cloth.merge(copy, [vertex_origin_offset, triangle_origin_offset]))
    })
}
