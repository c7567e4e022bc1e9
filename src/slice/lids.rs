//! Draws the lids over a solid's own holes, for the hosts that ask.

use super::options::{CapSection, SliceOptions};
use super::paint::CapStyle;
use crate::Result;
use crate::geometry::{Plane, Side};
use crate::limits::check_limit;
use crate::memory::try_with_capacity;
use crate::mesh::groups::{Group, Grouped};
use crate::mesh::{Inheritance, Mesh, Role};
use crate::spatial::closest::area_normal;
use glam::{DVec3, Vec3};
use std::borrow::Cow;

/// The mesh to cut: itself, or a copy in which each lid is a cap.
pub(super) fn drawn_on_request<'a>(
    mesh: &'a Mesh,
    options: &SliceOptions,
) -> Result<Cow<'a, Mesh>> {
    if !options.cap.draw_lids || options.cap.section == CapSection::None {
        return Ok(Cow::Borrowed(mesh));
    }
    let (surface, mut pieces) =
        (mesh.solid_with(options.cap.close_open_loops)?, Inheritance::new(mesh, true));
    let (drawn, lids) = surface.triangles.split_at(mesh.triangles.len());
    let Some(section) = options.cap.section.place(&mut pieces).filter(|_| !lids.is_empty()) else {
        return Ok(Cow::Borrowed(mesh));
    };
    let (count, width) = (mesh.positions.len() + 3 * lids.len(), mesh.layout.width());
    check_limit(
        count as u64,
        "vertices with the lids'",
        options.limits.max_vertices,
        "max_vertices",
    )?;
    let (mut positions, mut rows) = (try_with_capacity(count)?, try_with_capacity(count * width)?);
    positions.extend_from_slice(&mesh.positions);
    rows.extend_from_slice(&mesh.rows);
    let mut grouped = Grouped::new(try_with_capacity(surface.triangles.len())?);
    grouped.triangles.extend_from_slice(drawn);
    grouped.runs.extend(surface.runs.iter().filter(|run| run.group.role != Role::Lid));

    let (style, mut caps) = (CapStyle::new(options), Grouped::default());
    for (group, lids) in surface.iter().filter(|it| it.0.role == Role::Lid) {
        for &lid in lids {
            let (first, corners) = (positions.len(), mesh.corners(lid));
            positions.extend(corners);
            lid.iter().for_each(|&vertex| rows.extend_from_slice(mesh.row(vertex)));
            let normal = area_normal(corners.map(Vec3::as_dvec3)).normalize_or(DVec3::Y);
            let plane = Plane::new(normal, 0.0)?;
            style.painter(&plane).paint(
                Side::Back,
                &mesh.layout,
                &corners,
                &mut rows[first * width..],
            );
            caps.triangles.push([0, 1, 2].map(|corner| first as u32 + corner));
        }
        caps.end_run(Group { section, role: group.layer.cap_role(), layer: group.layer });
    }
    grouped.merge(&[caps])?;
    let mut closed = pieces.piece(positions, rows, grouped, mesh.bounds)?;
    closed.unused.clone_from(&mesh.unused);
    Ok(Cow::Owned(closed))
}
