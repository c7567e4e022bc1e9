//! Deals what does not touch the plane to the two halves, at about the cost of a copy.

use super::classify::{NUMBER_MASK, SIDE_BITS};
use crate::Result;
use crate::geometry::Side;
use crate::geometry::lanes::{prefetch, with_lanes};
use crate::memory::{try_grow, try_reserve_exact, try_with_capacity};

use fearless_simd::{prelude::*, u32x8};

/// Triangles dealt between two checks for room.
const BATCH: usize = 256;
/// How many bytes ahead of its place a loop asks for memory.
const READ_AHEAD: usize = 1024;
/// Runs of rows that average this many bytes are each worth a call to `memcpy`.
const LONG_RUN: usize = 64;

// The kernel reads two corners as one word, and shifts each side's bit into the sign.
const _: () =
    assert!(cfg!(target_endian = "little") && SIDE_BITS[0] == 1 << 31 && SIDE_BITS[1] == 1 << 30);

/// Makes room for `additional` triangles, growing by a quarter if it must grow.
fn make_room(triangles: &mut Vec<[u32; 3]>, additional: usize) -> Result<()> {
    if triangles.capacity() - triangles.len() >= additional {
        return Ok(());
    }
    try_reserve_exact(triangles, additional + triangles.len() / 4)
}

/// Renumbers triangles that are known to lie on one side.
pub(super) fn deal_whole(
    triangles: &[[u32; 3]],
    codes: &[u32],
    half: &mut Vec<[u32; 3]>,
) -> Result<()> {
    make_room(half, triangles.len())?;
    let number = |vertex: u32| codes[vertex as usize] & NUMBER_MASK;
    half.extend(triangles.iter().map(|&[a, b, c]| [number(a), number(b), number(c)]));
    Ok(())
}

/// Renumbers each triangle into the first list if it is in front, or the second if it is behind.
/// One that touches the plane goes into the third as it is.
///
/// # Safety
/// `codes` must have an entry for every corner.
pub(super) unsafe fn deal_triangles(
    triangles: &[[u32; 3]],
    codes: &[u32],
    mut lists: [&mut Vec<[u32; 3]>; 3],
) -> Result<()> {
    debug_assert!(triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < codes.len()));
    for batch in triangles.chunks(BATCH) {
        lists.iter_mut().try_for_each(|list| make_room(list, batch.len()))?;
        let ends = lists.each_mut().map(|list| list.spare_capacity_mut().as_mut_ptr().cast());
        // SAFETY: each list has room for the batch, and the kernel says how much it wrote.
        unsafe {
            let added = with_lanes!(simd => deal_batch(simd, batch, codes, ends));
            lists.iter_mut().zip(added).for_each(|(list, added)| list.set_len(list.len() + added));
        }
    }
    Ok(())
}

/// Each of `ends` must have room for all the triangles.
#[inline(always)]
unsafe fn deal_batch<S: Simd>(
    simd: S,
    triangles: &[[u32; 3]],
    codes: &[u32],
    ends: [*mut [u32; 3]; 3],
) -> [usize; 3] {
    let [mut front, mut back, mut touching] = ends;
    // SAFETY: the caller vouches for the corners and the room. No more triangles are ever
    // written to a list than have been read.
    unsafe {
        let code = |vertex: u32| *codes.get_unchecked(vertex as usize);
        // Writing to all three lists and advancing one leaves no branch to mispredict.
        macro_rules! deal_singly {
            ($triangles:expr) => {
                for &triangle in $triangles {
                    let [a, b, c] = [code(triangle[0]), code(triangle[1]), code(triangle[2])];
                    let shared = (a & b & c) >> 30;
                    let renumbered = [a & NUMBER_MASK, b & NUMBER_MASK, c & NUMBER_MASK];
                    front.write(renumbered);
                    back.write(renumbered);
                    touching.write(triangle);
                    front = front.add((shared >> 1) as usize);
                    back = back.add((shared & 1) as usize);
                    touching = touching.add(usize::from(shared == 0));
                }
            };
        }
        let (blocks, rest) = triangles.as_chunks::<8>();
        for block in blocks {
            let [first, second, third] = codes_of(simd, block, codes);
            let shared = first & second & third;
            let append = |end: &mut *mut [u32; 3]| {
                let to = end.cast::<[u32; 8]>();
                to.write((first & NUMBER_MASK).to_array());
                to.add(1).write((second & NUMBER_MASK).to_array());
                to.add(2).write((third & NUMBER_MASK).to_array());
                *end = end.add(8);
            };
            if all_lie_on(shared, Side::Front) {
                append(&mut front);
            } else if all_lie_on(shared, Side::Back) {
                append(&mut back);
            } else {
                deal_singly!(block);
            }
        }
        deal_singly!(rest);
        [
            front.offset_from_unsigned(ends[0]),
            back.offset_from_unsigned(ends[1]),
            touching.offset_from_unsigned(ends[2]),
        ]
    }
}

