//! No step takes more than its budget, and cloth recovers from what made it give up.

use crate::oracle::{crossing_edges, crossing_triangles};
use crate::scenes::*;
use kerf::cloth::{Cloth, ClothOptions, Collider, Paint, SkinWeights};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use kerf_testkit::cloth::worst_stretch;
use kerf_testkit::cloth_ordeals::{FRAMES, ORDEALS, Twin};
use kerf_testkit::host::{Host, info};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::icosphere;
use kerf_testkit::wardrobe::Garment;

/// The most work for a particle in a substep, as the manual states it.
const RATE: u64 = 186;

#[test]
fn cloth_is_whole_a_second_after_each_ordeal() {
    for (name, set_up) in ORDEALS {
        let host = Host::default();
        let ordeal = set_up(&host, Twin::Colliding);
        for frame in 0..FRAMES {
            ordeal.play(frame);
            let KerfClothInfo { work, work_budget, .. } = ordeal.cloth.info();
            assert!(work <= work_budget, "{name}: {work} of {work_budget}");
        }
        let overlap: KerfClothOverlap =
            info(|it| unsafe { kerf_cloth_get_overlap(ordeal.cloth.0, it) });
        let stretch = worst_stretch(&ordeal.rest, &ordeal.cloth.positions());
        let left = (ordeal.cloth.info().is_over_budget, overlap.inside_particle_count);
        assert!(left == (0, 0) && stretch < 0.2, "{name}: {left:?}, stretched by {stretch}");
    }
}

#[test]
fn random_jumps_poses_and_crushes_keep_to_the_budget() {
    let skirt = Garment::skirt_of([32, 12]);
    let (count, ball) = (32 * 12, icosphere(4).mapped(|at| at * 0.14 + Vec3::Y * 0.75));
    let mut gave_up = 0;
    for seed in 0..24 {
        let is_layered = seed % 8 == 0;
        let options = if is_layered { layered() } else { awake() };
        let mut cloth = Cloth::new(&mesh_of(&skirt.model), &options).unwrap();
        let shares = (0..count).flat_map(|at| [(at / 32) as f32, 11.0 - (at / 32) as f32]);
        cloth
            .bind_skin(&SkinWeights::new(2, 2, [1, 0].repeat(count), shares.collect()), 0.0)
            .unwrap();
        cloth
            .paint(Paint::MaxDistance, &Vec::from_iter((0..count).map(|at| (at / 32) as f32)))
            .unwrap();
        let body = mesh_collider(&ball);
        let jaws = [-1.0, 1.0]
            .map(|side| Collider::cuboid(Vec3::new(side, 0.4, 0.0), Vec3::splat(0.5)).unwrap());
        cloth.set_colliders(&[body.clone(), jaws[0].clone(), jaws[1].clone(), floor(0.0)]);
        let squeeze = |way: f32| {
            jaws[0].set_transform(&moved_to(Vec3::X * way));
            jaws[1].set_transform(&moved_to(Vec3::NEG_X * way));
        };
        let mut random = Random(seed);
        for _ in 0..120 {
            let way = random.direction() * [0.0, 0.05, 1.0, 30.0, 1e4][random.below(5)];
            let scale = [1.0, 1.0, 0.001, 0.3, 20.0][random.below(5)];
            match random.below(6) {
                0 => cloth.set_transform(&moved_to(way)).unwrap(),
                1 => cloth
                    .set_pose(&[Mat4::from_scale(Vec3::splat(scale)), Mat4::from_translation(way)])
                    .unwrap(),
                2 => body
                    .set_vertices(&ball.clone().mapped(|at| at * scale + way).positions())
                    .unwrap(),
                3 => squeeze(0.3 * random.below(3) as f32),
                4 => cloth.move_particles(&[random.below(count) as u32], &[way]).unwrap(),
                _ => cloth.set_transform(&moved_to(Vec3::ZERO)).unwrap(),
            }
            let (seconds, substeps) = [(FRAME, 11), (0.004, 7), (0.5, 61)][random.below(3)];
            cloth.step(seconds).unwrap();
            let work = cloth.work();
            assert!(
                work.done <= work.budget && work.budget <= RATE * count as u64 * substeps,
                "{work:?}"
            );
            assert!(cloth.positions().all(Vec3::is_finite));
            gave_up += u32::from(work.is_over_budget);
        }

        cloth.set_transform(&moved_to(Vec3::ZERO)).unwrap();
        cloth.set_pose(&[Mat4::IDENTITY; 2]).unwrap();
        body.set_vertices(&ball.positions()).unwrap();
        squeeze(0.0);
        run(&mut cloth, 1.0);
        let strain = cloth.strains().map(|(_, strain)| strain).fold(0.0, f32::max);
        // A knot can outlast the second, and keep self collision busy.
        assert!(
            (is_layered || !cloth.work().is_over_budget) && strain < 0.6,
            "seed {seed}: {strain}, {:?}",
            cloth.work()
        );
    }
    assert!(gave_up > 0, "no step reached the budget");
}

