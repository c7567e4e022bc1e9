//! Sorts the edges of an arrangement by the winding numbers that they separate.

use super::snap::{Arrangement, Budget, orientation};

/// An edge of the region whose winding number is `level` or farther from zero.
#[derive(Clone, Copy)]
pub(super) struct LevelEdge {
    /// Never zero.
    pub(super) level: i32,
    /// Pixels, with the region on their left.
    pub(super) ends: [u32; 2],
}

/// All the routes between two pixels.
#[derive(Clone, Copy)]
struct Bundle {
    /// The lower number first, which is the order along X.
    ends: [u32; 2],
    /// How many more run forwards than backwards: what the winding number gains above it.
    gain: i32,
}

/// In the order of their levels. Gives nothing if the budget runs out.
pub(super) fn level_edges(
    Arrangement { pixels, routes }: &Arrangement,
    budget: &mut Budget,
) -> Option<Vec<LevelEdge>> {
    let mut steps: Vec<_> = routes.iter().flat_map(|route| route.windows(2)).collect();
    let undirected = |step: &[u32]| [step[0].min(step[1]), step[0].max(step[1])];
    steps.sort_unstable_by_key(|step| undirected(step));
    let bundles = steps.chunk_by(|a, b| undirected(a) == undirected(b)).map(|same| Bundle {
        ends: undirected(same[0]),
        gain: same.iter().map(|step| if step[0] < step[1] { 1 } else { -1 }).sum(),
    });
    let bundles: Vec<_> = bundles.filter(|bundle| bundle.gain != 0).collect();

    // A sweep in the pixels' order, which leans a little and so finds no edge upright.
    let line = |bundle: &Bundle| bundle.ends.map(|end| pixels[end as usize]);
    let (mut edges, mut open) = (Vec::new(), Vec::<Bundle>::new());
    for starting in bundles.chunk_by(|a, b| a.ends[0] == b.ends[0]) {
        open.retain(|bundle| bundle.ends[1] > starting[0].ends[0]);
        open.extend_from_slice(starting);
        for bundle @ &Bundle { ends: [from, to], gain } in starting {
            budget.spend_tests(open.len())?;
            // No two cross, so one end tells: the far one, if they start together.
            let is_below = |other: &&Bundle| {
                orientation(line(other), line(bundle)[usize::from(other.ends[0] == from)]) > 0
            };
            let below: i32 = open.iter().filter(is_below).map(|other| other.gain).sum();
            let rising = if gain > 0 { [from, to] } else { [to, from] };
            for lower in below.min(below + gain)..below.max(below + gain) {
                edges.push(match lower >= 0 {
                    true => LevelEdge { level: lower + 1, ends: rising },
                    false => LevelEdge { level: lower, ends: [rising[1], rising[0]] },
                });
            }
        }
    }
    edges.sort_by_cached_key(|edge| edge.level);
    Some(edges)
}
