//! Builds a mesh from what a cut left whole and what it made.
//!
//! The vertices are the old ones in their old order, then for each side the rim's and the cap's.
//! Each group holds the untouched triangles, then for each side the split ones and any cap.

use super::classify::NUMBER_MASK;
use super::deal::copy_members;
use super::incision::Incision;
use super::options::Islands;
use crate::geometry::{Aabb, Side};
use crate::limits::check_limit;
use crate::memory::{try_filled, try_with_capacity};
use crate::mesh::groups::Grouped;
use crate::mesh::{Inheritance, Mesh};
use crate::{Limits, Result};
use glam::Vec3;
use std::ops::Range;

/// What goes into a mesh unchanged.
pub(super) struct Untouched<'a> {
    /// A bit for each old vertex that it keeps.
    pub(super) members: &'a [u64],
    pub(super) count: usize,
    /// Each old vertex's new number, under [`NUMBER_MASK`].
    pub(super) codes: &'a [u32],
    pub(super) triangles: Grouped,
}

/// The positions and the rows of the vertices that a cut adds.
pub(super) type NewVertices = (Vec<Vec3>, Vec<f32>);

/// All that goes into a mesh, before any vertex is copied.
pub(super) struct Assembly<'a> {
    incision: &'a Incision<'a>,
    sides: &'a [Side],
    kerf: f64,
    pub(super) untouched: Untouched<'a>,
    /// The split triangles and the caps.
    pub(super) additions: Vec<Grouped>,
    pub(super) vertex_count: usize,
    /// If the source's weld is there and sound: its ids, and those of the new vertices.
    pub(super) weld: Option<(&'a [u32], Vec<u32>)>,
}

impl<'a> Assembly<'a> {
    /// `parts` are the split triangles of the `sides` that the mesh takes. Each side's new vertices
    /// stand `kerf` off the plane, which keeps two sides in one mesh from welding shut.
    pub(super) fn new<const N: usize>(
        incision: &'a Incision<'a>,
        untouched: Untouched<'a>,
        (sides, parts): (&'a [Side; N], [Grouped; N]),
        kerf: f64,
    ) -> Result<Self> {
        let (mesh, options) = (incision.task.subject.mesh, incision.task.options);
        let (mut additions, mut vertex_count) = (Vec::with_capacity(2 * N), untouched.count);
        for (&side, mut split) in sides.iter().zip(parts) {
            let (old, shift) = (untouched.count as u32, (vertex_count - untouched.count) as u32);
            if shift > 0 {
                let corners = split.triangles.as_flattened_mut().iter_mut();
                corners.filter(|vertex| **vertex >= old).for_each(|vertex| *vertex += shift);
            }
            let first_of_cap = (vertex_count + incision.rim.used[side as usize].len()) as u32;
            vertex_count += incision.added_vertices(side);
            additions.push(split);
            additions.push(facing(side, &incision.cap.drawn, |corner| corner + first_of_cap));
            if !incision.cap.lids.triangles.is_empty() {
                let numbers = incision.rim.numbers_at_points(side);
                additions.push(facing(side, &incision.cap.lids, |at| numbers[at as usize] + shift));
            }
        }
        let lists = additions.iter().chain([&untouched.triangles]);
        check_piece(vertex_count, lists.map(|list| list.triangles.len()).sum(), &options.limits)?;
        // Only islands need the weld, and a cut that keeps both sides in one mesh always has them.
        let has_islands = N > 1 || options.islands != Islands::None;
        let is_wanted = has_islands && incision.task.subject.is_weld_sound();
        let weld = match mesh.cache.weld.get().filter(|_| is_wanted) {
            Some(ids) => {
                Some((&ids[..], incision.new_weld_ids(sides, untouched.count..vertex_count)?))
            }
            None => None,
        };
        Ok(Self { incision, sides, kerf, untouched, additions, vertex_count, weld })
    }

    pub(super) fn pieces(&self) -> &'a Inheritance<'a> {
        &self.incision.pieces
    }

    pub(super) fn source(&self) -> &'a Mesh {
        self.incision.task.subject.mesh
    }

    pub(super) fn new_vertices(&self) -> Result<NewVertices> {
        let count = self.vertex_count - self.untouched.count;
        let mut positions = try_with_capacity(count)?;
        let mut rows = try_with_capacity(count * self.source().layout.width())?;
        self.add_vertices(&mut positions, &mut rows);
        Ok((positions, rows))
    }

    pub(super) fn into_mesh(self) -> Result<Mesh> {
        self.into_mesh_with(None)
    }

    /// `made` spares making the new vertices again.
    pub(super) fn into_mesh_with(self, made: Option<NewVertices>) -> Result<Mesh> {
        let (mesh, members, count) = (self.source(), self.untouched.members, self.vertex_count);
        let mut positions = try_with_capacity(count)?;
        copy_members(&mesh.positions, 1, members, &mut positions);
        let mut rows = try_with_capacity(count * mesh.layout.width())?;
        copy_members(&mesh.rows, mesh.layout.width(), members, &mut rows);
        match made {
            Some((mut new_positions, mut new_rows)) => {
                positions.append(&mut new_positions);
                rows.append(&mut new_rows);
            }
            None => self.add_vertices(&mut positions, &mut rows),
        }
        let mut ids = Vec::new();
        if let Some((weld, added)) = &self.weld {
            ids = try_with_capacity(count)?;
            copy_members(weld, 1, members, &mut ids);
            ids.iter_mut().for_each(|id| *id = self.untouched.codes[*id as usize] & NUMBER_MASK);
            ids.extend_from_slice(added);
        }
        let bounds = Aabb::around(&positions);
        let mut section_bounds = self.section_bounds(&positions[self.untouched.count..]);
        section_bounds.iter_mut().for_each(|own| *own = own.intersection(bounds));
        let (pieces, mut triangles) = (self.pieces(), self.untouched.triangles);
        triangles.merge(&self.additions)?;
        let mut piece = pieces.piece(positions, rows, triangles, bounds)?;
        piece.section_bounds = section_bounds;
        if self.weld.is_some() {
            piece.cache.weld = ids.into();
        }
        Ok(piece)
    }

