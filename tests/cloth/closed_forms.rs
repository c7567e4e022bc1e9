//! Cloth against mechanics that can be solved on paper.

use crate::{assert_near, placed};
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cloth::{Cloth, FRAME, Recipe, race_sheet};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::model::Model;

const G: f32 = 9.81;

/// A narrow strip of 1 m whose ends are brought to `span` apart. Gives how far it sags.
pub(crate) fn sag(span: f32, frame: f32) -> f32 {
    let host = Host::default();
    let chain = Recipe::grid(Vec3::ZERO, Vec3::X, Vec3::Z * 0.05, [21, 2]).with(|it| {
        (it.desc.bending, it.settings.damping) = (KERF_BENDING_NONE, 4.0);
    });
    let chain = chain.create(&host).pin([0, 20, 21, 41]);
    for step in 1..=(5.0 / frame) as u32 {
        let end = 1.0 + (span - 1.0) * (step as f32 * frame).min(1.0);
        chain.move_to(20, Vec3::new(end, 0.0, 0.0));
        chain.move_to(41, Vec3::new(end, 0.0, 0.05));
        chain.step(frame);
    }
    -chain.info().bounds.min[1]
}

#[test]
fn a_flat_sheet_falls_at_its_terminal_speed_in_any_unit() {
    for (side, unit) in [(4, 1.0), (16, 1.0), (8, 100.0)] {
        let host = Host::default();
        let sheet =
            Recipe::grid(Vec3::ZERO, Vec3::X * unit, Vec3::Z * unit, [side; 2]).with(|it| {
                (it.material.density, it.settings.damping, it.desc.units_per_meter) =
                    (0.2, 0.0, unit);
            });
        let sheet = sheet.create(&host).run(0.8);
        assert_near(sheet.info().mass, 0.2, 1e-5);
        sheet.velocities().iter().for_each(|velocity| assert_near(velocity.y / unit, -1.790, 0.03));
    }
}

#[test]
fn gravity_damping_and_the_speed_limit_give_their_speeds() {
    let host = Host::default();
    let fall = |damping: f32, max_speed: f32| {
        let recipe = Recipe::level(3).with(|it| {
            (it.settings.air_density, it.settings.damping, it.settings.max_speed) =
                (0.0, damping, max_speed);
        });
        -recipe.create(&host).run(1.0).velocities()[4].y
    };
    assert_near(fall(0.0, f32::MAX), G, 0.005);
    assert_near(fall(2.0, f32::MAX), G / 2.0 * (1.0 - (-2f32).exp()), 0.01);
    assert_near(fall(0.0, 3.0), 3.0, 0.01);
}

#[test]
fn the_air_pushes_a_tilted_sheet_by_its_drag_and_lift() {
    let (host, tilt, speed) = (Host::default(), 0.5f32, 2.0);
    let chord = Vec3::new(tilt.cos(), -tilt.sin(), 0.0);
    let wing = Recipe::grid(Vec3::ZERO, chord, Vec3::Z, [3; 2]).in_space().with(|it| {
        (it.settings.air_density, it.settings.wind) = (1.225, [speed, 0.0, 0.0]);
        (it.material.density, it.material.drag, it.material.lift) = (1.0, 1.2, 0.7);
        it.settings.substep_rate = 60.0;
    });
    let acceleration = wing.create(&host).run(FRAME).velocities()[4] / FRAME;
    let pressure = 0.5 * 1.225 * speed * speed * tilt.sin();
    assert_near(acceleration.x, pressure * 1.2, 0.03);
    assert_near(acceleration.y, pressure * 0.7 * tilt.cos(), 0.03);
}

#[test]
fn a_dragged_particle_hangs_below_its_target_by_weight_times_compliance() {
    let host = Host::default();
    let sheet = Recipe::level(3).with(|it| it.settings.damping = 8.0).create(&host);
    sheet.drag(0, Vec3::Y, 0.1);
    assert_near(1.0 - sheet.run(6.0).positions()[0].y, 0.15 * G * 0.1, 0.03);
    ok(unsafe { kerf_cloth_drag(sheet.0, 0, std::ptr::null(), 0.0) });
    assert!(sheet.run(1.0).positions()[0].y < 0.0);
}

/// A stiff flap, hinged along Z at `x`, that comes to rest along the apparent gravity.
fn pendulum(host: &Host, x: f32, adjust: impl FnOnce(&mut KerfClothSettings)) -> Cloth {
    let flap = Recipe::grid(Vec3::new(x, 0.0, -0.01), Vec3::Z * 0.02, Vec3::Y * -0.02, [2; 2])
        .with(|it| {
            (it.settings.damping, it.settings.air_density) = (20.0, 0.0);
            adjust(&mut it.settings);
        });
    flap.create(host).pin([0, 1])
}

fn lean(flap: Cloth) -> f32 {
    let points = flap.positions();
    (points[2].x - points[0].x) / (points[0].y - points[2].y)
}