/// The codes of a block's corners, each of which must have one.
#[inline(always)]
unsafe fn codes_of<S: Simd>(simd: S, block: &[[u32; 3]; 8], codes: &[u32]) -> [u32x8<S>; 3] {
    prefetch(block.as_ptr().wrapping_byte_add(READ_AHEAD), size_of_val(block));
    // SAFETY: the words are the block's own bytes, and the caller vouches for the corners.
    unsafe {
        // Loads are what limits this, so corners are read two at a time. Gather instructions are
        // three times slower on many CPUs.
        let pairs = block.as_ptr().cast::<[u64; 12]>().read_unaligned();
        let code =
            |at: usize| *codes.get_unchecked((pairs[at / 2] >> (at % 2 * 32)) as u32 as usize);
        [
            u32x8::from_fn(simd, code),
            u32x8::from_fn(simd, |lane| code(lane + 8)),
            u32x8::from_fn(simd, |lane| code(lane + 16)),
        ]
    }
}

#[inline(always)]
fn all_lie_on<S: Simd>(codes: u32x8<S>, side: Side) -> bool {
    (codes << side as u32).cast_signed().simd_lt(0).all_true()
}

/// The numbers of the triangles that touch the plane.
///
/// # Safety
/// `codes` must have an entry for every corner.
pub(super) unsafe fn list_touching(triangles: &[[u32; 3]], codes: &[u32]) -> Result<Vec<u32>> {
    debug_assert!(triangles.as_flattened().iter().all(|&vertex| (vertex as usize) < codes.len()));
    let mut touching = Vec::new();
    let mut look_through = |some: &[[u32; 3]], first: usize| -> Result<()> {
        let code = |vertex: u32| codes[vertex as usize];
        try_grow(&mut touching, some.len())?;
        let numbered = some.iter().zip(first as u32..);
        let found =
            numbered.filter(|&(&[a, b, c], _)| code(a) & code(b) & code(c) & !NUMBER_MASK == 0);
        touching.extend(found.map(|(_, number)| number));
        Ok(())
    };
    let (blocks, rest) = triangles.as_chunks::<8>();
    with_lanes!(simd => {
        for (number, block) in blocks.iter().enumerate() {
            // SAFETY: the caller vouches for the corners.
            let [first, second, third] = unsafe { codes_of(simd, block, codes) };
            let shared = first & second & third;
            if !all_lie_on(shared, Side::Front) && !all_lie_on(shared, Side::Back) {
                look_through(block, 8 * number)?;
            }
        }
        look_through(rest, 8 * blocks.len())
    })?;
    Ok(touching)
}

/// The numbers of the `count` bits that are set in `members`.
pub(super) fn list_members(members: &[u64], count: usize) -> Result<Vec<u32>> {
    let mut list = try_with_capacity(count)?;
    for (&bits, first) in members.iter().zip((0u32..).step_by(64)) {
        if bits == u64::MAX {
            list.extend(first..first + 64);
        } else {
            let mut left = bits;
            list.extend((0..bits.count_ones()).map(|_| {
                let number = first + left.trailing_zeros();
                left &= left - 1;
                number
            }));
        }
    }
    Ok(list)
}

