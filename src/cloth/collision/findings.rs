//! What lies around one point of cloth: a few planes that stand for the nearby surfaces.
//!
//! Each plane touches a surface at a closest point. A surface whose closest point lies behind a
//! nearer plane needs none of its own, so a bulge gives one plane and a corner three.

use crate::geometry::wide::{Wide, bits};
use fearless_simd::{f32x8, prelude::*};
use glam::Vec3;

const MAX_TOUCHES: usize = 6;

/// A plane hides what is at most this many thicknesses in front of it.
const SLACK: f32 = 0.05;

/// A question about one point, at the start of a substep.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    pub(super) start: Vec3,
    /// Where the substep takes it, unless it hits something.
    pub(super) travel: Vec3,
    pub(super) thickness: f32,
    /// Every surface that the substep brings this near gets a plane.
    pub(super) near: f32,
    /// How far to look for the nearest surface.
    pub(super) horizon: f32,
    /// How many substeps the answer should last.
    pub(super) substeps: f32,
    /// Whether the point may lie inside something without having been seen to enter.
    pub(super) is_doubtful: bool,
}

/// A plane that keeps the point from one surface.
#[derive(Clone, Copy, Default)]
pub(super) struct Touch {
    pub(super) normal: Vec3,
    /// From the probe's start to where the plane meets the surface.
    pub(super) point: Vec3,
    /// The distance to the surface; negative from inside.
    pub(super) range: f32,
    /// How far the surface moves in this substep.
    pub(super) motion: Vec3,
    pub(super) body: u32,
}

impl Touch {
    /// The height of the probe's start over the plane.
    #[inline]
    pub(super) fn height(&self) -> f32 {
        -self.normal.dot(self.point)
    }

    /// How much of that height is lost in a substep.
    #[inline]
    pub(super) fn approach(&self, travel: Vec3) -> f32 {
        self.normal.dot(self.motion - travel).max(0.0)
    }

    #[inline]
    fn faces(&self, other: &Self) -> bool {
        self.normal.dot(other.normal) < -0.8
    }

    #[inline]
    fn hides(&self, other: &Self, tolerance: f32) -> bool {
        let rise = self.normal.dot(other.motion - self.motion).max(0.0);
        // A solid that holds the point is never hidden, and its way out may lead into another.
        self.range.min(other.range) >= 0.0
            && self.normal.dot(other.point - self.point) + rise <= tolerance
    }
}

pub(super) struct Findings {
    touches: [Touch; MAX_TOUCHES],
    count: usize,
    /// Every surface nearer than this lies behind one of the planes.
    pub(super) clear: f32,
    /// The most that any surface in reach moves in a substep, as the point sees it.
    pub(super) closing: f32,
    /// Whether a collider in reach is moving.
    pub(super) is_moving: bool,
}

impl Findings {
    pub(super) fn new() -> Self {
        let touches = [Touch::default(); MAX_TOUCHES];
        Self { touches, count: 0, clear: 1e18, closing: 0.0, is_moving: false }
    }

    /// Nearest first.
    #[inline]
    pub(super) fn touches(&self) -> &[Touch] {
        &self.touches[..self.count]
    }

    /// No surface is nearer than this.
    #[inline]
    pub(super) fn nearest(&self) -> f32 {
        self.touches().first().map_or(self.clear, |touch| touch.range.min(self.clear))
    }

    /// A bit for each of eight still surfaces that [`Self::offer`] would drop at the first plane.
    #[inline(always)]
    pub(super) fn hides_still<S: Simd>(
        &self,
        points: Wide<S>,
        ranges: f32x8<S>,
        thickness: f32,
    ) -> u32 {
        let Some(first) = self.touches().first().filter(|it| it.range >= 0.0) else { return 0 };
        let (simd, rise) = (ranges.simd, first.normal.dot(-first.motion).max(0.0));
        let heights = Wide::splat(simd, first.normal).dot(points - Wide::splat(simd, first.point));
        bits(ranges.simd_ge(first.range) & (heights + rise).simd_le(SLACK * thickness))
    }

    pub(super) fn offer(&mut self, touch: Touch, thickness: f32) {
        let tolerance = SLACK * thickness;
        let mut place = 0;
        while place < self.count && self.touches[place].range <= touch.range {
            if self.touches[place].hides(&touch, tolerance) {
                return;
            }
            place += 1;
        }
        let mut incoming = touch;
        let first = place;
        for index in first..self.count {
            let other = self.touches[index];
            if !touch.hides(&other, tolerance) {
                self.touches[place] = std::mem::replace(&mut incoming, other);
                place += 1;
            }
        }
        if place < MAX_TOUCHES {
            self.touches[place] = incoming;
            self.count = place + 1;
        } else {
            self.clear = self.clear.min(incoming.range);
            self.count = place;
        }
    }

    pub(super) fn remove_body(&mut self, body: u32) {
        let count = std::mem::take(&mut self.count);
        for index in 0..count {
            self.touches[self.count] = self.touches[index];
            self.count += usize::from(self.touches[index].body != body);
        }
    }

    /// Keeps at most `limit` planes: those that `travel` brings nearest, and within `reach`.
    pub(super) fn keep(&mut self, limit: usize, travel: Vec3, reach: f32) {
        let height = |touch: &Touch| touch.height() - touch.approach(travel);
        while let Some(farthest) = (0..self.count)
            .max_by(|&a, &b| height(&self.touches[a]).total_cmp(&height(&self.touches[b])))
            && (self.count > limit || height(&self.touches[farthest]) > reach)
        {
            self.clear = self.clear.min(self.touches[farthest].range);
            self.touches.copy_within(farthest + 1..self.count, farthest);
            self.count -= 1;
        }
    }

    /// Decides between two surfaces that leave the point no room. It does not enter one to leave
    /// the other, and the slower gets the last word.
    pub(super) fn settle_pinch(&mut self, thickness: f32) {
        let Some((first, others)) = self.touches().split_first() else { return };
        let pinches =
            |other: &Touch| other.faces(first) && other.height() + first.height() < 2.0 * thickness;
        let Some(second) = others.iter().position(pinches).map(|index| index + 1) else { return };
        if first.range < 0.0 {
            self.touches.copy_within(1..self.count, 0);
            self.count -= 1;
        } else if first.motion.length_squared() > self.touches[second].motion.length_squared() {
            self.touches.swap(0, second);
        }
    }

    /// `wanted`, or half of the room if another plane faces this one too closely for that.
    pub(super) fn clearance(&self, touch: &Touch, wanted: f32) -> f32 {
        let facing = self.touches().iter().filter(|other| other.faces(touch));
        let rooms = facing.map(|other| 0.5 * (other.height() + touch.height()));
        rooms.fold(wanted, f32::min).max(0.05 * wanted)
    }
}
