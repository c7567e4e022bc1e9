//! What joins two members, and when it gives way.

use super::member::{Member, MemberId};
use super::section::Section;
use super::spring::{Screw, Spring};
use glam::DVec3;

/// Stands in for a strength of zero, which cannot be divided by.
const FEEBLEST: f64 = 1e-30;

/// A bond as the host sees it, in the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BondInfo {
    /// The lower number first.
    pub members: [MemberId; 2],
    /// The area that they share.
    pub area: f64,
    /// The middle of that area.
    pub center: DVec3,
    /// Points from the first member to the second.
    pub normal: DVec3,
    /// The share of its strength that damage has left.
    pub health: f64,
    /// Its stress over what it bears, as last solved. Above 1 it is about to break.
    pub load: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Bond {
    /// The members' slots, the one with the lower id first.
    pub(super) ends: [u32; 2],
    pub(super) section: Section,
    pub(super) health: f64,
    pub(super) load: f64,
    /// How far apart its members may be. Their pieces keep it across the same gap.
    pub(super) gap: f64,
    /// The depth of material that stretches with it.
    length: f64,
    /// In tension, compression and shear.
    strengths: DVec3,
}

impl Bond {
    pub(super) fn new(
        ends: [u32; 2],
        members: [&Member; 2],
        section: Section,
        health: f64,
        gap: f64,
    ) -> Self {
        // The centre of a concave member may lie in the section's own plane.
        let [a, b] = members.map(|member| {
            let depth = (member.body.center - section.center).dot(section.normal).abs();
            depth.max(member.thickness / 2.0)
        });
        let [first, second] = members.map(|member| member.options.strength.pascals());
        Self { ends, section, health, load: 0.0, gap, length: a + b, strengths: first.min(second) }
    }

    /// About `origin`. All members are equally elastic, and the modulus cancels out of the stress.
    pub(super) fn spring(&self, origin: DVec3) -> Spring {
        let Section { area, center, moments, .. } = self.section;
        Spring {
            center: center - origin,
            linear: area / self.length,
            angular: moments / self.length,
        }
    }

    /// Its greatest stress over what it bears, when its second member moves so against its first.
    pub(super) fn load_under(&self, motion: Screw, origin: DVec3) -> f64 {
        let Section { center, normal, extremes, .. } = &self.section;
        let motion = motion.motion_at(*center - origin) * (1.0 / self.length);
        let [tension, compression, shear] =
            (self.strengths * self.health).max(DVec3::splat(FEEBLEST)).into();
        let load_at = |point: DVec3| {
            let traction = motion.motion_at(point).linear;
            let pull = traction.dot(*normal);
            let (half, slide) = (pull / tension / 2.0, (traction - *normal * pull) / shear);
            // The greater principal stress, from Mohr's circle. So a bond that lies aslant breaks
            // about when a square one would, and one that is pressed shut bears more shear.
            (half + (half * half + slide.length_squared()).sqrt()).max(-pull / compression)
        };
        extremes.iter().map(|point| load_at(point.as_dvec3())).fold(0.0, f64::max).min(f64::MAX)
    }
}