/// A copy of a known length is a few moves, and one of an unknown length is a call.
macro_rules! with_known_width {
    ($kernel:ident($from:ident, $width:ident, $rows:ident, $to:ident)) => {
        with_known_width!($kernel($from, $width, $rows, $to), 1 2 3 5 6 7 8 9 11 12 13 15 17 19)
    };
    ($kernel:ident($from:ident, $width:ident, $rows:ident, $to:ident), $($known:literal)*) => {
        match $width {
            0 => {}
            $($known => $kernel($from, $known, $rows, $to),)*
            _ => $kernel($from, $width, $rows, $to),
        }
    };
}

/// Appends to `to` the rows of `from` whose bits are set in `members`. `to` has the room.
pub(super) fn copy_members<T: Copy>(from: &[T], width: usize, members: &[u64], to: &mut Vec<T>) {
    with_known_width!(copy_rows(from, width, members, to))
}

/// Appends to `to` the rows of `from` that are `listed`, which ascend. `to` has the room.
pub(super) fn copy_listed<T: Copy>(from: &[T], width: usize, listed: &[u32], to: &mut Vec<T>) {
    match *listed {
        [first, .., last] if (last - first) as usize + 1 == listed.len() => {
            to.extend_from_slice(&from[first as usize * width..][..listed.len() * width]);
        }
        _ => with_known_width!(gather_rows(from, width, listed, to)),
    }
}

#[inline(always)]
fn gather_rows<T: Copy>(from: &[T], width: usize, listed: &[u32], to: &mut Vec<T>) {
    let room = &mut to.spare_capacity_mut()[..listed.len() * width];
    for (place, &row) in room.chunks_exact_mut(width).zip(listed) {
        let row = &from[row as usize * width..][..width];
        // SAFETY: both are `width` long.
        unsafe { place.as_mut_ptr().cast::<T>().copy_from_nonoverlapping(row.as_ptr(), width) };
    }
    // SAFETY: the loop filled that much.
    unsafe { to.set_len(to.len() + listed.len() * width) };
}

#[inline(always)]
fn copy_rows<T: Copy>(from: &[T], width: usize, members: &[u64], to: &mut Vec<T>) {
    let mut words = members.iter().enumerate().peekable();
    while let Some((word, &bits)) = words.next() {
        if bits == u64::MAX {
            let mut end = word + 1;
            while words.next_if(|(_, bits)| **bits == u64::MAX).is_some() {
                end += 1;
            }
            to.extend_from_slice(&from[word * 64 * width..end * 64 * width]);
        } else if bits != 0 {
            let rows = &from[word * 64 * width..][..(64 - bits.leading_zeros() as usize) * width];
            let room = &mut to.spare_capacity_mut()[..bits.count_ones() as usize * width];
            let (added, mut next) = (room.len(), room.as_mut_ptr().cast::<T>());
            let mut left = bits;
            let runs = (bits & !(bits << 1)).count_ones() as usize;
            // SAFETY: `rows` reaches the highest set bit, and `room` has a row for each.
            unsafe {
                if added * size_of::<T>() >= runs * LONG_RUN {
                    while left != 0 {
                        let start = left.trailing_zeros() as usize;
                        let length = (left >> start).trailing_ones() as usize * width;
                        next.copy_from_nonoverlapping(rows.as_ptr().add(start * width), length);
                        next = next.add(length);
                        // The carry clears the run.
                        left &= left.wrapping_add(1 << start);
                    }
                }
                while left != 0 {
                    if width > 1 {
                        prefetch(next.wrapping_byte_add(READ_AHEAD), 1);
                    }
                    let start = left.trailing_zeros() as usize;
                    next.copy_from_nonoverlapping(rows.as_ptr().add(start * width), width);
                    next = next.add(width);
                    left &= left - 1;
                }
                to.set_len(to.len() + added);
            }
        }
    }
}