    /// A box around each section, given the positions of the new vertices.
    pub(super) fn section_bounds(&self, added: &[Vec3]) -> Vec<Aabb> {
        let (mesh, added) = (self.source(), Aabb::around(added));
        // Only in a rigid cut without a kerf do a section's new vertices stay in its box.
        let may_stray = self.kerf > 0.0 || self.incision.task.subject.skinner.is_some();
        let cap_section =
            self.incision.cap.drawn.runs.first().map(|run| run.group.section as usize);
        let around = |section: usize| {
            let is_old = section < mesh.sections.len();
            let own = if is_old { mesh.bounds_of_section(section) } else { Aabb::EMPTY };
            if may_stray || cap_section == Some(section) { own.union(added) } else { own }
        };
        (0..self.pieces().sections.len()).map(around).collect()
    }

    /// Appends the new vertices. Both lists have the room.
    fn add_vertices(&self, positions: &mut Vec<Vec3>, rows: &mut Vec<f32>) {
        for &side in self.sides {
            self.incision.add_vertices(side, self.kerf, positions, rows);
        }
    }
}

/// Some of a cap's triangles as one side has them, with their corners renumbered.
fn facing(side: Side, cap: &Grouped, number: impl Fn(u32) -> u32) -> Grouped {
    let corners = cap.triangles.iter();
    let triangles = match side {
        Side::Back => corners.map(|&[a, b, c]| [number(a), number(b), number(c)]).collect(),
        Side::Front => corners.map(|&[a, b, c]| [number(a), number(c), number(b)]).collect(),
    };
    Grouped { triangles, runs: cap.runs.clone() }
}

pub(super) fn check_piece(vertices: usize, triangles: usize, limits: &Limits) -> Result<()> {
    check_limit(vertices as u64, "vertices in a piece", limits.max_vertices, "max_vertices")?;
    check_limit(triangles as u64, "triangles in a piece", limits.max_triangles, "max_triangles")
}

impl Incision<'_> {
    /// How many vertices the cut adds on one side.
    pub(super) fn added_vertices(&self, side: Side) -> usize {
        self.rim.used[side as usize].len() + self.cap.points.len()
    }

    /// The rim's vertex for each one that the cut adds on a side.
    fn new_vertices(&self, side: Side) -> impl Iterator<Item = u32> {
        let on_cap = self.cap.points.iter().map(|&point| self.rim.points[point as usize].vertex);
        self.rim.used[side as usize].iter().copied().chain(on_cap)
    }

    /// For the new vertices, which get these numbers.
    fn new_weld_ids(&self, sides: &[Side], numbers: Range<usize>) -> Result<Vec<u32>> {
        let (rim, mut ids) = (&self.rim, try_with_capacity(numbers.len())?);
        for &side in sides {
            let mut first_at_place = try_filled(u32::MAX, rim.points.len())?;
            let mut next = (numbers.start + ids.len()) as u32;
            let mut id_at = |point: u32| {
                let first = &mut first_at_place[rim.points[point as usize].place as usize];
                (*first, next) = ((*first).min(next), next + 1);
                *first
            };
            let on_rim = rim.used[side as usize].iter();
            ids.extend(on_rim.map(|&vertex| id_at(rim.vertices[vertex as usize].point)));
            ids.extend(self.cap.points.iter().map(|&point| id_at(point)));
        }
        Ok(ids)
    }

    fn add_vertices(&self, side: Side, kerf: f64, positions: &mut Vec<Vec3>, rows: &mut Vec<f32>) {
        let (subject, first) = (self.task.subject, positions.len());
        let (layout, width) = (&subject.mesh.layout, subject.mesh.layout.width());
        let first_of_cap = first + self.rim.used[side as usize].len();
        let on_rim = self.rim.used[side as usize].iter().copied();
        let on_cap = self.cap.points.iter().map(|&point| &self.rim.points[point as usize]);
        positions.extend(on_rim.clone().map(|vertex| self.rim.position(vertex)));
        positions.extend(on_cap.clone().map(|point| point.position));
        self.rim.append_rows(on_rim, rows);
        self.rim.append_rows(on_cap.map(|point| point.vertex), rows);
        self.painter.paint(
            side,
            layout,
            &positions[first_of_cap..],
            &mut rows[first_of_cap * width..],
        );
        let away = -self.task.plane.facing_out_of(side).normal();
        let Some(skinner) = &subject.skinner else {
            for position in positions[first..].iter_mut().filter(|_| kerf > 0.0) {
                *position = (position.as_dvec3() + away * kerf).as_vec3();
            }
            return;
        };
        for (vertex, index) in self.new_vertices(side).zip(first..) {
            let position = &mut positions[index];
            *position = self.rim.bind_positions[self.rim.point_of(vertex).place as usize];
            if kerf > 0.0 {
                let away = skinner.motion(&rows[index * width..][..width]).normal_before(away);
                *position = (position.as_dvec3() + away * kerf).as_vec3();
            }
        }
    }
}
