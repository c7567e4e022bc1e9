//! Puts solids whose boxes touch into different layers.

use crate::geometry::{Aabb, rank};
use crate::mesh::groups::Layer;

/// The comparisons allowed for each box, on average. It bounds the work on heaps.
const BUDGET: usize = 512;

/// Each box's layer: the first that no earlier box near it has. Where a heap has used them all
/// they are dealt in turn, and the triangulator tells the overlapping outlines apart.
pub(super) fn colour(boxes: &[Aabb]) -> Vec<u32> {
    let axis = boxes.iter().copied().fold(Aabb::EMPTY, Aabb::union).size().max_position();
    let mut order: Vec<_> = boxes.iter().copied().zip(0..).collect();
    order.sort_by_cached_key(|it| rank(it.0.min[axis]));
    let (mut taken, mut layers) = (vec![0u64; boxes.len()], vec![0; boxes.len()]);
    let mut budget = BUDGET * boxes.len();
    for (rank, (bounds, number)) in order.iter().enumerate() {
        let free = taken[rank].trailing_ones();
        if free == Layer::COUNT || budget == 0 {
            layers[*number] = rank as u32 % Layer::COUNT;
            continue;
        }
        layers[*number] = free;
        let later = order[rank + 1..].iter().zip(&mut taken[rank + 1..]);
        for ((other, _), taken) in later.take_while(|it| it.0.0.min[axis] <= bounds.max[axis]) {
            *taken |= u64::from(other.overlaps(bounds)) << free;
            budget = budget.saturating_sub(1);
        }
    }
    layers
}
