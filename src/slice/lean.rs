//! Removes the cut points that add nothing to the shape or its attributes.
//!
//! A plane crosses most of a flat face's long triangles, and each crossing would put a point on
//! the next cap, so the triangles would double with every few cuts. Here such a point slides
//! along the rim onto its neighbour, in both halves alike, unless that would fold a triangle.

use super::rim::{Rim, Span};
use super::subject::Subject;
use crate::geometry::tolerance;
use glam::{DVec3, Vec3};

const NONE: u32 = u32::MAX;
/// How far an attribute may stray from a straight blend, relative to its size.
const ATTRIBUTE_TOLERANCE: f64 = 2e-5;

/// A position with its attributes.
type Sample<'a> = (DVec3, &'a [f32]);

struct Thinner<'a> {
    subject: &'a Subject<'a>,
    rim: &'a Rim<'a>,
    /// How far rounding may have moved a position.
    noise: f64,
}

/// For each of the rim's vertices, the one that takes its place: itself, if it stays.
pub(super) fn replacements(subject: &Subject<'_>, rim: &Rim<'_>) -> Vec<u32> {
    let thinner = Thinner { subject, rim, noise: tolerance::rim_noise(&subject.bounds) };
    let spans = &rim.spans;
    let point_of = |vertex: u32| rim.vertices[vertex as usize].point as usize;
    let (mut uses, mut leaving) = (vec![0; rim.points.len()], vec![NONE; rim.points.len()]);
    // A point stays if another layer has one there, whose triangles may share its edge.
    let place_of = |point: usize| rim.points[point].place as usize;
    rim.vertices.iter().for_each(|it| uses[place_of(it.point as usize)] += it.uses);
    spans.iter().zip(0..).for_each(|(span, number)| leaving[point_of(span.ends[0])] = number);

    let (mut next, mut is_first) = (vec![NONE; spans.len()], vec![true; spans.len()]);
    for (span, next) in spans.iter().zip(&mut next) {
        let point = point_of(span.ends[1]);
        let after = spans.get(leaving[point] as usize).filter(|_| uses[place_of(point)] == 2);
        if after.is_some_and(|after| thinner.continues(span, after)) {
            *next = leaving[point];
            is_first[*next as usize] = false;
        }
    }

    let mut replacements: Vec<u32> = (0..rim.vertices.len() as u32).collect();
    let (mut run, mut pending) = (Vec::new(), Vec::new());
    for first in (0..spans.len()).filter(|&span| is_first[span] && next[span] != NONE) {
        let onward = |&span: &usize| Some(next[span] as usize).filter(|_| next[span] != NONE);
        run.clear();
        run.extend(std::iter::successors(Some(first), onward).map(|span| spans[span]));
        pending.push(0..run.len());
        while let Some(range) = pending.pop() {
            match thinner.bend_in(&run[range.clone()]).map(|bend| range.start + bend) {
                Some(bend) => pending.extend([range.start..bend, bend..range.end]),
                None => thinner.slide(&run[range], &mut replacements),
            }
        }
    }
    replacements
}

