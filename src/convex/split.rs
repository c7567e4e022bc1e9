//! Splits a hull by a plane, and drops what is too small to be a collider.

use super::clip::Halves;
use super::cook::Cooker;
use super::{Hull, HullOptions};
use crate::Result;
use crate::geometry::{Plane, Side};
use std::sync::Arc;

/// What lies on each side of a plane.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Split {
    /// The part on the side that the normal points to.
    pub front: Option<Arc<Hull>>,
    /// The part on the other side.
    pub back: Option<Arc<Hull>>,
    /// Halves that were flat or under the minimum size, and so are not returned.
    pub dropped: u32,
}

impl Hull {
    /// Splits the hull in time linear in its size. Vertices that survive keep their bits, and a
    /// hull that the plane misses or only touches is shared, not copied. Only a cap or an inset
    /// changes a result further.
    pub fn split(self: &Arc<Self>, plane: &Plane, options: &HullOptions) -> Result<Split> {
        options.check()?;
        let cooker = Cooker::new(options, None);
        let ([front, back], dropped) = self.split_keeping([true; 2], plane, &cooker)?;
        Ok(Split { front, back, dropped })
    }

    /// The front and the back where `keep` asks for them, and how many of those were dropped.
    pub(crate) fn split_keeping(
        self: &Arc<Self>,
        keep: [bool; 2],
        plane: &Plane,
        cooker: &Cooker,
    ) -> Result<([Option<Arc<Self>>; 2], u32)> {
        let (mut parts, mut dropped) = ([None, None], 0);
        match cooker.shape_of(self).halves(plane, keep, cooker.min_size())? {
            Halves::Whole(side) if !keep[side as usize] => {}
            Halves::Whole(side) => {
                parts[side as usize] =
                    Some(cooker.cook_half(self.clone(), plane.facing_out_of(side))?);
            }
            Halves::Cut(halves) => {
                for (side, half) in Side::BOTH.into_iter().zip(halves) {
                    match half {
                        _ if !keep[side as usize] => {}
                        None => dropped += 1,
                        Some(half) => {
                            let cut = plane.facing_out_of(side);
                            parts[side as usize] = Some(cooker.cook_half(Arc::new(half), cut)?);
                        }
                    }
                }
            }
        }
        Ok((parts, dropped))
    }
}
