//! Pairs the triangles around an edge that more than two share.

use super::faces::{FOLD, Faces, HalfEdge};

/// With more triangles than this on one edge, they are paired as they come.
const MAX_FAN: usize = 32;

/// Pairs of places in `fan`, whose first `falling` sides run one way and the rest the other.
/// Those of one patch go first, and then those with the narrowest wedge of solid between them.
/// So boxes that share an edge each keep their own faces.
pub(super) fn pair(
    faces: &Faces<'_>,
    fan: &[HalfEdge],
    falling: usize,
    mut patch_of: impl FnMut(HalfEdge) -> u32,
) -> Vec<[usize; 2]> {
    if fan.len() > MAX_FAN {
        return (0..falling).zip(falling..fan.len()).map(Into::into).collect();
    }
    let wings: Vec<_> = fan.iter().map(|&side| (faces.wing(side), patch_of(side))).collect();
    let mut offers = Vec::new();
    for (one, &(wing, patch)) in wings.iter().enumerate().take(falling) {
        let normal = faces.area_of(fan[one].among(&faces.corners));
        for (other, &(other_wing, other_patch)) in wings.iter().enumerate().skip(falling) {
            let cosine = wing.dot(other_wing);
            // It grows with the angle through the solid, from 0 to 4.
            let wedge = if normal.dot(other_wing) <= 0.0 { 1.0 - cosine } else { 3.0 + cosine };
            if cosine <= FOLD {
                offers.push((
                    patch != other_patch,
                    (wedge.max(0.0) as f32).to_bits(),
                    [one, other],
                ));
            }
        }
    }
    offers.sort_unstable();
    let mut taken = 0u64;
    let take = |&[one, other]: &[usize; 2]| {
        let both = 1 << one | 1 << other;
        let is_free = taken & both == 0;
        taken |= if is_free { both } else { 0 };
        is_free
    };
    offers.into_iter().map(|offer| offer.2).filter(take).collect()
}
