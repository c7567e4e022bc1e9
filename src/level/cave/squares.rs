//! The cases of marching squares.
//!
//! A square has eight points, numbered the way its triangles turn. The even ones are samples,
//! and the odd ones are where a wall may cross:
//!
//! ```text
//! 0 7 6   → columns
//! 1   5
//! 2 3 4   ↓ rows
//! ```

/// What one square holds. Entries past the counts are filler.
#[derive(Clone, Copy)]
pub(super) struct Case {
    pub(super) triangles: [[u8; 3]; 4],
    /// Edges of the triangles that run through the square.
    pub(super) segments: [[u8; 2]; 2],
    pub(super) triangle_count: u8,
    pub(super) segment_count: u8,
}

/// The point that each bit of a corner mask stands for: the upper two, then the lower two.
const CORNER_POINTS: [usize; 4] = [0, 6, 2, 4];

/// By whether the frame is mirrored, then by whether a saddle is split, then by corner mask.
static CASES: [[[Case; 16]; 2]; 2] =
    [[cases(false, false), cases(false, true)], [cases(true, false), cases(true, true)]];

/// The case for a corner mask. `is_joined` is asked only at a saddle.
#[inline]
pub(super) fn case_of(
    corners: usize,
    is_mirrored: bool,
    is_joined: impl FnOnce() -> bool,
) -> &'static Case {
    let is_split = is_saddle(corners) && !is_joined();
    &CASES[usize::from(is_mirrored)][usize::from(is_split)][corners & 15]
}

const fn is_saddle(corners: usize) -> bool {
    corners == 0b1001 || corners == 0b0110
}

const fn cases(is_mirrored: bool, is_split: bool) -> [Case; 16] {
    let empty =
        Case { triangles: [[0; 3]; 4], segments: [[0; 2]; 2], triangle_count: 0, segment_count: 0 };
    let mut all = [empty; 16];
    let mut corners = 1;
    while corners < 16 {
        if is_split && is_saddle(corners) {
            all[corners].add_polygon(corners & 0b0011, is_mirrored);
            all[corners].add_polygon(corners & 0b1100, is_mirrored);
        } else {
            all[corners].add_polygon(corners, is_mirrored);
        }
        corners += 1;
    }
    all
}

impl Case {
    /// Adds the convex polygon that covers these corners.
    const fn add_polygon(&mut self, corners: usize, is_mirrored: bool) {
        let (points, count) = polygon(corners, is_mirrored);
        let mut at = 0;
        while at < count {
            let (from, to) = (points[at], points[(at + 1) % count]);
            if from % 2 == 1 && to % 2 == 1 {
                self.segments[self.segment_count as usize] = [from, to];
                self.segment_count += 1;
            }
            if at >= 1 && at + 1 < count {
                self.triangles[self.triangle_count as usize] = [points[0], from, to];
                self.triangle_count += 1;
            }
            at += 1;
        }
    }
}

/// The set corners, and the crossings between set and unset ones, in order round the square.
const fn polygon(corners: usize, is_mirrored: bool) -> ([u8; 6], usize) {
    let mut is_set = [false; 8];
    let mut bit = 0;
    while bit < 4 {
        is_set[CORNER_POINTS[bit]] = corners >> bit & 1 == 1;
        bit += 1;
    }
    let (mut points, mut count, mut step) = ([0; 6], 0, 0);
    while step < 8 {
        let point = if is_mirrored { (8 - step) % 8 } else { step };
        if is_set[point] || is_set[(point + 7) % 8] != is_set[(point + 1) % 8] {
            points[count] = point as u8;
            count += 1;
        }
        step += 1;
    }
    (points, count)
}