impl Thinner<'_> {
    /// A cap's attributes are flat, or borrowed from its rim, so only its shape counts.
    fn weigh<'r>(&self, span: &Span, position: Vec3, row: &'r [f32]) -> Sample<'r> {
        let section = self.subject.mesh.sections.get(span.group.section as usize);
        let is_cap = section.is_none_or(|section| section.is_cap);
        (position.as_dvec3(), if is_cap { &[] } else { row })
    }

    fn end(&self, span: &Span, end: usize) -> Sample<'_> {
        self.weigh(span, self.rim.position(span.ends[end]), self.rim.row(span.ends[end]))
    }

    fn continues(&self, span: &Span, after: &Span) -> bool {
        span.group == after.group
            && self.stray(self.end(span, 1), [self.end(span, 0), self.end(after, 1)]) <= 1.0
            && self.rim.row(span.ends[1]) == self.rim.row(after.ends[0])
    }

    /// The span before which a run strays farthest from a straight line, if it does. Points that
    /// each lie between their neighbours can still make a curve.
    fn bend_in(&self, run: &[Span]) -> Option<usize> {
        let chord = [self.end(&run[0], 0), self.end(&run[run.len() - 1], 1)];
        let strays = (1..run.len()).map(|span| (self.stray(self.end(&run[span], 0), chord), span));
        let (_, worst) = strays.filter(|stray| stray.0 > 1.0).max_by(|a, b| a.0.total_cmp(&b.0))?;
        // Never near an end of a long run, so that the work stays within n log n.
        Some(worst.clamp(run.len() / 16, run.len() - run.len() / 16))
    }

    /// Slides the points of a straight run back to its start, or to the last that had to stay.
    fn slide(&self, run: &[Span], replacements: &mut [u32]) {
        let normal_of = |span: &Span| {
            let [a, b, c] = self.subject.corners(span.triangle).map(Vec3::as_dvec3);
            (b - a).cross(c - a)
        };
        let normal = run.iter().map(normal_of).sum::<DVec3>().normalize_or_zero();
        let mut anchor = &run[0];
        for pair in run.windows(2) {
            let stays_sound = |end: usize| {
                let span = &pair[1 - end];
                let [_, b, c] = span.triangle.map(|vertex| {
                    self.weigh(
                        span,
                        self.subject.positions[vertex as usize],
                        self.subject.mesh.row(vertex),
                    )
                });
                let (from, to) = (self.end(span, end), self.end(anchor, 0));
                span.over_base != span.ends[end]
                    || ((b.0 - to.0).cross(c.0 - to.0).dot(normal) > self.noise * b.0.distance(c.0)
                        && self.are_flat([from, to, b, c]))
            };
            if stays_sound(0) && stays_sound(1) {
                replacements[pair[0].ends[1] as usize] = anchor.ends[0];
                replacements[pair[1].ends[0] as usize] = anchor.ends[0];
            } else {
                anchor = &pair[1];
            }
        }
    }

    /// How many tolerances a sample lies from the segment between two others.
    fn stray(&self, sample: Sample<'_>, [from, to]: [Sample<'_>; 2]) -> f64 {
        let along = to.0 - from.0;
        let t = (sample.0 - from.0).dot(along) / along.length_squared().max(f64::MIN_POSITIVE);
        let t = t.clamp(0.0, 1.0);
        self.error(sample, [(from, 1.0 - t), (to, t)])
    }

    /// Whether the largest triangle among four samples predicts the fourth. Slivers would not.
    fn are_flat(&self, samples: [Sample<'_>; 4]) -> bool {
        let without = |left_out: usize| [1, 2, 3].map(|step| samples[(left_out + step) % 4]);
        let normal_of = |[a, b, c]: [Sample<'_>; 3]| (b.0 - a.0).cross(c.0 - a.0);
        let sizes = [0, 1, 2, 3].map(|left_out| normal_of(without(left_out)).length_squared());
        let left_out = (0..4).max_by(|&a, &b| sizes[a].total_cmp(&sizes[b])).unwrap_or(0);
        let (sample, [a, b, c]) = (samples[left_out], without(left_out));
        let normal = normal_of([a, b, c]) / sizes[left_out];
        let share = |p, q| normal_of([sample, p, q]).dot(normal);
        self.error(sample, [(a, share(b, c)), (b, share(c, a)), (c, share(a, b))]) <= 1.0
    }

    /// How many tolerances a sample lies from a weighted sum of others.
    fn error<const N: usize>(&self, sample: Sample<'_>, blend: [(Sample<'_>, f64); N]) -> f64 {
        let offset: DVec3 = blend.iter().map(|(other, share)| (other.0 - sample.0) * *share).sum();
        let mut worst = offset.length() / self.noise;
        if worst <= 1.0 {
            for (index, &value) in sample.1.iter().enumerate() {
                let part =
                    |(other, share): &(Sample<'_>, f64)| f64::from(other.1[index] - value) * share;
                let allowed = ATTRIBUTE_TOLERANCE * f64::from(value.abs().max(1.0));
                worst = worst.max(blend.iter().map(part).sum::<f64>().abs() / allowed);
            }
        }
        worst
    }
}
