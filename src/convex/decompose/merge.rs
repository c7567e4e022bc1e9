//! Merges hulls, the pair that adds the least air first. Deep air counts for more.

use super::DecomposeOptions;
use super::part::{LazyHull, Splitter, Volumes};
use super::proxy::UnitFrame;
use super::support::MAX_POINTS;
use crate::Result;
use crate::error::error;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Candidates count volume in these parts of the whole.
const PARTS: f64 = 1e9;
/// What adds no more than this many parts is merged whatever the error is.
const NOTHING: f64 = 1e3;

/// Two hulls that might become one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    added: i64,
    pair: [usize; 2],
    stage: Stage,
}

/// How well a candidate's cost is known. Each stage takes longer, and the one before errs low.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    WithDepth,
    RoughHull,
    Estimate,
}

/// Merges until the count is allowed, and on for as long as the error and the depth are. Gives
/// finished hulls.
pub(super) fn merge(
    splitter: &Splitter<'_>,
    wraps: Vec<LazyHull>,
    filled: f64,
    options: &DecomposeOptions,
    report: &mut dyn FnMut(f32) -> Result<()>,
) -> Result<Vec<LazyHull>> {
    let (first_count, mut count) = (wraps.len(), wraps.len());
    let scale = PARTS / wraps.iter().map(|wrap| wrap.volume).sum::<f64>().max(1e-200);
    let corners: Vec<_> = wraps.iter().flat_map(|wrap| &wrap.corners).copied().collect();
    let fit = UnitFrame::around(&corners, splitter.sheet);
    let mut merging =
        Merging { splitter, fit, scale, hulls: Vec::new(), candidates: BinaryHeap::new() };
    for wrap in wraps {
        report(0.0)?;
        merging.add(wrap)?;
    }
    let mut refusals = 0;
    loop {
        let (done, is_free) =
            (1.0 - count as f32 / first_count as f32, count <= options.max_hulls as usize);
        let mut volume = 0.0;
        for (wrap, _) in merging.hulls.iter_mut().flatten().filter(|_| is_free) {
            if wrap.hull.is_none() {
                report(done)?;
                splitter.finish(wrap)?;
            }
            volume += wrap.volume;
        }
        let is_allowed = |added: f64| {
            let volumes = Volumes { hulls: volume + added, filled };
            !is_free || volumes.error() <= options.max_error || added * scale <= NOTHING
        };
        report(done)?;
        let Some((pair, mut joint, apart)) = merging.cheapest(&is_allowed)? else { break };
        if is_free {
            splitter.finish(&mut joint)?;
        }
        let added = joint.volume - apart;
        let is_shallow = joint.concavity.is_none() || (added * scale).abs() <= NOTHING;
        if is_allowed(added) && (is_shallow || !is_free) {
            pair.iter().for_each(|&at| merging.hulls[at] = None);
            merging.add(joint)?;
            count -= 1;
        } else if refusals < count {
            refusals += 1;
        } else {
            break;
        }
    }
    Ok(merging.hulls.into_iter().flatten().map(|(wrap, _)| wrap).collect())
}

struct Merging<'a, 'b> {
    splitter: &'a Splitter<'b>,
    fit: UnitFrame,
    scale: f64,
    /// Each with its extreme corners in the cube, until it is merged.
    hulls: Vec<Option<(LazyHull, Vec<Vec3>)>>,
    candidates: BinaryHeap<Reverse<Candidate>>,
}

impl Merging<'_, '_> {
    /// The pair that adds the least, with its joint hull and the sum of its own volumes.
    fn cheapest(
        &mut self,
        is_allowed: &dyn Fn(f64) -> bool,
    ) -> Result<Option<([usize; 2], LazyHull, f64)>> {
        while let Some(Reverse(Candidate { added, pair, stage })) = self.candidates.pop() {
            let [Some((one, _)), Some((other, _))] = pair.map(|at| &self.hulls[at]) else {
                continue;
            };
            if !is_allowed(added as f64 / self.scale) {
                break;
            }
            let (splitter, mut joint) = (self.splitter, self.splitter.join(one, other)?);
            let is_overtaken = |cost| self.candidates.peek().is_some_and(|it| it.0.added < cost);
            let added =
                ((joint.volume - one.rough_volume - other.rough_volume) * self.scale) as i64;
            if stage == Stage::Estimate && is_overtaken(added) {
                self.candidates.push(Reverse(Candidate { added, pair, stage: Stage::RoughHull }));
                continue;
            }
            splitter.measure(&mut joint)?;
            let [both, first, second] = [&joint, one, other].map(|it| splitter.depth_penalty(it));
            let added =
                added.saturating_add(((both - first - second).max(0.0) * self.scale) as i64);
            if stage == Stage::WithDepth || !is_overtaken(added) {
                return Ok(Some((pair, joint, one.volume + other.volume)));
            }
            self.candidates.push(Reverse(Candidate { added, pair, stage: Stage::WithDepth }));
        }
        Ok(None)
    }

    fn add(&mut self, wrap: LazyHull) -> Result<()> {
        let room = self.candidates.try_reserve(self.hulls.len());
        room.map_err(|_| error!(OutOfMemory, "the allocator refused room for pairs of hulls"))?;
        let corners = wrap.corners.iter().step_by(wrap.corners.len().div_ceil(MAX_POINTS));
        let corners: Vec<_> = corners.map(|corner| self.fit.apply(corner.as_dvec3())).collect();
        let mut extremes = self.splitter.estimator.extremes(&corners).to_vec();
        extremes.sort_unstable_by_key(|point| point.to_array().map(f32::to_bits));
        extremes.dedup();
        for (at, hull) in self.hulls.iter().enumerate() {
            let Some((other, others)) = hull else { continue };
            let joint = self.splitter.estimator.volume(&[&extremes[..], others].concat(), 0.0);
            let added = f64::from(joint) * self.fit.unit - wrap.rough_volume - other.rough_volume;
            let pair = [at, self.hulls.len()];
            self.candidates.push(Reverse(Candidate {
                added: (added * self.scale) as i64,
                pair,
                stage: Stage::Estimate,
            }));
        }
        self.hulls.push(Some((wrap, extremes)));
        Ok(())
    }
}
