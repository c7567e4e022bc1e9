//! Makes a mesh of what lies outside or inside a tool, with its attributes.

use crate::Result;
use crate::geometry::{Aabb, Side};
use crate::memory::{try_collect, try_grow, try_with_capacity};
use crate::mesh::draft::keep_used;
use crate::mesh::groups::{Group, Grouped, Layer, Surface, ranges};
use crate::mesh::{Attribute, Blend, Inheritance, Mesh, Role};
use crate::slice::assemble::check_piece;
use crate::slice::options::SliceOptions;
use crate::slice::paint::{CapStyle, paints_all};
use crate::slice::wall::Wall;
use crate::solid::boolean::{Fragment, Fragments, Keep, NONE, Overlay, Spot, ToolIndex};
use crate::spatial::closest::area_normal;
use crate::spatial::{DisjointSets, KeyTable, position_key};
use glam::Vec3;

/// A mesh and a tool whose crossings have been found.
pub(in crate::slice) struct Carving<'a> {
    mesh: &'a Mesh,
    surface: &'a Surface<'a>,
    walls: &'a [Wall],
    is_rough: bool,
    options: &'a SliceOptions,
    overlays: Vec<(Layer, Overlay<'a>)>,
}

/// One side of a carving.
pub(in crate::slice) struct Carved {
    pub(in crate::slice) mesh: Mesh,
    /// The triangles on the tool's faces, drawn or not, each with its wall.
    pub(in crate::slice) caps: Vec<(u32, [Vec3; 3])>,
    /// The first vertex that the parent did not have.
    pub(super) first_new: usize,
    /// Whether all the triangles that were made are connected.
    pub(super) is_one_patch: bool,
}

impl<'a> Carving<'a> {
    /// `near` are the faces that [`crate::solid::boolean::Tool::faces_near`] gives.
    pub(in crate::slice) fn new(
        (mesh, surface): (&'a Mesh, &'a Surface<'a>),
        near: &[u32],
        (index, walls): (&'a ToolIndex<'a>, &'a [Wall]),
        options: &'a SliceOptions,
    ) -> Result<Self> {
        let group =
            |face: u32| surface.runs[surface.runs.partition_point(|run| run.end <= face)].group;
        let faces = near.iter().map(|&face| (face, surface.triangles[face as usize], group(face)));
        let mut faces = try_collect(near.len(), faces)?;
        faces.sort_by_cached_key(|face| face.2.layer);
        let mut overlays = Vec::new();
        for faces in faces.chunk_by(|a, b| a.2.layer == b.2.layer) {
            let layer = faces[0].2.layer;
            overlays.push((layer, Overlay::new(mesh, index, faces, layer.is_solid())?));
        }
        Ok(Self { mesh, surface, walls, is_rough: index.tool.is_rough, options, overlays })
    }

    pub(in crate::slice) fn piece(&mut self, keep: Keep) -> Result<Carved> {
        let mut pieces = Inheritance::new(self.mesh, true);
        let mut added = Additions {
            mesh: self.mesh,
            positions: Vec::new(),
            rows: Vec::new(),
            spare_row: vec![0.0; self.mesh.layout.width()],
            triangles: Grouped::default(),
            caps: Vec::new(),
        };
        let (mut changed, mut patch) = (Vec::new(), Vec::new());
        for number in 0..self.overlays.len() {
            let fragments = self.overlays[number].1.fragments(keep)?;
            let overlay = &self.overlays[number].1;
            added.add_outer(overlay, &fragments)?;
            if fragments.all.iter().any(|it| matches!(it, Fragment::Cap { .. })) {
                let section = self.options.cap.section.place(&mut pieces);
                added.add_caps(self, number, &fragments, (keep, section))?;
            }
            changed.extend(fragments.changed);
        }
        let is_one_patch = keep == Keep::Outside && {
            patch
                .extend(added.triangles.triangles.iter().map(|it| it.map(|it| added.position(it))));
            are_connected(&patch)?
        };
        let mut triangles = Grouped::default();
        if keep == Keep::Outside {
            changed.sort_unstable();
            triangles = self.unchanged(&changed, added.triangles.triangles.len())?;
        }
        triangles.merge(&[std::mem::take(&mut added.triangles)])?;
        let (positions, rows, first_new) = added.gather(&mut triangles.triangles)?;
        check_piece(positions.len(), triangles.triangles.len(), &self.options.limits)?;
        let bounds = Aabb::around(&positions);
        let mesh = pieces.piece(positions, rows, triangles, bounds)?;
        Ok(Carved { mesh, caps: added.caps, first_new, is_one_patch })
    }

    fn unchanged(&self, mut changed: &[u32], extra: usize) -> Result<Grouped> {
        let all = self.surface.triangles;
        let mut kept = Grouped::new(try_with_capacity(all.len() - changed.len() + extra)?);
        for (group, mut range) in ranges(&self.surface.runs) {
            while let [face, rest @ ..] = changed
                && (*face as usize) < range.end
            {
                kept.triangles.extend_from_slice(&all[range.start..*face as usize]);
                (range.start, changed) = (*face as usize + 1, rest);
            }
            kept.triangles.extend_from_slice(&all[range]);
            kept.end_run(group);
        }
        Ok(kept)
    }
}

fn are_connected(triangles: &[[Vec3; 3]]) -> Result<bool> {
    let mut points = KeyTable::try_new(3 * triangles.len())?;
    let numbered: Vec<_> =
        triangles.iter().map(|it| it.map(|it| points.insert(position_key(it)).0)).collect();
    let mut sets = DisjointSets::new(points.keys().len());
    sets.join_corners(&numbered);
    Ok(sets.into_labels().1 == 1)
}

/// Rounding may bring two corners together. Such a triangle's other edges cancel.
fn is_collapsed([a, b, c]: [Vec3; 3]) -> bool {
    a == b || b == c || c == a
}

/// New vertices, which are numbered after the mesh's, and new triangles.
struct Additions<'a> {
    mesh: &'a Mesh,
    positions: Vec<Vec3>,
    rows: Vec<f32>,
    spare_row: Vec<f32>,
    triangles: Grouped,
    caps: Vec<(u32, [Vec3; 3])>,
}

impl Additions<'_> {
    fn position(&self, vertex: u32) -> Vec3 {
        let own = &self.mesh.positions;
        own.get(vertex as usize)
            .copied()
            .unwrap_or_else(|| self.positions[vertex as usize - own.len()])
    }

