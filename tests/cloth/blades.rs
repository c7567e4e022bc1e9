//! A blade's stroke through cloth.

use crate::assert_near;
use crate::meshes::{live, tube};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cloth::{Cloth, Recipe};
use kerf_testkit::host::{Host, made, ok, refused};

/// Sweeps a blade that lies along Z through these places.
pub(crate) fn swing(
    host: &Host,
    cloth: Cloth,
    way: impl IntoIterator<Item = [f64; 2]>,
) -> KerfStatus {
    let blade = made(|blade| unsafe { kerf_blade_create(host.context, blade) });
    for [x, y] in way {
        let [hilt, tip] = [-3.0, 3.0].map(|z| DVec3::new(x, y, z).to_array());
        ok(unsafe { kerf_blade_move(blade, hilt.as_ptr(), tip.as_ptr(), std::ptr::null()) });
    }
    kerf_cloth_cut(cloth.0, blade)
}

#[test]
fn a_curved_stroke_parts_a_sheet_along_its_path() {
    let host = Host::default();
    let curves: [fn(f64) -> f64; 3] =
        [|_| -0.5, |x| -0.2 - 0.6 * x, |x| -0.5 + 0.2 * (6.0 * x).sin()];
    for curve in curves {
        let sheet = Recipe::upright(31).create(&host).pin(0..31);
        ok(swing(
            &host,
            sheet,
            (-3..38).map(|frame| f64::from(frame) * 0.03).map(|x| [x, curve(x)]),
        ));
        let [lower] = sheet.detach()[..] else { panic!("the sheet is not in two parts") };
        assert_near(sheet.info().mass + lower.info().mass, 0.15, 1e-5);
        for (part, side) in [(sheet.model(), 1.0), (lower.model(), -1.0)] {
            for corners in live(&part) {
                let middle = part.corners(corners).iter().sum::<DVec3>() / 3.0;
                assert!((middle.y - curve(middle.x)) * side > -1e-3);
            }
        }
    }
}

#[test]
fn a_short_stroke_makes_a_slit_and_a_miss_nothing() {
    let host = Host::default();
    let sheet = Recipe::upright(11).create(&host);
    ok(swing(&host, sheet, [[1.1, 0.0], [1.1, -1.0]]));
    assert_eq!(sheet.info().topology_version, 0);
    refused(swing(&host, sheet, [[0.5, -0.5]]), KERF_STATUS_INVALID_ARGUMENT, "no area");
    ok(swing(&host, sheet, [[0.3, -0.51], [0.7, -0.51]]));
    assert_eq!((&sheet.vertex_origins()[121..], sheet.loose_parts()), (&[59, 60, 61][..], 0));
}

#[test]
fn a_stroke_goes_through_both_walls_and_the_seam_of_a_sewn_tube() {
    let host = Host::default();
    for slope in [0.0, 0.2, -0.4] {
        let tube =
            Recipe::of_model(&host, &tube().mapped(|at| Vec3::new(at.z, at.y, at.x))).create(&host);
        tube.split((0..96).step_by(16));
        tube.join(&Vec::from_iter((0..6).map(|row| [16 * row, 96 + row])), false);
        ok(swing(&host, tube, [[-1.0, -0.26 - slope], [1.0, -0.26 + slope]]));
        assert_eq!(tube.loose_parts(), 1);
    }
}
