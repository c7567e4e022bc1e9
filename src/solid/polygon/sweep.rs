//! A sweep along X that triangulates monotone regions as it goes (after Garey et al., 1978).
//!
//! Only the loops' turning points are sorted. Between them each region follows its own two
//! chains. Geometry decides just two things: which region a notch or hole opens in, and which
//! ears are clipped early. Any answer to either still uses every edge exactly once.

use super::ring::Ring;
use glam::Vec2;

const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Filling {
    pub(super) triangles: Vec<[u32; 3]>,
    /// Twice the area of the triangles that turn the wrong way.
    pub(super) inverted_area: f64,
}

/// One visit of a loop to a point.
#[derive(Clone, Copy)]
struct Corner {
    place: Vec2,
    point: u32,
    /// The corners that a lower and an upper chain come to from here.
    onward: [u32; 2],
    /// The corners below and above it while it is on a region's front.
    beside: [u32; 2],
    /// Sorts by X, without ties.
    order: u64,
}

/// A corner at which its loop turns back along X. The chain that leaves it has its number.
#[derive(Clone, Copy)]
struct Turn {
    corner: u32,
    arriving_chain: u32,
    ring: u32,
    is_start: bool,
}

const LOWER: usize = 0;
const UPPER: usize = 1;

/// Solid between two chains. Its front is the border of what has been filled so far.
#[derive(Clone, Copy)]
struct Region {
    chains: [u32; 2],
    /// The front's ends, which are the latest corners on the two chains.
    ends: [u32; 2],
    /// The front's corner that is farthest along.
    tip: u32,
    /// The outer loop that it belongs to, which keeps overlapping shells apart.
    family: u32,
    /// Its place in the list of open regions.
    slot: u32,
}

pub(super) struct Sweep {
    corners: Vec<Corner>,
    regions: Vec<Region>,
    open: Vec<u32>,
    region_of_chain: Vec<u32>,
    family_of_ring: Vec<u32>,
    noise: f32,
    filling: Filling,
}

