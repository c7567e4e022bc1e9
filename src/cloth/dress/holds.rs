//! Finds what holds a garment up, and how free it is from there.

use super::body::Body;
use super::influences::{Influences, Mix};
use super::sheet::{Sheet, edges};
use crate::Result;
use crate::memory::{try_collect, try_filled};
use crate::pick::{MeshTree, Ray, RayOptions};
use crate::spatial::DisjointSets;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Only this share of a garment's height, at its top, can hold it.
const TOP: f32 = 0.25;
/// A border faces up from this cosine on, and a surface rests on the body from that one on.
const UPWARD: f32 = 0.65;
const RESTING: f32 = 0.8;
/// As shares of the body's size: the gaps within which a waistband or a collar holds, cloth rests
/// on a shoulder, and a sleeve on an arm. All count from the least gap there.
const HOLDING: [f32; 3] = [0.06, 0.02, 0.05];
/// A limb is thinner than this share of the body's size. An arm has about 0.05, a chest 0.13.
const THIN: f32 = 0.08;
/// A sleeve's underside lies between these shares of that size below its top.
const SLEEVE: [f32; 2] = [0.01, 0.25];
/// Cloth with a gap of this share hangs freely. Tighter cloth gains its freedom more slowly, down
/// to the second share of that pace.
const LOOSE: [f32; 2] = [0.025, 0.2];
/// A max distance is at least so many times the way from the hold. Less would fight the limbs.
const SLACK: f32 = 3.0;
/// How fast the max distance and the backstop open up, for each of the body's size away from a hold.
const OPENING: [f32; 2] = [4.0, 6.0];

/// A joint with less than this share of a band, as an arm's at a collar, has no hold on it.
const BAND_SHARE: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Free,
    /// It rests on the body.
    Surface,
    /// It is on a border that faces up.
    Border,
}

/// How a garment lies on its body.
pub(super) struct Fit<'a> {
    pub(super) sheet: &'a Sheet,
    /// Away from the body.
    pub(super) normals: Vec<Vec3>,
    /// The way to each point from the nearest skin.
    gaps: Vec<Vec3>,
    parts: (Vec<u32>, usize),
    body: &'a Body,
}

impl<'a> Fit<'a> {
    pub(super) fn new(sheet: &'a Sheet, body: &'a Body) -> Result<Self> {
        let gaps =
            try_collect(sheet.points.len(), sheet.points.iter().map(|&it| body.nearest(it).0))?;
        let (mut normals, parts) = (sheet.normals()?, sheet.parts());
        let mut votes = try_filled(0.0, parts.1)?;
        for ((normal, gap), &part) in normals.iter().zip(&gaps).zip(&parts.0) {
            votes[part as usize] += normal.dot(gap.normalize_or_zero());
        }
        let facing_in = normals.iter_mut().zip(&parts.0).filter(|it| votes[*it.1 as usize] < 0.0);
        facing_in.for_each(|(normal, _)| *normal = -*normal);
        Ok(Self { sheet, normals, gaps, parts, body })
    }

    /// Each point's max distance and backstop.
    pub(super) fn limits(&self, up: Vec3) -> Result<Vec<[f32; 2]>> {
        let reaches = self.reaches(&self.holds(up)?)?;
        let limits =
            reaches.iter().zip(&self.gaps).zip(&self.normals).map(|((&reach, gap), &normal)| {
                let [freedom, sinking] = OPENING.map(|rate| reach * reach * rate / self.body.size);
                [SLACK * reach + freedom, 0.5 * gap.dot(normal).max(0.0) + sinking]
            });
        try_collect(reaches.len(), limits)
    }

    /// Each point's joints and weights. A waistband or a collar has the same all along, so that it
    /// keeps its length.
    pub(super) fn influences(&self, up: Vec3) -> Result<Vec<Influences>> {
        let (body, points, holds) = (self.body, &self.sheet.points, self.holds(up)?);
        let grips = body.grips(self.sheet)?;
        let own = points
            .iter()
            .zip(&self.normals)
            .map(|(&point, &normal)| body.influences_at(point, normal, &grips));
        let (mut all, mut sets) =
            (try_collect(points.len(), own)?, DisjointSets::new(points.len()));
        let sides = self.sheet.sides()?;
        let is_held = |at: &u32| holds[*at as usize] != Hold::Free;
        sets.join_ends(sides.iter().map(|side| side.ends).filter(|ends| ends.iter().all(is_held)));
        let mut held = try_collect(
            points.len(),
            (0..points.len() as u32).filter(is_held).map(|at| (sets.root(at), at as usize)),
        )?;
        held.sort_unstable();
        let is_band = |run: &&[(u32, usize)]| {
            3 * run.iter().filter(|it| holds[it.1] == Hold::Border).count() >= run.len()
        };
        let bands = held.chunk_by(|a, b| a.0 == b.0).filter(is_band).flatten();
        let mut bands = try_collect(held.len(), bands.map(|it| (self.parts.0[it.1], it.1)))?;
        bands.sort_unstable();
        for band in bands.chunk_by(|a, b| a.0 == b.0) {
            let mut mix = Mix::default();
            band.iter().for_each(|it| mix.add(&all[it.1], 1.0));
            let mean = mix.finish().without_under(BAND_SHARE);
            band.iter().for_each(|it| all[it.1] = mean);
        }
        Ok(all)
    }

