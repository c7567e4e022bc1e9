//! Builds a mesh from what a cut left whole and what it made.
//!
//! The vertices are the old ones in their old order, then for each side the rim's and the cap's.
//! Each section holds the untouched triangles, then for each side the split ones and any cap.

use super::classify::NUMBER_MASK;
use super::deal::copy_members;
use super::incision::Incision;
use super::sectioned::Sectioned;
use crate::Result;
use crate::geometry::{Aabb, Side};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::mesh::Mesh;
use glam::Vec3;

/// What goes into a mesh unchanged.
pub(super) struct Untouched<'a> {
    /// A bit for each old vertex that it keeps.
    pub(super) members: &'a [u64],
    pub(super) count: usize,
    /// Each old vertex's new number, under [`NUMBER_MASK`].
    pub(super) codes: &'a [u32],
    pub(super) triangles: Sectioned,
}

impl Incision<'_> {
    /// How many vertices the cut adds on one side.
    pub(super) fn added_vertices(&self, side: Side) -> usize {
        self.rim.used[side as usize].len() + self.cap.points.len()
    }

    /// `parts` are the split triangles of the sides that the mesh takes. Each side's new vertices
    /// stand `kerf` off the plane, which keeps two sides in one mesh from welding shut.
    pub(super) fn assemble<const N: usize>(
        &self,
        untouched: Untouched<'_>,
        parts: [(Side, Sectioned); N],
        kerf: f64,
    ) -> Result<Mesh> {
        let (subject, limits) = (self.task.subject, &self.task.options.limits);
        let (mesh, sides) = (subject.mesh, parts.each_ref().map(|part| part.0));
        let count =
            untouched.count + sides.iter().map(|&side| self.added_vertices(side)).sum::<usize>();
        check_limit(count as u64, "vertices in a piece", limits.max_vertices, "max_vertices")?;
        let mut positions = try_with_capacity(count)?;
        copy_members(&mesh.positions, 1, untouched.members, &mut positions);
        let mut rows = try_with_capacity(count * mesh.layout.width())?;
        copy_members(&mesh.rows, mesh.layout.width(), untouched.members, &mut rows);

        let (mut sections, mut cache) = (mesh.sections.clone(), mesh.cache.for_a_piece());
        let cap_section = match self.cap.triangles.is_empty() {
            true => None,
            false => self.task.options.cap.section.place(&mut sections, &mut cache.capped_sections),
        };
        let mut additions = Vec::with_capacity(2 * N);
        for (side, mut split) in parts {
            let (old, shift) = (untouched.count as u32, (positions.len() - untouched.count) as u32);
            if shift > 0 {
                let corners = split.triangles.as_flattened_mut().iter_mut();
                corners.filter(|vertex| **vertex >= old).for_each(|vertex| *vertex += shift);
            }
            let first_of_cap = (positions.len() + self.rim.used[side as usize].len()) as u32;
            self.add_vertices(side, kerf, &mut positions, &mut rows);
            let turned =
                |&[a, b, c]: &[u32; 3]| if side == Side::Back { [a, b, c] } else { [a, c, b] };
            let cap = self
                .cap
                .triangles
                .iter()
                .map(|triangle| turned(triangle).map(|corner| corner + first_of_cap));
            additions.push(split);
            additions
                .extend(cap_section.map(|section| Sectioned::in_section(cap.collect(), section)));
        }

        // A weld id may name a vertex that is unused, or that a pose has taken elsewhere.
        let is_weld_sound = mesh.unused.is_empty() && subject.skinner.is_none();
        if let Some(weld) = mesh.cache.weld.get().filter(|_| is_weld_sound) {
            let carried = self.carry_weld(weld, &untouched, &sides, count)?;
            cache.weld.get_or_init(|| carried);
        }
        let triangles = untouched.triangles.interleave(&additions, &mut sections)?;
        check_limit(
            triangles.len() as u64,
            "triangles in a piece",
            limits.max_triangles,
            "max_triangles",
        )?;

        let (bounds, added) =
            (Aabb::around(&positions), Aabb::around(&positions[untouched.count..]));
        let mut section_bounds = mesh.section_bounds.clone();
        section_bounds.resize(sections.len(), Aabb::EMPTY);
        for (index, own) in section_bounds.iter_mut().enumerate() {
            // Only in a rigid cut without a kerf do a section's new vertices stay in its box.
            if cap_section == Some(index) || kerf > 0.0 || subject.skinner.is_some() {
                *own = own.union(added);
            }
            *own = own.intersection(bounds);
        }
        let (layout, winding, unused) = (mesh.layout.clone(), mesh.winding, Vec::new());
        Ok(Mesh {
            positions,
            rows,
            layout,
            triangles,
            sections,
            section_bounds,
            unused,
            bounds,
            winding,
            cache,
        })
    }

    /// The rim's vertex for each one that the cut adds on a side.
    fn new_vertices(&self, side: Side) -> impl Iterator<Item = u32> {
        let on_cap = self.cap.points.iter().map(|&point| self.rim.points[point as usize].1);
        self.rim.used[side as usize].iter().copied().chain(on_cap)
    }

    fn add_vertices(&self, side: Side, kerf: f64, positions: &mut Vec<Vec3>, rows: &mut Vec<f32>) {
        let (subject, first) = (self.task.subject, positions.len());
        let (layout, width) = (&subject.mesh.layout, subject.mesh.layout.width());
        let first_of_cap = first + self.rim.used[side as usize].len();
        positions.extend(self.new_vertices(side).map(|vertex| self.rim.position(vertex)));
        self.rim.append_rows(self.new_vertices(side), rows);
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
            let (row, position) = (&mut rows[index * width..][..width], &mut positions[index]);
            *position = self.rim.bind_positions[vertex as usize];
            if kerf > 0.0 {
                *position = (position.as_dvec3() + skinner.motion(row).normal_before(away) * kerf)
                    .as_vec3();
            }
            if index >= first_of_cap {
                skinner.motion(row).undone().turn(layout, row);
            }
        }
    }

    fn carry_weld(
        &self,
        weld: &[u32],
        untouched: &Untouched<'_>,
        sides: &[Side],
        count: usize,
    ) -> Result<Vec<u32>> {
        let mut ids = try_with_capacity(count)?;
        copy_members(weld, 1, untouched.members, &mut ids);
        ids.iter_mut().for_each(|id| *id = untouched.codes[*id as usize] & NUMBER_MASK);
        for &side in sides {
            let mut first_at_point = vec![u32::MAX; self.rim.points.len()];
            self.new_vertices(side).for_each(|vertex| {
                let first = &mut first_at_point[self.rim.vertices[vertex as usize].point as usize];
                *first = (*first).min(ids.len() as u32);
                ids.push(*first);
            });
        }
        Ok(ids)
    }
}
