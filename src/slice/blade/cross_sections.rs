//! The outlines in which a plane meets a mesh, without splitting any triangle.

use super::sweep::{Extent, Frame};
use crate::Result;
use crate::geometry::Side;
use crate::memory::{try_collect, try_filled, try_with_capacity};
use crate::mesh::Role;
use crate::slice::classify::{SIDE_BITS, Sides, crossing, side_of_flat};
use crate::slice::deal::list_touching;
use crate::slice::task::Task;
use crate::spatial::{DisjointSets, KeyTable, position_key};
use glam::{DVec2, Vec3};

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) position: Vec3,
    pub(super) place: DVec2,
    pub(super) section: u32,
}

/// A triangle that meets the plane.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub(super) triangle: u32,
    /// The points between which it crosses. They are equal if it does not.
    pub(super) ends: [u32; 2],
    pub(super) is_drawn: bool,
}

/// Triangles that meet in the plane. They are split all together or not at all, so no hole opens.
#[derive(Clone, Copy)]
pub(super) struct CrossSection {
    /// False where the plane only touches the surface.
    pub(super) is_through: bool,
    pub(super) extent: Extent,
    pub(super) first_point: u32,
    /// Where its part of [`CrossSections::edges`] ends.
    end: u32,
}

pub(super) struct CrossSections {
    pub(super) all: Vec<CrossSection>,
    pub(super) points: Vec<Point>,
    /// In the order of their triangles.
    pub(super) meetings: Vec<Meeting>,
    /// The meetings' ends, section after section.
    edges: Vec<[u32; 2]>,
}

impl CrossSections {
    pub(super) fn new(task: Task<'_>, sides: &Sides, frame: &Frame) -> Result<Self> {
        let Task { subject, surface, plane, .. } = task;
        assert!(sides.codes.len() >= subject.positions.len());
        // SAFETY: a mesh's indices are in range, and each vertex has a code.
        let touching = unsafe { list_touching(surface.triangles, &sides.codes)? };
        let (count, room) = (touching.len(), 3 * touching.len());
        let (mut table, mut sets) = (KeyTable::try_new(room)?, DisjointSets::new(room));
        let (mut points, mut reaches) = (try_with_capacity(room)?, try_with_capacity(room)?);
        let (mut meetings, mut runs) = (try_with_capacity(count)?, &surface.runs[..]);
        for number in touching {
            let triangle = surface.triangles[number as usize];
            let (corners, codes) =
                (subject.corners(triangle), triangle.map(|at| sides.codes[at as usize]));
            let mut point_at = |position: Vec3| {
                let (point, is_new) = table.insert(position_key(position));
                if is_new {
                    points.push(Point {
                        position,
                        place: frame.flatten(position.as_dvec3()),
                        section: 0,
                    });
                    reaches.push(0);
                }
                point
            };
            let (mut ends, mut first) = ([0; 2], None);
            for (from, to) in [(0, 1), (1, 2), (2, 0)] {
                let is_front = [from, to].map(|corner| codes[corner] & SIDE_BITS[0] != 0);
                let [back, front] = if is_front[0] { [to, from] } else { [from, to] };
                let point = match codes[back] {
                    _ if is_front[0] && is_front[1] => continue,
                    0 => point_at(corners[back]),
                    _ if is_front[0] != is_front[1] => {
                        point_at(crossing(plane, corners[back], corners[front]).0)
                    }
                    _ => continue,
                };
                sets.join(point, *first.get_or_insert(point));
                if is_front[0] != is_front[1] {
                    ends[usize::from(is_front[1])] = point;
                }
            }
            let (first, all) = (first.unwrap_or(0), codes[0] | codes[1] | codes[2]);
            reaches[first as usize] |= match all {
                0 => SIDE_BITS[side_of_flat(plane, corners) as usize],
                _ => all,
            };
            runs = &runs[runs.iter().take_while(|run| run.end <= number).count()..];
            meetings.push(Meeting {
                triangle: number,
                ends: if all & SIDE_BITS[Side::Front as usize] == 0 { [first; 2] } else { ends },
                is_drawn: !matches!(runs[0].group.role, Role::Lid | Role::Doubled),
            });
        }
        Self::gather(points, meetings, &reaches, &sets.into_labels().0)
    }

    fn gather(
        mut points: Vec<Point>,
        meetings: Vec<Meeting>,
        reaches: &[u32],
        labels: &[u32],
    ) -> Result<Self> {
        // Labels ascend with their first points.
        let count = labels[..points.len()].iter().max().map_or(0, |&last| last as usize + 1);
        let empty =
            CrossSection { is_through: false, extent: Extent::EMPTY, first_point: 0, end: 0 };
        let (mut all, mut reached) = (try_filled(empty, count)?, try_filled(0, count)?);
        for (number, point) in points.iter_mut().enumerate().rev() {
            point.section = labels[number];
            let (section, reached) =
                (&mut all[point.section as usize], &mut reached[point.section as usize]);
            *reached |= reaches[number];
            section.is_through = SIDE_BITS.iter().all(|bit| *reached & bit != 0);
            (section.extent, section.first_point) =
                (section.extent.including(point.place), number as u32);
        }
        let mut edges = try_collect(meetings.len(), meetings.iter().map(|it| it.ends))?;
        edges.sort_by_cached_key(|ends| labels[ends[0] as usize]);
        edges
            .iter()
            .zip(1..)
            .for_each(|(ends, end)| all[labels[ends[0] as usize] as usize].end = end);
        Ok(Self { all, points, meetings, edges })
    }

    pub(super) fn section_of(&self, meeting: &Meeting) -> usize {
        self.points[meeting.ends[0] as usize].section as usize
    }

    pub(super) fn places(&self, ends: [u32; 2]) -> [DVec2; 2] {
        ends.map(|point| self.points[point as usize].place)
    }

    fn outline(&self, section: usize) -> impl Iterator<Item = [DVec2; 2]> {
        let start = section.checked_sub(1).map_or(0, |before| self.all[before].end);
        self.edges[start as usize..self.all[section].end as usize].iter().map(|&it| self.places(it))
    }

    /// Whether a section's outline winds around a point.
    pub(super) fn holds(&self, section: usize, point: DVec2) -> bool {
        let crossing = |edge: [DVec2; 2]| {
            let [from, to] = edge.map(|end| end - point);
            let rises = i32::from(to.y > 0.0) - i32::from(from.y > 0.0);
            if from.perp_dot(to) * f64::from(rises) > 0.0 { rises } else { 0 }
        };
        self.outline(section).map(crossing).sum::<i32>() != 0
    }

    /// Whether a segment crosses a section's outline, or lies within it.
    pub(super) fn meets(&self, section: usize, segment: [DVec2; 2]) -> bool {
        let parts = |[a, b]: [DVec2; 2], ends: [DVec2; 2]| {
            let [from, to] = ends.map(|end| (b - a).perp_dot(end - a) > 0.0);
            from != to
        };
        self.all[section].extent.overlaps(&Extent::around(segment))
            && (self.outline(section).any(|edge| parts(edge, segment) && parts(segment, edge))
                || self.holds(section, segment[0]))
    }
}