    fn make_room(&mut self, triangles: usize) -> Result<()> {
        try_grow(&mut self.triangles.triangles, triangles)?;
        try_grow(&mut self.positions, triangles)?;
        try_grow(&mut self.rows, triangles * self.spare_row.len())
    }

    /// Without a spot its attributes are zero.
    fn add_vertex(&mut self, position: Vec3, spot: Option<Spot>) -> u32 {
        let (mesh, start) = (self.mesh, self.rows.len());
        self.rows.resize(start + self.spare_row.len(), 0.0);
        let row = &mut self.rows[start..];
        match spot {
            Some(Spot::OnEdge(Blend { ends: [from, to], .. })) if from == to => {
                row.copy_from_slice(mesh.row(from))
            }
            Some(Spot::OnEdge(Blend { ends: [from, to], t })) => {
                mesh.layout.blend(mesh.row(from), mesh.row(to), t, row)
            }
            Some(Spot::Within(corners, place)) => {
                mesh.blend_within(corners, place, &mut self.spare_row, row)
            }
            None => {}
        }
        self.positions.push(position);
        (mesh.positions.len() + self.positions.len() - 1) as u32
    }

    fn add_outer(&mut self, overlay: &Overlay<'_>, fragments: &Fragments) -> Result<()> {
        self.make_room(fragments.all.len())?;
        // The last two vertices at each point, by the edge that they lie on. A seam has two.
        let mut made = vec![[([NONE; 2], NONE); 2]; overlay.positions.len()];
        for fragment in &fragments.all {
            let &Fragment::Outer { group, corners } = fragment else { continue };
            if is_collapsed(corners.map(|it| overlay.positions[it.0 as usize])) {
                continue;
            }
            let triangle = corners.map(|(point, host)| {
                let (spot, made) = (overlay.spot(point, host), &mut made[point as usize]);
                let ends = match spot {
                    Spot::OnEdge(Blend { ends: [from, to], .. }) if from == to => return from,
                    Spot::OnEdge(blend) => blend.ends,
                    Spot::Within(corners, _) => [corners[0]; 2],
                };
                made.iter().find(|it| it.0 == ends).map(|it| it.1).unwrap_or_else(|| {
                    *made = [
                        (ends, self.add_vertex(overlay.positions[point as usize], Some(spot))),
                        made[0],
                    ];
                    made[0].1
                })
            });
            self.triangles.triangles.push(triangle);
            self.triangles.end_run(group);
        }
        Ok(())
    }

