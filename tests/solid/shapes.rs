//! Every feature treats each messy shape, wherever it stands, as what its artist meant.

use crate::*;
use kerf::glam::DVec3;
use kerf_testkit::cross_section::distance;
use kerf_testkit::host::{made, ok};
use kerf_testkit::messy::{all, sheets};
use kerf_testkit::random::Random;

fn assert_on_every_shape(judge: impl Fn(&Host, &Messy, KerfMesh, &mut Random) -> Verdict) {
    assert_all(placements(all(), 5).map(|(shape, seed)| {
        let host = Host::default();
        let verdict = judge(&host, &shape, shape.model.upload(&host), &mut Random(!seed));
        (shape.name, verdict)
    }));
}

fn assert_cuts(desc: impl Fn(&Host, Plane, &Model) -> KerfSliceDesc) {
    assert_on_every_shape(|host, shape, mesh, random| {
        (0..5).try_for_each(|_| {
            let plane = Plane::random(&shape.model, random);
            let cut = Cut::of(mesh, &desc(host, plane, &shape.model));
            // A blade that passes between the shells gives nothing.
            if cut.info.piece_count == 0 && !plane.winding(&shape.model).is_crossed() {
                return Ok(());
            }
            cut_as_meant(shape, plane, &cut).map_err(|fault| format!("{fault}, by {plane}"))
        })
    });
}

#[test]
fn a_whole_mesh_weighs_its_solids_and_its_sheets() {
    assert_on_every_shape(|_, shape, mesh, _| {
        near("the volume", mesh_mass(mesh).volume, shape.volume(), shape.volume())?;
        mass_fault(mesh).map_or(Ok(()), Err)
    });
}

#[test]
fn a_plane_caps_solids_and_not_sheets() {
    assert_cuts(|_, plane, _| plane.desc());
}

#[test]
fn a_plane_with_islands_caps_solids_and_not_sheets() {
    assert_cuts(|_, plane, _| KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, ..plane.desc() });
}

#[test]
fn a_blade_caps_solids_and_not_sheets() {
    assert_cuts(blade_along);
}

#[test]
fn solids_break_into_solid_shards_and_sheets_into_scraps() {
    assert_on_every_shape(|_, shape, mesh, random| {
        let cut = Cut::fractured(mesh, &twenty_cells(random.bits()));
        broken_soundly(&cut, &shape.model, shape.volume(), shape.has_solid())
    });
}

#[test]
fn the_inside_test_agrees() {
    assert_on_every_shape(|_, shape, mesh, random| {
        let tree = made(|tree| unsafe { kerf_mesh_tree_create(mesh, tree) });
        let (min, max) = shape.model.bounds();
        (0..200).try_for_each(|_| {
            let point = random.point(min.lerp(max, -0.1), min.lerp(max, 1.1));
            let at = point.as_dvec3().to_array();
            let found = made(|found| unsafe { kerf_mesh_tree_contains(tree, at.as_ptr(), found) });
            let is_inside = shape.solids.winding_number(point) > 0.5;
            let is_close =
                || distance(&shape.solids, at.into()) < TOLERANCE * shape.model.diagonal();
            require((found == 1) == is_inside || is_close(), || {
                format!("it gives {found} at {point}")
            })
        })
    });
}

/// A strip of a sheet may look like a tube, and a corner of a solid like a scrap. Neither changes
/// its kind, and a sheet keeps the thickness of the mesh that it came in.
#[test]
fn pieces_that_are_cut_again_and_again_keep_the_answer() {
    assert_on_every_shape(|host, shape, mesh, random| {
        let mut mesh = mesh;
        for generation in 0..8 {
            let (model, volume) = (Model::read(mesh), mesh_mass(mesh).volume);
            let plane = Plane::random(&model, random);
            let cut = match random.below(4) {
                0 => Cut::fractured(
                    mesh,
                    &KerfFractureDesc { cell_count: 3, ..twenty_cells(random.bits()) },
                ),
                1 => Cut::of(mesh, &blade_along(host, plane, &model)),
                _ => Cut::of(mesh, &plane.desc()),
            };
            let volumes = volumes(&cut);
            let Some(largest) =
                (0..volumes.len()).max_by(|&a, &b| volumes[a].total_cmp(&volumes[b]))
            else {
                continue;
            };
            // Roundings are those of the whole shape, however small the piece has become.
            near("the pieces' volume", volumes.iter().sum(), volume, shape.volume())
                .and(cut.map_meshes(mass_fault).into_iter().flatten().next().map_or(Ok(()), Err))
                .and_then(|()| keeps_its_kind(shape, &cut))
                .map_err(|fault| format!("{fault}, in generation {generation}"))?;
            ok(kerf_mesh_destroy(mesh));
            mesh = cut.mesh(largest as u32);
        }
        Ok(())
    });
}

/// Whether all caps lie in the solids. Pieces of sheets alone must weigh their area, and a cut
/// through solids alone must leave a cap.
fn keeps_its_kind(shape: &Messy, cut: &Cut) -> Verdict {
    let pieces = cut.models();
    pieces.iter().try_for_each(|piece| caps::within(&shape.solids, piece))?;
    if !shape.has_solid() {
        let sides = shape.model.area() / shape.sheets.area();
        for (piece, volume) in pieces.iter().zip(volumes(cut)) {
            near(
                "a scrap's volume",
                volume,
                piece.area() / sides * shape.thickness(),
                shape.volume(),
            )?;
        }
    }
    let is_cut = cut.info.loop_count > 0 && shape.sheets.triangles.is_empty();
    require(!is_cut || pieces.iter().any(|piece| cap_area(piece) > 0.0), || "no cap".to_owned())
}

/// Its thickness does not move a sheet's centre.
#[test]
fn a_sheet_balances_at_the_centre_of_its_surface() {
    assert_all(placements(sheets(), 2).map(|(shape, _)| {
        let (host, sheet) = (Host::default(), &shape.sheets);
        let moment = |&it| sheet.corners(it).iter().sum::<DVec3>() / 3.0 * sheet.area_of(&[it]);
        let expected = sheet.triangles.iter().map(moment).sum::<DVec3>() / sheet.area();
        let error = expected.distance(mesh_mass(shape.model.upload(&host)).center.into());
        (shape.name.clone(), near("the centre's error", error, 0.0, sheet.diagonal()))
    }));
}
