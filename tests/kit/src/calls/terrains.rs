//! Terrains.

use super::Session;
use super::checks::{self, finite};
use super::choices::narrow;
use super::handles::peek;
use crate::host::buffer;
use kerf::ffi::*;

pub fn create(s: &Session) -> Option<()> {
    let [cells_x, cells_z] = [(); 2].map(|()| 1 + s.below(20));
    let heights = s.samples(cells_x + 1, cells_z + 1, || narrow(s.number()));
    // Integer formats read the floats' bytes, which are as good as any.
    let format = s.one_of(&[KERF_FORMAT_F32, KERF_FORMAT_U8, KERF_FORMAT_U16, KERF_FORMAT_I16]);
    let desc = KerfTerrainDesc {
        diagonal: s.flag(),
        cells_x,
        cells_z,
        heights: KerfGrid { format, ..heights.grid() },
        cell_size: [s.length(0.25).into(), s.length(0.25).into()],
        height_scale: s.length(if format == KERF_FORMAT_F32 { 0.5 } else { 1e-4 }).into(),
        height_offset: s.place().y.into(),
        ..Default::default()
    };
    s.trace(&heights.values);
    let mut terrain = KerfTerrain::default();
    call!(s, kerf_terrain_create(s.context(), &desc, &mut terrain))?;
    s.keep(terrain)
}

/// A terrain, and a rectangle of its cells or, with a `margin` of one, of its samples.
fn pick_with_rect(s: &Session, margin: u32) -> Option<(KerfTerrain, KerfRect)> {
    let terrain = s.pick()?;
    let about = peek(terrain, kerf_terrain_get_info);
    Some((terrain, s.rect(about.cells_x + margin, about.cells_z + margin)))
}

pub fn edit(s: &Session) -> Option<()> {
    let margin = s.flag();
    let (terrain, rect @ KerfRect { column, row, .. }) = pick_with_rect(s, margin)?;
    let mut samples = s.samples(rect.columns, rect.rows, || narrow(s.number()));
    s.trace(&samples.values);
    match margin {
        0 => call!(s, kerf_terrain_set_holes(terrain, column, row, &samples.grid(), s.flag()))?,
        _ => call!(s, kerf_terrain_set_heights(terrain, column, row, &samples.grid()))?,
    }
    checks::terrain(terrain);
    let room = buffer(&mut samples.values, KERF_FORMAT_F32, 1);
    call!(s, kerf_terrain_read_heights(terrain, &rect, &room))?;
    finite!(samples.values);
    Some(())
}

pub fn create_mesh(s: &Session) -> Option<()> {
    let ((terrain, mut rect), mut mesh) = (pick_with_rect(s, 0)?, KerfMesh::default());
    (rect.columns, rect.rows) = (rect.columns.min(5), rect.rows.min(5));
    call!(s, kerf_terrain_create_mesh(terrain, &rect, s.flag(), &mut mesh))?;
    s.keep(mesh)
}

pub fn query(s: &Session) -> Option<()> {
    let (terrain, mut hit) = (s.pick::<KerfTerrain>()?, KerfHit::default());
    match s.below(4) {
        0 => {
            let [x, _, z] = s.wide_place();
            call!(s, kerf_terrain_get_surface(terrain, x, z, &mut hit))?;
            checks::hit(&hit);
            let mut height = 0.0;
            call!(
                s,
                kerf_terrain_sample_heights(
                    terrain,
                    [x, 0.0, z].as_ptr(),
                    1,
                    0,
                    0.0,
                    &mut height,
                    0
                )
            )?;
            assert!(height.is_finite());
            Some(())
        }
        1 => {
            let [from, to] = [s.wide_place(), s.wide_place()];
            s.trace(&[from, to]);
            call!(s, kerf_terrain_has_line_of_sight(terrain, from.as_ptr(), to.as_ptr(), &mut 0))
        }
        _ => cast!(s, terrain, s.query(), kerf_terrain_raycast, kerf_terrain_raycast_batch),
    }
}
