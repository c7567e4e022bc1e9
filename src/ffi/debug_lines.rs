//! Lines for the host's debug drawing.

use super::runtime::{Handle, Out, OutArray, guard};
use super::{KerfCloth, KerfCompound, KerfHull, KerfStatus, KerfStructure};
use crate::Result;
use crate::error::ensure;
use crate::geometry::{DebugKind, DebugLine};
use crate::limits::check_limit;

/// What to draw: any sum of these bits. An object gives no lines of a kind that it lacks.
pub type KerfDebugKinds = u32;
/// The edges of convex hulls, in cyan.
pub const KERF_DEBUG_KINDS_HULLS: KerfDebugKinds = 1;
/// The normals where cloth touches a collider or itself, in magenta.
pub const KERF_DEBUG_KINDS_CONTACTS: KerfDebugKinds = 2;
/// Two lines from each bond to its members' centres, from green to red as its load goes to 1.
pub const KERF_DEBUG_KINDS_BONDS: KerfDebugKinds = 4;
/// A cloth's colliders, in orange. Of meshes, terrains and planes only what is near the cloth.
pub const KERF_DEBUG_KINDS_COLLIDERS: KerfDebugKinds = 8;
/// From each free particle to the pins that it is tethered to, in blue.
pub const KERF_DEBUG_KINDS_TETHERS: KerfDebugKinds = 16;
/// All of them.
pub const KERF_DEBUG_KINDS_ALL: KerfDebugKinds = 31;

/// A line to draw.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KerfDebugLine {
    /// Where it starts.
    pub start: [f64; 3],
    /// Where it ends.
    pub end: [f64; 3],
    /// The one bit of what it shows.
    pub kind: KerfDebugKinds,
    /// Red, green and blue in sRGB, and alpha.
    pub color: [u8; 4],
}

type Sink<'a> = &'a mut dyn FnMut(DebugLine);

struct Output {
    kinds: KerfDebugKinds,
    lines: OutArray<KerfDebugLine>,
    count: Out<u32>,
}

impl Output {
    unsafe fn new(
        kinds: KerfDebugKinds,
        lines: *mut KerfDebugLine,
        capacity: u32,
        stride: u32,
        count: *mut u32,
    ) -> Result<Self> {
        ensure!(
            kinds <= KERF_DEBUG_KINDS_ALL,
            "kinds is {kinds}, which is no sum of KERF_DEBUG_KINDS_ bits"
        );
        // SAFETY: the export's contract.
        let (lines, count) = unsafe {
            (OutArray::new(lines, capacity, stride, "lines")?, Out::new(count, "count")?)
        };
        Ok(Self { kinds, lines, count })
    }

    /// Draws twice, first to count, so that nothing is allocated.
    fn fill(self, draw: &dyn Fn(DebugKind, Sink)) -> Result<()> {
        use DebugKind::{Bond, Collider, Contact, Hull, Tether};
        let draw = |sink: Sink| {
            let all = [Hull, Contact, Bond, Collider, Tether].into_iter();
            all.filter(|&kind| self.kinds & kind as u32 != 0).for_each(|kind| draw(kind, sink));
        };
        let (mut needed, mut written) = (0, 0);
        draw(&mut |_| needed += 1);
        check_limit(needed as u64, "lines", u32::MAX, "2^32 - 1")?;
        if !self.lines.announce(needed, &self.count)? {
            return Ok(());
        }
        // Another thread may have edited a cloth's terrain since the count.
        draw(&mut |DebugLine { ends: [start, end], kind, color }| {
            if written < needed {
                let (start, end, kind) = (start.into(), end.into(), kind as u32);
                // SAFETY: only this call has the array.
                unsafe { self.lines.set(written, KerfDebugLine { start, end, kind, color }) };
                written += 1;
            }
        });
        self.count.write(written as u32)
    }
}

/// Lists a hull's edges, in its own space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_hull_get_debug_lines(
    hull: KerfHull,
    kinds: KerfDebugKinds,
    lines: *mut KerfDebugLine,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { Output::new(kinds, lines, capacity, stride, count)? };
        let hull = hull.borrow()?;
        out.fill(&|kind, sink| hull.debug_lines(kind, sink))
    })
}

/// Lists the edges of a compound's colliders, in its own space and the bind pose.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_compound_get_debug_lines(
    compound: KerfCompound,
    kinds: KerfDebugKinds,
    lines: *mut KerfDebugLine,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { Output::new(kinds, lines, capacity, stride, count)? };
        let compound = compound.borrow()?;
        out.fill(&|kind, sink| compound.debug_lines(kind, sink))
    })
}

/// Lists the hulls of the members that stand, and the bonds, in the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_structure_get_debug_lines(
    structure: KerfStructure,
    kinds: KerfDebugKinds,
    lines: *mut KerfDebugLine,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { Output::new(kinds, lines, capacity, stride, count)? };
        let lock = structure.borrow()?;
        let structure = lock.read()?;
        out.fill(&|kind, sink| structure.debug_lines(kind, sink))
    })
}

/// Lists a cloth's contacts, colliders and tethers in its own space, as the latest step left them.
/// The colliders include those that dressing gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn kerf_cloth_get_debug_lines(
    cloth: KerfCloth,
    kinds: KerfDebugKinds,
    lines: *mut KerfDebugLine,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> KerfStatus {
    guard(|| {
        // SAFETY: the export's contract.
        let out = unsafe { Output::new(kinds, lines, capacity, stride, count)? };
        cloth.read(|cloth| out.fill(&|kind, sink| cloth.debug_lines(kind, sink)))
    })
}
