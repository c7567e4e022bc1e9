//! Where a vertex lies in a mesh that holds both sides of a cut.

use crate::geometry::Side;
use std::ops::BitOr;

/// Bits for being in front of the plane and behind it, then for being made by the cut on each
/// side. The marks of several vertices combine.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::slice) struct Mark(u8);

const FRONT: u8 = 2;
const BACK: u8 = 1;

impl Mark {
    /// For an old vertex, whose code has its side in the top bits.
    pub(in crate::slice) fn of_code(code: u32) -> Self {
        Self((code >> 30) as u8)
    }

    pub(in crate::slice) fn on_the_cut(side: Side) -> Self {
        let bit = if side == Side::Front { FRONT } else { BACK };
        Self(bit | bit << 2)
    }

    /// The side of the plane, if there is just one.
    pub(super) fn lies_on(self) -> Option<Side> {
        match self.0 & (FRONT | BACK) {
            FRONT => Some(Side::Front),
            BACK => Some(Side::Back),
            _ => None,
        }
    }

    /// Whether the plane or the cut lies between what has these marks.
    pub(super) fn is_across_from(self, other: Self) -> bool {
        let differ = |a: Option<Side>, b: Option<Side>| a.zip(b).is_some_and(|(a, b)| a != b);
        differ(self.lies_on(), other.lies_on()) || differ(self.was_cut_on(), other.was_cut_on())
    }

    /// The side of the cut, if there is just one.
    pub(super) fn was_cut_on(self) -> Option<Side> {
        Self(self.0 >> 2).lies_on()
    }
}

impl BitOr for Mark {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