#[test]
fn cloth_feels_as_much_of_its_carriers_acceleration_as_it_is_told() {
    let host = Host::default();
    for inertia in [0.0, 0.5, 1.0] {
        let flap = pendulum(&host, 0.0, |settings| settings.linear_inertia = inertia);
        for frame in 0..120 {
            let way = 1.2e6 + 0.5 * 4.0 * (f64::from(frame) / 60.0).powi(2);
            ok(unsafe { kerf_cloth_set_transform(flap.0, &placed(0.0, DVec3::X * way)) });
            flap.step(FRAME);
        }
        assert_near(lean(flap), -4.0 * inertia / G, 0.03);
    }
}

#[test]
fn cloth_on_a_roundabout_leans_out() {
    let host = Host::default();
    for inertia in [0.0, 0.5, 1.0f32] {
        let flap = pendulum(&host, 1.0, |settings| settings.angular_inertia = inertia);
        for frame in 0..120 {
            let turn = 2.0 * f64::from(frame) / 60.0;
            ok(unsafe { kerf_cloth_set_transform(flap.0, &placed(turn, DVec3::ZERO)) });
            flap.step(FRAME);
        }
        assert_near(lean(flap), (2.0 * inertia).powi(2) / G, 0.03);
    }
}

#[test]
fn a_chain_hangs_as_a_catenary() {
    for (span, expected) in [(0.5, 0.3982), (0.8, 0.2654), (0.9, 0.1907)] {
        assert_near(sag(span, FRAME), expected, 0.03);
    }
}

/// A strip of 1 m and `cells` squares beyond a clamp. Gives its tip's drop over its reach.
fn droop(bending: KerfBending, cells: u32, gamma: f32, paint: f32) -> f32 {
    let (host, cell, columns) = (Host::default(), 1.0 / cells as f32, cells + 2);
    let (across, down) = (Vec3::X * (1.0 + cell), Vec3::Z * 4.0 * cell);
    let strip = Recipe::grid(Vec3::X * -cell, across, down, [columns, 5]).with(|it| {
        let stiffness = it.material.density * G / gamma;
        (it.desc.bending, it.settings.damping) = (bending, 6.0);
        (it.material.stretch_compliance, it.material.bend_compliance) = (0.0, paint / stiffness);
        // The rate that the manual asks for.
        let rate = 12.0 * (stiffness / it.material.density).sqrt() / (cell * cell);
        it.settings.substep_rate = rate.max(1200.0);
    });
    let strip = strip.create(&host).pin((0..5 * columns).filter(|at| at % columns < 2));
    strip.paint(KERF_PAINT_BEND, |_| paint);
    let tip = strip.run(4.0).positions()[3 * columns as usize - 1];
    -tip.y / tip.x
}

#[test]
fn a_clamped_strip_follows_the_elastica_at_two_resolutions() {
    let elastica = [(1.0, 0.1246), (3.0, 0.3646), (10.0, 1.067), (30.0, 2.547), (100.0, 5.888)];
    for bending in [KERF_BENDING_ISOMETRIC, KERF_BENDING_DIHEDRAL] {
        for (gamma, expected) in elastica {
            assert_near(droop(bending, 8, gamma, 1.0), expected, 0.1);
            assert_near(droop(bending, 16, gamma, 1.0), expected, 0.1);
        }
        assert_near(droop(bending, 8, 10.0, 16.0), 1.067, 0.1);
    }
}

#[test]
fn distance_bending_holds_a_strip_up_the_more_the_stiffer_it_is() {
    let droops = [0.1, 3.0, 100.0].map(|gamma| droop(KERF_BENDING_DISTANCE, 8, gamma, 1.0));
    assert!(droops[0] < 1.0 && droops.is_sorted(), "{droops:?}");
    assert!(droops[2] < droop(KERF_BENDING_NONE, 8, 100.0, 1.0).abs());
}

#[test]
fn a_hanging_band_of_even_triangles_stretches_by_its_compliance() {
    let (host, compliance) = (Host::default(), 0.02);
    for (rows, paint) in [(9, 1.0), (17, 1.0), (9, 4.0)] {
        let side = 1.0 / (rows - 1) as f32 / 0.75f32.sqrt();
        let band = race_sheet(rows);
        let place = |at: u32| {
            let (row, column) = (at / rows, at % rows);
            let x = (column as f32 + 0.5 * (row % 2) as f32) * side;
            Vec3::new(x, -(row as f32) / (rows - 1) as f32, 0.0)
        };
        let quads =
            band.triangles.chunks(2).map(|pair| [pair[0][0], pair[1][2], pair[0][1], pair[0][2]]);
        let halves = quads.flat_map(|[a, b, c, d]| match a / rows % 2 {
            0 => [[a, c, b], [b, c, d]],
            _ => [[a, c, d], [a, d, b]],
        });
        let band = Model::new((0..rows * rows).map(place), halves.collect());
        let sheet = Recipe::of_model(&host, &band).with(|it| {
            (it.desc.tethers, it.material.stretch_compliance) = (0, compliance * paint);
            (it.settings.damping, it.settings.substep_rate) = (20.0, 1200.0);
        });
        let sheet = sheet.create(&host).pin(0..rows);
        sheet.paint(KERF_PAINT_STRETCH, |_| paint);
        let hem = sheet.run(3.0).positions()[(rows * rows - rows / 2 - 1) as usize];
        assert_near(-hem.y - 1.0, 0.15 * G * compliance / 2.0, 0.05);
    }
}
