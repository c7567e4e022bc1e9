//! Makes the wireframe of a mesh, in which no two layers share a point.

use super::{Edge, Faces, NONE, Origin, Point, Wireframe};
use crate::Result;
use crate::memory::{try_filled, try_with_capacity};
use crate::mesh::groups::{Layer, Surface, ranges};
use crate::mesh::{Mesh, is_collapsed};

impl Wireframe {
    /// The closed, outward solids of a mesh, and its sheets. Doubled faces are left out.
    pub(crate) fn of_mesh(mesh: &Mesh) -> Result<(Self, Faces)> {
        Self::of_surface(mesh, &mesh.solid()?, false)
    }

    /// With `keep_doubled`, doubled faces are sheets.
    pub(crate) fn of_surface(
        mesh: &Mesh,
        surface: &Surface<'_>,
        keep_doubled: bool,
    ) -> Result<(Self, Faces)> {
        let (weld, count) = (mesh.try_weld_ids()?, surface.triangles.len());
        let mut frame = Self { points: try_with_capacity(weld.len())?, edges: Vec::new() };
        let mut faces = Faces {
            void: count as u32,
            sheets: try_filled(true, count + 2)?,
            corners: try_filled([NONE; 3], count)?,
            origins: try_with_capacity(weld.len())?,
        };
        faces.sheets[count + 1] = false;
        let mut runs: Vec<_> = ranges(&surface.runs).collect();
        runs.retain(|(group, _)| keep_doubled || group.layer != Layer::DOUBLED);
        runs.sort_by_cached_key(|(group, _)| group.layer);
        let mut numbers = try_filled(NONE, weld.len())?;
        for (group, range) in runs {
            for face in range {
                let corners = surface.triangles[face];
                let id = |corner: usize| weld[corners[corner] as usize];
                let (a, b, c) = (id(0), id(1), id(2));
                if is_collapsed([a, b, c]) {
                    continue;
                }
                faces.sheets[face] = !group.layer.is_solid();
                for (corner, (vertex, id)) in corners.into_iter().zip([a, b, c]).enumerate() {
                    let number = &mut numbers[id as usize];
                    if faces.origins.get(*number as usize).is_none_or(|it| it.layer != group.layer)
                    {
                        *number = frame.points.len() as u32;
                        let position = mesh.positions[vertex as usize].as_dvec3();
                        frame.points.push(Point { position, between: [*number; 2] });
                        faces.origins.push(Origin { vertex, shell: 0, layer: group.layer });
                    }
                    faces.corners[face][corner] = *number;
                }
            }
        }
        frame.add_edges(&faces)?;
        faces.origins.iter_mut().zip(frame.groups().0).for_each(|(it, shell)| it.shell = shell);
        Ok((frame, faces))
    }

    fn add_edges(&mut self, faces: &Faces) -> Result<()> {
        /// How many of a point's waiting edges are tried. Neighbours in a list mostly share their
        /// edges, so it matters only at the hub of a huge, shuffled fan.
        const REACH: usize = 64;

        // Each point lists the edges to higher ones that still wait for a partner.
        let mut latest = try_filled(NONE, self.points.len())?;
        let mut earlier = try_with_capacity(faces.corners.len() * 3 / 2 + 3)?;
        self.edges = try_with_capacity(earlier.capacity())?;
        let mut is_overrun = false;
        for (&[a, b, c], face) in faces.corners.iter().zip(0..).filter(|it| it.0[0] != NONE) {
            for [from, to] in [[a, b], [b, c], [c, a]] {
                let head = &mut latest[from.min(to) as usize];
                let (mut later, mut at, mut tries) = (NONE, *head, 0);
                while self.edges.get(at as usize).is_some_and(|edge| edge.ends != [to, from]) {
                    (later, at, tries) = (at, earlier[at as usize], tries + 1);
                    if tries == REACH {
                        (at, is_overrun) = (NONE, true);
                    }
                }
                if let Some(partner) = self.edges.get_mut(at as usize) {
                    partner.faces[1] = face;
                    let rest = earlier[at as usize];
                    *earlier.get_mut(later as usize).unwrap_or(head) = rest;
                } else {
                    earlier.push(std::mem::replace(head, self.edges.len() as u32));
                    self.edges.push(Edge { ends: [from, to], faces: [face, NONE] });
                }
            }
        }
        if is_overrun {
            self.pair_the_rest();
        }
        for edge in self.edges.iter_mut().filter(|edge| edge.faces[1] == NONE) {
            edge.faces[1] = faces.void + u32::from(!faces.is_sheet(edge.faces[0]));
        }
        Ok(())
    }

    fn pair_the_rest(&mut self) {
        let mut rest: Vec<_> = self.edges.extract_if(.., |edge| edge.faces[1] == NONE).collect();
        let line = |&Edge { ends: [from, to], .. }: &Edge| (from.min(to), from.max(to));
        rest.sort_by_cached_key(|edge| (line(edge), edge.ends[0]));
        for mut shared in rest.chunk_by(|a, b| line(a) == line(b)) {
            while let [one, others @ .., other] = shared
                && one.ends != other.ends
            {
                self.edges.push(Edge { ends: one.ends, faces: [one.faces[0], other.faces[0]] });
                shared = others;
            }
            self.edges.extend_from_slice(shared);
        }
    }
}