    /// Every part gets one at least.
    fn holds(&self, up: Vec3) -> Result<Vec<Hold>> {
        let (Sheet { points, .. }, (parts, count)) = (self.sheet, &self.parts);
        let (height, part) = (|at: usize| points[at].dot(up), |at: usize| parts[at] as usize);
        let mut spans = try_filled([f32::MAX, f32::MIN], *count)?;
        for at in 0..points.len() {
            let [low, high] = &mut spans[part(at)];
            (*low, *high) = (low.min(height(at)), high.max(height(at)));
        }
        let is_within = |at: usize, share: f32| {
            let [low, high] = spans[part(at)];
            height(at) >= high - share * (high - low)
        };
        let mut least_gaps = try_filled(f32::MAX, *count)?;
        for at in (0..points.len()).filter(|&at| is_within(at, TOP)) {
            least_gaps[part(at)] = least_gaps[part(at)].min(self.gaps[at].length());
        }
        let may_hold = |at: usize, gap: f32| {
            is_within(at, TOP)
                && self.gaps[at].length() <= least_gaps[part(at)] + gap * self.body.size
        };
        let (tree, mut holds) = (self.sheet.tree()?, try_filled(Hold::Free, points.len())?);
        let faces_up = |at: usize| self.normals[at].dot(up) > RESTING;
        for at in (0..points.len()).filter(|&at| faces_up(at) && may_hold(at, HOLDING[2])) {
            // An arm takes a sleeve along, however loose, but slides under a poncho.
            let rests = match self.is_on_limb(at)? {
                true => self.has_underside(&tree, at, up),
                false => may_hold(at, HOLDING[1]),
            };
            holds[at] = if rests { Hold::Surface } else { Hold::Free };
        }
        for sides in edges(&self.sheet.sides()?).filter(|sides| sides.len() == 1) {
            let ends = sides[0].ends.map(|at| at as usize);
            let along = (points[ends[1]] - points[ends[0]]).normalize_or_zero();
            let out = points[ends[0]] - self.sheet.middle(sides[0].triangle as usize);
            if (out - along * along.dot(out)).normalize_or_zero().dot(up) > UPWARD {
                ends.into_iter()
                    .filter(|&at| may_hold(at, HOLDING[0]))
                    .for_each(|at| holds[at] = Hold::Border);
            }
        }
        let mut is_held = try_filled(false, *count)?;
        (0..points.len()).for_each(|at| is_held[part(at)] |= holds[at] != Hold::Free);
        let highest = (0..points.len()).filter(|&at| !is_held[part(at)] && is_within(at, 0.05));
        highest.for_each(|at| holds[at] = Hold::Surface);
        Ok(holds)
    }

    /// Whether the body is thin under a point.
    fn is_on_limb(&self, at: usize) -> Result<bool> {
        let skin = self.sheet.points[at] - self.gaps[at];
        Ok(!self.body.contains(skin - self.normals[at] * (THIN * self.body.size))?)
    }

    /// Whether the garment, whose tree this is, closes below a point.
    fn has_underside(&self, tree: &MeshTree, at: usize, up: Vec3) -> bool {
        let [nearest, farthest] = SLEEVE.map(|share| share * self.body.size);
        let start = self.sheet.points[at] - up * nearest;
        Ray::new(start.as_dvec3(), -up.as_dvec3())
            .and_then(|ray| ray.with_max_distance((farthest - nearest).into()))
            .is_ok_and(|ray| tree.raycast(&ray, &RayOptions::default()).is_some())
    }

    /// The way along the cloth from the nearest hold, in which tight cloth counts for less.
    fn reaches(&self, holds: &[Hold]) -> Result<Vec<f32>> {
        let points = &self.sheet.points;
        let both_ways =
            |sides: &[super::sheet::Side]| [sides[0].ends, [sides[0].ends[1], sides[0].ends[0]]];
        let sides = self.sheet.sides()?;
        let mut links = try_collect(2 * sides.len(), edges(&sides).flat_map(both_ways))?;
        links.sort_unstable();
        let pace = |at: u32| {
            (self.gaps[at as usize].length() / (LOOSE[0] * self.body.size)).clamp(LOOSE[1], 1.0)
        };
        let mut reaches = try_filled(f32::MAX, points.len())?;
        let starts =
            (0..).zip(holds).filter(|it| *it.1 != Hold::Free).map(|(at, _)| Reverse((0u32, at)));
        let mut front: BinaryHeap<Reverse<(u32, u32)>> = starts.collect();
        while let Some(Reverse((bits, at))) = front.pop() {
            let reach = f32::from_bits(bits);
            if reach < reaches[at as usize] {
                reaches[at as usize] = reach;
                let own = links[links.partition_point(|it| it[0] < at)..]
                    .iter()
                    .take_while(|it| it[0] == at);
                front.extend(own.map(|&[_, to]| {
                    let length = points[at as usize].distance(points[to as usize]);
                    Reverse(((reach + length * pace(at).max(pace(to))).to_bits(), to))
                }));
            }
        }
        Ok(reaches)
    }
}