    fn add_caps(
        &mut self,
        carving: &Carving<'_>,
        number: usize,
        fragments: &Fragments,
        (keep, section): (Keep, Option<u32>),
    ) -> Result<()> {
        let ((layer, overlay), layout) = (&carving.overlays[number], &self.mesh.layout);
        let style = CapStyle::new(carving.options);
        let spots = (!paints_all(layout)).then(|| overlay.spots_of_tool());
        let first_added = overlay.positions.len() - fragments.added.len();
        let spot_of = |point: u32| {
            let point =
                (point as usize).checked_sub(first_added).map_or(point, |it| fragments.added[it]);
            let of_tool = spots.as_ref()?.get(point as usize).copied();
            of_tool.unwrap_or_else(|| Some(overlay.spot(point, NONE)))
        };
        let wall_of = |fragment: &Fragment| match *fragment {
            Fragment::Cap { wall, .. } => Some(wall),
            Fragment::Outer { .. } => None,
        };
        let (has_lids, lids) = (carving.surface.has(Role::Lid), Group::lids(*layer));
        let drawn = section.map_or(lids, |section| Group {
            section,
            role: layer.cap_role(),
            layer: *layer,
        });
        let mut made = vec![(NONE, NONE); overlay.positions.len()];
        try_grow(&mut self.caps, fragments.all.len())?;
        for run in fragments.all.chunk_by(|a, b| wall_of(a) == wall_of(b)) {
            let Some(number) = wall_of(&run[0]) else { continue };
            let (first_vertex, first_triangle) =
                (self.positions.len(), self.triangles.triangles.len());
            for fragment in run {
                let &Fragment::Cap { points, is_turned, .. } = fragment else { continue };
                let corners = points.map(|point| overlay.positions[point as usize]);
                if is_collapsed(corners) {
                    continue;
                }
                let triangle = points.map(|point| {
                    let made = &mut made[point as usize];
                    if made.0 != number {
                        *made = (
                            number,
                            self.add_vertex(overlay.positions[point as usize], spot_of(point)),
                        );
                    }
                    made.1
                });
                self.caps.push((number, corners));
                self.triangles.triangles.push(triangle);
                self.triangles.end_run(if is_turned && has_lids { lids } else { drawn });
            }
            let (side, painter) = carving.walls[number as usize].painter(&style);
            let side = if (side == Side::Back) == (keep == Keep::Inside) {
                Side::Back
            } else {
                Side::Front
            };
            let rows = &mut self.rows[first_vertex * layout.width()..];
            painter.paint(side, layout, &self.positions[first_vertex..], rows);
            if carving.is_rough {
                self.follow_relief(first_vertex, first_triangle);
            }
        }
        Ok(())
    }

    /// Turns the normals and tangents of the latest cap from its plane to its triangles.
    fn follow_relief(&mut self, first_vertex: usize, first_triangle: usize) {
        let layout = &self.mesh.layout;
        let Some(normals) = layout.find(Attribute::Normal) else { return };
        let (first, positions) =
            (self.mesh.positions.len() + first_vertex, &self.positions[first_vertex..]);
        let mut sums = vec![Vec3::ZERO; positions.len()];
        for triangle in &self.triangles.triangles[first_triangle..] {
            let corners = triangle.map(|vertex| vertex as usize - first);
            let normal = area_normal(corners.map(|it| positions[it].as_dvec3())).as_vec3();
            corners.iter().for_each(|&corner| sums[corner] += normal);
        }
        let (width, tangents) = (layout.width(), layout.find(Attribute::Tangent));
        for (row, sum) in self.rows[first_vertex * width..].chunks_exact_mut(width).zip(sums) {
            let Some(normal) = sum.try_normalize() else { continue };
            normal.write_to_slice(&mut row[normals.span()]);
            if let Some(value) = tangents.map(|it| &mut row[it.span()]) {
                let tangent = Vec3::from_slice(value).reject_from_normalized(normal);
                tangent.normalize_or(normal.any_orthonormal_vector()).write_to_slice(value);
            }
        }
    }

    /// The vertices that `triangles` use, renumbered, and how many of them are the mesh's own.
    fn gather(&self, triangles: &mut [[u32; 3]]) -> Result<(Vec<Vec3>, Vec<f32>, usize)> {
        let (own, width) = (self.mesh.positions.len(), self.mesh.layout.width());
        let count = own + self.positions.len();
        let used = keep_used(triangles, count as u32)?;
        let used = used.map_or_else(|| try_collect(count, 0..count as u32), Ok)?;
        let (mut positions, mut rows) =
            (try_with_capacity(used.len())?, try_with_capacity(used.len() * width)?);
        let (old, new) = used.split_at(used.partition_point(|&it| (it as usize) < own));
        for (listed, first, from) in [
            (old, 0, (&self.mesh.positions, &self.mesh.rows)),
            (new, own, (&self.positions, &self.rows)),
        ] {
            for run in listed.chunk_by(|a, b| a + 1 == *b) {
                let start = run[0] as usize - first;
                positions.extend_from_slice(&from.0[start..][..run.len()]);
                rows.extend_from_slice(&from.1[start * width..][..run.len() * width]);
            }
        }
        Ok((positions, rows, old.len()))
    }
}