/// A sheet whose particles were put at random places in a ball, and then let go in empty space.
fn tangled(options: &ClothOptions) -> Cloth {
    let (mut cloth, mut random) = (sheet(Vec3::ZERO, 0.5, 14, options), Random(2));
    let places = Vec::from_iter(cloth.positions().map(|at| at * 0.3 + random.direction() * 0.03));
    cloth.move_particles(&Vec::from_iter(0..14 * 14), &places).unwrap();
    cloth
}

#[test]
fn the_count_of_crossings_has_no_cap() {
    let cloth = tangled(&layered());
    let (positions, triangles) = shape_of(&cloth);
    let expected = crossing_triangles(&positions, &triangles);
    assert!(expected > 4 * positions.len());
    assert_eq!(cloth.overlap().unwrap().crossing_count as usize, expected);
}

#[test]
fn self_collision_adds_no_energy() {
    let mut options = in_vacuum();
    (options.settings.gravity, options.settings.self_collision) = (Vec3::ZERO, true);
    // Without bending the cloth stores next to nothing, so its energy is in its motion.
    options.bending = kerf::cloth::Bending::None;
    let mut cloth = sheet(Vec3::ZERO, 0.6, 20, &options);
    let corners = [0, 19, 380, 399];
    for frame in 0..12 {
        let inward = |at: u32| {
            cloth.positions().nth(at as usize).unwrap() * 0.8 + Vec3::Y * 0.004 * frame as f32
        };
        corners
            .map(inward)
            .into_iter()
            .zip(corners)
            .for_each(|(to, at)| cloth.drag(at, to, 0.0).unwrap());
        cloth.step(FRAME).unwrap();
    }
    corners.into_iter().for_each(|at| cloth.release(at).unwrap());
    let energy = |cloth: &Cloth| {
        cloth
            .velocities()
            .zip(cloth.masses())
            .map(|(it, mass)| it.length_squared() * mass)
            .sum::<f32>()
    };
    run(&mut cloth, 2.0 * FRAME);
    let (mut least, mut ghost) = (energy(&cloth), cloth.clone());
    watch(&mut cloth, 2.0, |cloth| {
        assert!(energy(cloth) < 1.05 * least, "{} after {least}", energy(cloth));
        least = least.min(energy(cloth));
    });
    options.settings.self_collision = false;
    ghost.set_settings(&options.settings).unwrap();
    run(&mut ghost, 0.3);
    assert!(ghost.overlap().unwrap().crossing_count > 10, "the cloth does not even meet itself");
}

#[test]
fn a_skirt_that_was_squeezed_untangles() {
    let host = Host::default();
    let ordeal = kerf_testkit::cloth_ordeals::squeeze(&host, Twin::Colliding);
    let crossings = |frames: std::ops::Range<u32>| {
        frames.for_each(|frame| ordeal.play(frame));
        crossing_edges(&ordeal.cloth.positions(), &ordeal.rest.triangles)
    };
    let [squeezed, later] = [0..55, 55..300].map(crossings);
    assert!(squeezed > 300 && later == 0, "{squeezed} crossings, and {later} four seconds later");
}
