use super::*;
use crate::geometry::Random;

fn some_box(random: &mut Random, size: f32) -> Aabb {
    // Whole numbers, so that many boxes only touch.
    let mut point =
        |side: f32| Vec3::from([(); 3].map(|()| (random.fraction() as f32 * side).floor()));
    let min = point(20.0);
    Aabb { min, max: min + point(size) }
}

#[test]
fn a_region_visits_each_overlapping_item_once_before_and_after_a_refit() {
    let mut random = Random(1);
    for (count, leaf_size) in [(0, 8), (1, 8), (9, 1), (700, 1), (700, 8)] {
        let mut boxes: Vec<_> = (0..count).map(|_| some_box(&mut random, 3.0)).collect();
        let (mut tree, order) = Tree::build(count, leaf_size, |at| boxes[at]).unwrap();
        for _ in 0..2 {
            let everywhere = Aabb { min: Vec3::NEG_INFINITY, max: Vec3::INFINITY };
            for region in (0..50).map(|_| some_box(&mut random, 9.0)).chain([everywhere]) {
                let mut found = Vec::new();
                tree.visit_overlapping(&region, |leaf| found.extend_from_slice(&order[leaf]));
                let overlaps = |at: &u32| boxes[*at as usize].overlaps(&region);
                if leaf_size > 1 {
                    found.retain(overlaps);
                }
                found.sort_unstable();
                assert_eq!(found, (0..count as u32).filter(overlaps).collect::<Vec<_>>());
            }
            boxes.fill_with(|| some_box(&mut random, 3.0));
            tree.refit(|leaf| {
                order[leaf].iter().map(|&at| boxes[at as usize]).fold(Aabb::EMPTY, Aabb::union)
            });
            tree.validate(count);
        }
    }
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "does not hold those below it")]
fn validation_finds_a_stale_box() {
    let mut random = Random(2);
    let boxes: Vec<_> = (0..100).map(|_| some_box(&mut random, 3.0)).collect();
    let (mut tree, _) = Tree::build(boxes.len(), 1, |at| boxes[at]).unwrap();
    tree.nodes[1].set_bounds(0, boxes[0].grown(50.0));
    tree.validate(boxes.len());
}
