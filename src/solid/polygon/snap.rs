//! Snap rounding: bends segments on a grid so that they meet only at their ends.
//!
//! A pixel is hot if it holds an end or a crossing, and each segment is led through the centres
//! of the hot pixels that it passes. That makes no new crossing (Hobby, "Practical segment
//! intersection with finite precision output", 1999). All tests are exact, in integers.

use super::Chains;

/// Coordinates are at most this, so they and their differences are exact in `f32` too.
pub(super) const GRID_SIDE: f32 = (1 << f32::MANTISSA_DIGITS) as f32;

/// A pixel's centre. It holds its left and lower borders.
pub(super) type Pixel = [i64; 2];

/// Twice the area of a triangle: positive if `point` is left of the segment.
pub(super) fn orientation([from, to]: [Pixel; 2], point: Pixel) -> i64 {
    (to[0] - from[0]) * (point[1] - from[1]) - (to[1] - from[1]) * (point[0] - from[0])
}

/// How far along a segment `point` lies, times the square of its length.
pub(super) fn progress([from, to]: [Pixel; 2], point: Pixel) -> i64 {
    (to[0] - from[0]) * (point[0] - from[0]) + (to[1] - from[1]) * (point[1] - from[1])
}

/// Bounds the time and the memory, since crossings can grow with the square of the edges.
pub(super) struct Budget {
    tests: usize,
    splits: usize,
}

impl Budget {
    /// Any outline gets the first, which serves one of 250 edges that all cross each other.
    /// Each edge adds the second.
    const SPLITS: [usize; 2] = [1 << 16, 4];
    /// The same for tests of an edge against another or a pixel, of a few nanoseconds each.
    const TESTS: [usize; 2] = [1 << 26, 1 << 10];

    pub(super) fn for_edges(count: usize) -> Self {
        let allowance = |[base, each]: [usize; 2]| count.saturating_mul(each).saturating_add(base);
        Self { tests: allowance(Self::TESTS), splits: allowance(Self::SPLITS) }
    }

    pub(super) fn spend_tests(&mut self, count: usize) -> Option<()> {
        self.tests = self.tests.checked_sub(count)?;
        Some(())
    }
}

pub(super) struct Arrangement {
    /// The hot ones, by X and then by Y.
    pub(super) pixels: Vec<Pixel>,
    /// For each segment, the pixels that it passes from its start to its end.
    pub(super) routes: Chains,
}

/// Gives nothing if the budget runs out.
pub(super) fn snap_round(segments: &[[Pixel; 2]], budget: &mut Budget) -> Option<Arrangement> {
    let mut pixels = crossings(segments, budget)?;
    pixels.extend_from_slice(segments.as_flattened());
    pixels.sort_unstable();
    pixels.dedup();

    let mut routes = Chains::default();
    for &segment @ [from, to] in segments {
        let start = pixels.partition_point(|pixel| pixel[0] < from[0].min(to[0]));
        let end = pixels.partition_point(|pixel| pixel[0] <= from[0].max(to[0]));
        budget.spend_tests(end - start)?;
        let first = routes.points.len();
        let near = start as u32..end as u32;
        routes.points.extend(near.filter(|&pixel| passes(segment, pixels[pixel as usize])));
        let route = &mut routes.points[first..];
        route.sort_unstable_by_key(|&pixel| progress(segment, pixels[pixel as usize]));
        budget.splits = budget.splits.checked_sub(route.len().saturating_sub(2))?;
        routes.finish(1);
    }
    Some(Arrangement { pixels, routes })
}

/// The pixels in which two segments cross. Where they only touch there is an end already.
fn crossings(segments: &[[Pixel; 2]], budget: &mut Budget) -> Option<Vec<Pixel>> {
    let mut sorted: Vec<_> = segments.iter().map(|&[a, b]| [a.min(b), a.max(b)]).collect();
    sorted.sort_unstable();
    let mut found = Vec::new();
    for (rank, &one) in sorted.iter().enumerate() {
        let later = &sorted[rank + 1..];
        let beside = &later[..later.partition_point(|other| other[0] < one[1])];
        budget.spend_tests(beside.len())?;
        found.extend(beside.iter().filter_map(|&other| crossing(one, other)));
        if found.len() > budget.splits {
            return None;
        }
    }
    Some(found)
}

fn crossing(one @ [from, to]: [Pixel; 2], other: [Pixel; 2]) -> Option<Pixel> {
    let straddles = |[a, b]: [i64; 2]| a.signum() * b.signum() < 0;
    let heights = one.map(|end| orientation(other, end));
    (straddles(heights) && straddles(other.map(|end| orientation(one, end)))).then(|| {
        let [before, after] = heights.map(|height| i128::from(height.abs()));
        [0, 1].map(|axis| {
            // The nearest integer to a weighted mean, with halves going up.
            let sum = i128::from(from[axis]) * after + i128::from(to[axis]) * before;
            (2 * sum + before + after).div_euclid(2 * (before + after)) as i64
        })
    })
}

/// Whether a segment passes through a pixel that lies within its span along X.
fn passes(segment @ [from, to]: [Pixel; 2], pixel: Pixel) -> bool {
    let (run, rise) = (to[0] - from[0], to[1] - from[1]);
    let offset = 2 * orientation(segment, pixel);
    // Ends lie at centres, so a segment can graze only a corner. The lower left one counts.
    (from[1].min(to[1])..=from[1].max(to[1])).contains(&pixel[1])
        && (offset.abs() < run.abs() + rise.abs() || offset == run - rise)
}
