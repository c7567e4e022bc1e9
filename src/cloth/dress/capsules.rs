//! Fits tapered capsules to the skin that each joint carries most of.

use super::body::Body;
use crate::cloth::ties::BoneCapsule;
use crate::geometry::Aabb;
use glam::{Mat3, Vec3, Vec4};
use std::collections::BTreeMap;

/// A joint with less than this share of the skin, as a finger's, goes with its neighbour.
const SMALLEST: f32 = 0.012;
/// Skin that sticks out of a capsule costs so many times what a capsule does that sticks out.
const POKING: f32 = 5.0;
/// So much for a garment that would start inside one.
const SWALLOWING: f32 = 12.0;
/// The same for its length, so that it ends where its skin does.
const LENGTH: f32 = 0.03;
/// Two capsules stand for one joint, as for a chest, if they leave this share of the cost of one.
const TWO: f32 = 0.7;
/// A search takes so many rounds, with steps that shrink by this factor.
const ROUNDS: (usize, f32) = (12, 0.75);

/// Each end's centre and radius.
type Capsule = [Vec4; 2];

/// What a garment asks of the capsules.
#[derive(Clone, Copy, Default)]
pub(super) struct Clearance<'a> {
    /// How far they should stand off the skin.
    pub(super) margin: f32,
    /// Points that should stay outside, and the area that each stands for.
    pub(super) points: &'a [Vec3],
    pub(super) area: f32,
}

pub(super) fn fit(body: &Body, clearance: Clearance) -> Vec<BoneCapsule> {
    let weight = SWALLOWING * clearance.area * body.samples.len() as f32 / body.area;
    let of_joint = |(joint, skin): (u32, Vec<Vec3>)| {
        let bounds = Aabb::around(&skin);
        let bounds = bounds.grown(clearance.margin + 0.15 * bounds.size().max_element());
        let is_near = |it: &Vec3| it.clamp(bounds.min, bounds.max) == *it;
        let garment = clearance.points.iter().copied().filter(is_near).collect();
        let capsules = Limb { skin, garment, margin: clearance.margin, weight }.fit();
        capsules.into_iter().map(move |ends| BoneCapsule {
            joint,
            ends: ends.map(Vec4::truncate),
            radii: ends.map(|end| end.w),
        })
    };
    skin_by_joint(body).into_iter().flat_map(of_joint).collect()
}

fn mean(points: &[Vec3]) -> Vec3 {
    points[0] + points.iter().map(|&it| it - points[0]).sum::<Vec3>() / points.len() as f32
}

fn skin_by_joint(body: &Body) -> BTreeMap<u32, Vec<Vec3>> {
    let mut skins = BTreeMap::<u32, Vec<Vec3>>::new();
    body.samples
        .iter()
        .for_each(|it| skins.entry(it.influences.0[0].0).or_default().push(it.point));
    let least = (SMALLEST * body.samples.len() as f32) as usize;
    while let Some((&joint, skin)) =
        skins.iter().min_by_key(|it| it.1.len()).filter(|it| it.1.len() < least)
    {
        let middle = mean(skin);
        let gap = |skin: &[Vec3]| skin.iter().map(|it| it.distance_squared(middle).to_bits()).min();
        let others = skins.iter().filter(|it| *it.0 != joint);
        let Some((&nearest, _)) = others.min_by_key(|it| gap(it.1)) else { break };
        let skin = skins.remove(&joint).unwrap_or_default();
        skins.entry(nearest).or_default().extend(skin);
    }
    skins
}

struct Limb {
    skin: Vec<Vec3>,
    garment: Vec<Vec3>,
    margin: f32,
    /// Of a point of the garment.
    weight: f32,
}

/// Near enough for a capsule that tapers gently.
fn distance([from, to]: &Capsule, point: Vec3) -> f32 {
    let (way, offset) = ((*to - *from).truncate(), point - from.truncate());
    let share = (offset.dot(way) / (way.length_squared() + 1e-30)).clamp(0.0, 1.0);
    (offset - way * share).length() - (from.w + (to.w - from.w) * share)
}

impl Limb {
    fn fit(&self) -> Vec<Capsule> {
        let middle = mean(&self.skin);
        let [long, wide] = self.axes(middle);
        let spread = |axis: Vec3| {
            let squares: f32 =
                self.skin.iter().map(|&it| (it - middle).dot(axis)).map(|it| it * it).sum();
            (squares / self.skin.len() as f32).sqrt()
        };
        let radius = 1.4 * spread(long.cross(wide)) + self.margin + 1e-6 * spread(long);
        let along = |axis: Vec3, shift: Vec3| {
            let half = axis * (1.7 * spread(axis) - 0.5 * radius).max(0.1 * radius);
            [middle + shift - half, middle + shift + half].map(|end| end.extend(radius))
        };
        let two = |axis, across: Vec3| {
            [-0.8, 0.8].map(|side| along(axis, across * side * spread(across))).to_vec()
        };
        let starts = [vec![along(long, Vec3::ZERO)], two(long, wide), two(wide, long)];
        let found = starts.into_iter().map(|mut capsules| {
            let cost = self.improve(&mut capsules, 0.3 * radius.max(0.3 * spread(wide)));
            (if capsules.len() == 1 { TWO * cost } else { cost }, capsules)
        });
        found.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1).unwrap_or_default()
    }

    /// The two directions in which the skin spreads most, by power iteration.
    fn axes(&self, middle: Vec3) -> [Vec3; 2] {
        let size = Aabb::around(&self.skin).diagonal().max(1e-20);
        let outer = |way: Vec3| Mat3::from_cols(way * way.x, way * way.y, way * way.z);
        let covariance: Mat3 = self.skin.iter().map(|&it| outer((it - middle) / size)).sum();
        let strongest = |start: Vec3, not: Vec3| {
            (0..32).fold(start, |axis, _| {
                let next = covariance * axis;
                (next - not * not.dot(next)).normalize_or(axis)
            })
        };
        let long = strongest(Vec3::new(0.48, 0.64, 0.6), Vec3::ZERO);
        let (first, second) = long.any_orthonormal_pair();
        [long, strongest(0.6 * first + 0.8 * second, long)]
    }

    fn cost(&self, capsules: &[Capsule]) -> f32 {
        let gap =
            |point: &Vec3| capsules.iter().map(|it| distance(it, *point)).fold(f32::MAX, f32::min);
        let skin =
            self.skin.iter().map(|it| gap(it) + self.margin).map(|gap| (POKING * gap).max(-gap));
        let swallowed: f32 = self.garment.iter().map(|it| (-gap(it)).max(0.0)).sum();
        let length: f32 = capsules.iter().map(|[from, to]| (*to - *from).truncate().length()).sum();
        skin.sum::<f32>() + self.weight * swallowed + LENGTH * length * self.skin.len() as f32
    }

    /// Moves one number at a time while that helps, and gives the cost that is left.
    fn improve(&self, capsules: &mut [Capsule], mut step: f32) -> f32 {
        let mut least = self.cost(capsules);
        for _ in 0..ROUNDS.0 {
            for (end, part) in
                (0..2 * capsules.len()).flat_map(|end| (0..4).map(move |part| (end, part)))
            {
                for way in [step, -step] {
                    let before = capsules[end / 2][end % 2];
                    capsules[end / 2][end % 2][part] += way;
                    let cost = self.cost(capsules);
                    if cost < least && capsules[end / 2][end % 2].w > 0.0 {
                        least = cost;
                        break;
                    }
                    capsules[end / 2][end % 2] = before;
                }
            }
            step *= ROUNDS.1;
        }
        least
    }
}