impl Sweep {
    /// Fills `rings`, sweeping along the unit vector `direction`. Ears no higher than `noise`
    /// are left for a later fan, so points along a straight edge give no slivers.
    pub(super) fn run(rings: &[Ring<'_>], places: &[Vec2], direction: Vec2, noise: f32) -> Filling {
        // A mesh that is inside out is filled as its mirror image.
        let outward =
            if rings.iter().map(|ring| ring.area).sum::<f64>() < 0.0 { -1.0 } else { 1.0 };
        let across = direction.perp() * outward;
        let count: usize = rings.iter().map(|ring| ring.points.len()).sum();
        let mut corners = Vec::with_capacity(count + count / 4 + 8);
        let mut turns = Vec::new();
        for (number, ring) in rings.iter().enumerate() {
            let first = corners.len();
            add_corners(
                ring.points,
                |point| Vec2::new(places[point].dot(direction), places[point].dot(across)),
                &mut corners,
            );
            add_turns(&corners, first, number as u32, &mut turns);
        }
        let mut events: Vec<_> = turns
            .iter()
            .zip(0u32..)
            .map(|(turn, number)| (corners[turn.corner as usize].order, number))
            .collect();
        events.sort_unstable_by_key(|event| event.0);

        let mut sweep = Self {
            corners,
            regions: Vec::with_capacity(turns.len() / 2),
            open: Vec::new(),
            region_of_chain: vec![NONE; turns.len()],
            family_of_ring: vec![NONE; rings.len()],
            noise,
            filling: Filling {
                triangles: Vec::with_capacity(count + 2 * rings.len()),
                inverted_area: 0.0,
            },
        };
        for (_, chain) in events {
            let turn = turns[chain as usize];
            match turn.is_start {
                true => sweep.start(
                    turn,
                    chain,
                    rings[turn.ring as usize].area * f64::from(outward) < 0.0,
                ),
                false => sweep.end(turn, chain),
            }
        }
        sweep.filling
    }

    /// Two chains begin: they bound a new region, or part an open one.
    fn start(&mut self, turn: Turn, leaving_chain: u32, is_hole: bool) {
        let corner = self.corners[turn.corner as usize];
        let [after, before] =
            corner.onward.map(|other| self.corners[other as usize].place - corner.place);
        let (bend, doubt) =
            (after.perp_dot(before), self.noise * (after.abs() + before.abs()).element_sum());
        let mut family = self.family_of_ring[turn.ring as usize];
        let mut parted = None;
        if family != NONE {
            parted = if bend < 0.0 { self.locate(&corner, family) } else { None };
        } else {
            // At a loop's first corner its area says more than a needle's bend does.
            let around = if is_hole { self.locate(&corner, NONE) } else { None };
            family = around.map_or(turn.ring, |region| self.regions[region].family);
            parted = parted.or(around.filter(|_| bend <= doubt));
            self.family_of_ring[turn.ring as usize] = family;
        }

        let chains = [leaving_chain, turn.arriving_chain];
        let Some(below) = parted else {
            self.open_region(Region {
                chains,
                ends: [turn.corner; 2],
                tip: turn.corner,
                family,
                slot: 0,
            });
            return;
        };
        let whole = self.regions[below];
        let tip_copy = self.copy_corner(whole.tip);
        let mut top = tip_copy;
        if whole.tip != whole.ends[UPPER] {
            top = whole.ends[UPPER];
            let above_tip = self.corners[whole.tip as usize].beside[UPPER];
            self.corners[above_tip as usize].beside[LOWER] = tip_copy;
        }
        let above = self.open_region(Region {
            chains: [leaving_chain, whole.chains[UPPER]],
            ends: [tip_copy, top],
            tip: tip_copy,
            ..whole
        });
        self.regions[below].ends[UPPER] = whole.tip;
        self.regions[below].chains[UPPER] = turn.arriving_chain;
        self.region_of_chain[turn.arriving_chain as usize] = below as u32;
        let copy = self.copy_corner(turn.corner);
        self.extend::<UPPER>(below, turn.corner, false);
        self.extend::<LOWER>(above, copy, false);
    }

    /// Two chains meet: they close their region, or join two.
    fn end(&mut self, turn: Turn, leaving_chain: u32) {
        let [above, below] = [turn.arriving_chain, leaving_chain]
            .map(|chain| self.region_of_chain[chain as usize] as usize);
        let order = self.corners[turn.corner as usize].order;
        self.advance(above, order);
        if above == below {
            self.extend::<LOWER>(above, turn.corner, true);
        } else {
            self.advance(below, order);
            let copy = self.copy_corner(turn.corner);
            self.extend::<UPPER>(below, turn.corner, false);
            self.extend::<LOWER>(above, copy, false);
            let above_copy = self.corners[copy as usize].beside[UPPER];
            self.corners[turn.corner as usize].beside[UPPER] = above_copy;
            self.corners[above_copy as usize].beside[LOWER] = turn.corner;
            let upper = self.regions[above];
            self.regions[below].ends[UPPER] = upper.ends[UPPER];
            self.regions[below].chains[UPPER] = upper.chains[UPPER];
            self.region_of_chain[upper.chains[UPPER] as usize] = below as u32;
        }
        let slot = self.regions[above].slot;
        self.open.swap_remove(slot as usize);
        if let Some(&moved) = self.open.get(slot as usize) {
            self.regions[moved as usize].slot = slot;
        }
    }

    fn open_region(&mut self, region: Region) -> usize {
        let number = self.regions.len() as u32;
        self.regions.push(Region { slot: self.open.len() as u32, ..region });
        self.open.push(number);
        region.chains.iter().for_each(|&chain| self.region_of_chain[chain as usize] = number);
        number as usize
    }

    fn copy_corner(&mut self, corner: u32) -> u32 {
        self.corners.push(self.corners[corner as usize]);
        self.corners.len() as u32 - 1
    }

    /// The narrowest open region of `family`, or of any, that holds `corner`; failing that, one
    /// that rounding may have kept from holding it.
    fn locate(&mut self, corner: &Corner, family: u32) -> Option<usize> {
        let (mut best, mut best_rank) = (None, (4.0 * self.noise, f32::MAX));
        for slot in 0..self.open.len() {
            let region = self.open[slot] as usize;
            if family != NONE && self.regions[region].family != family {
                continue;
            }
            self.advance(region, corner.order);
            let [floor, ceiling] = [LOWER, UPPER].map(|chain| {
                let end = &self.corners[self.regions[region].ends[chain] as usize];
                let (from, along) =
                    (end.place, self.corners[end.onward[chain] as usize].place - end.place);
                from.y + along.y * ((corner.place.x - from.x) / along.x.max(f32::MIN_POSITIVE))
            });
            let outside_by = (floor - corner.place.y).max(corner.place.y - ceiling).max(0.0);
            if (outside_by, ceiling - floor) < best_rank {
                (best, best_rank) = (Some(region), (outside_by, ceiling - floor));
            }
        }
        best
    }

    /// Takes in the corners of the region's chains that come before `order`.
    #[inline]
    fn advance(&mut self, region: usize, order: u64) {
        loop {
            let ends = self.regions[region].ends;
            let lower = self.corners[ends[LOWER] as usize].onward[LOWER];
            let upper = self.corners[ends[UPPER] as usize].onward[UPPER];
            let (lower_order, upper_order) =
                (self.corners[lower as usize].order, self.corners[upper as usize].order);
            if lower_order.min(upper_order) >= order {
                return;
            } else if lower_order < upper_order {
                self.extend::<LOWER>(region, lower, false);
            } else {
                self.extend::<UPPER>(region, upper, false);
            }
        }
    }

    /// Puts `corner` at one end of the region's front. It sees the front as far as the tip, so
    /// that much is filled; beyond, only ears are, unless this corner is the region's last.
    #[inline(always)]
    fn extend<const END: usize>(&mut self, region: usize, corner: u32, is_last: bool) {
        let region = &mut self.regions[region];
        let Corner { place, point, .. } = self.corners[corner as usize];
        let (mut near, mut is_seen) = (region.ends[END], true);
        while near != region.ends[1 - END] {
            is_seen &= near != region.tip || is_last;
            let far = self.corners[near as usize].beside[1 - END];
            let (low, high) = if END == LOWER { (near, far) } else { (far, near) };
            let (low, high) = (&self.corners[low as usize], &self.corners[high as usize]);
            let area = (high.place - place).perp_dot(low.place - place);
            if !is_seen
                && area
                    <= self.noise * (self.corners[far as usize].place - place).abs().max_element()
            {
                break;
            }
            self.filling.inverted_area -= f64::from(area.min(0.0));
            // Where loops touch, two corners are one point, and the triangle's edges cancel.
            if low.point != point && high.point != point && low.point != high.point {
                self.filling.triangles.push([low.point, point, high.point]);
            }
            near = far;
        }
        self.corners[near as usize].beside[END] = corner;
        self.corners[corner as usize].beside[1 - END] = near;
        (region.ends[END], region.tip) = (corner, corner);
    }
}

fn add_corners(points: &[u32], place_of: impl Fn(usize) -> Vec2, corners: &mut Vec<Corner>) {
    let first = corners.len() as u32;
    let last = first + points.len() as u32 - 1;
    corners.extend(points.iter().zip(first..last + 1).map(|(&point, number)| {
        let place = place_of(point as usize) + 0.0;
        let bits = place.x.to_bits();
        let sortable = if bits >> 31 == 1 { !bits } else { bits | 1 << 31 };
        let onward = [
            if number == last { first } else { number + 1 },
            if number == first { last } else { number - 1 },
        ];
        Corner {
            place,
            point,
            onward,
            beside: [NONE; 2],
            order: u64::from(sortable) << 32 | u64::from(number),
        }
    }));
}

/// Adds the turns of the ring whose corners run from `first` to the end.
fn add_turns(corners: &[Corner], first: usize, ring: u32, turns: &mut Vec<Turn>) {
    let first_turn = turns.len();
    for (corner, number) in corners[first..].iter().zip(first as u32..) {
        let is_before = |other: u32| corner.order < corners[other as usize].order;
        let (is_start, is_before_previous) =
            (is_before(corner.onward[0]), is_before(corner.onward[1]));
        if is_start == is_before_previous {
            turns.push(Turn {
                corner: number,
                arriving_chain: (turns.len() as u32).wrapping_sub(1),
                ring,
                is_start,
            });
        }
    }
    turns[first_turn].arriving_chain = turns.len() as u32 - 1;
}
