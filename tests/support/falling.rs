//! What loses its path to an anchor.

use crate::assert_near;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::allocations::measure;
use kerf_testkit::assets::load;
use kerf_testkit::destruction::{box_tool, hit};
use kerf_testkit::fracture::cells;
use kerf_testkit::host::{Host, made};
use kerf_testkit::random::Random;
use kerf_testkit::shapes::cuboid;
use kerf_testkit::slice::{Cut, through};
use kerf_testkit::structure::{DENSITY, Structure, Wall, block, stone};
use std::collections::BTreeSet;

/// Done to a structure and one of its members.
type Edit<'a> = &'a dyn Fn(&Structure, u32);

/// The groups of members that no chain of bonds joins to an anchored one.
fn unsupported(structure: &Structure) -> Vec<Vec<u32>> {
    let (bonds, mut left) =
        (structure.bonds(), BTreeSet::from_iter(structure.members(KERF_STANDING)));
    let mut groups = Vec::new();
    while let Some(first) = left.pop_first() {
        let (mut group, mut next) = (vec![first], 0);
        while let Some(&member) = group.get(next) {
            let own = bonds.iter().filter(|bond| bond.members.contains(&member));
            group.extend(own.flat_map(|bond| bond.members).filter(|other| left.remove(other)));
            next += 1;
        }
        group.sort_unstable();
        if group.iter().all(|&member| structure.member(member).is_anchored == 0) {
            groups.push(group);
        }
    }
    groups
}

#[test]
fn what_falls_is_what_a_search_of_everything_finds() {
    let mut fell = 0;
    for seed in 0..12 {
        let (wall, mut random) = (Wall::new(12, 12), Random(seed));
        let (structure, mut places) = (&wall.structure, wall.members.clone());
        for _ in 0..60 {
            for _ in 0..1 + random.below(4) {
                let (brick, standing) = (random.below(144), structure.members(KERF_STANDING));
                match (standing.contains(&places[brick]), random.below(4)) {
                    (true, 0) => _ = structure.damage(wall.corner(brick as u32), 0.3, 2.0),
                    (true, _) => structure.remove(places[brick]),
                    (false, _) => places[brick] = wall.lay(brick as u32),
                }
            }
            let expected = unsupported(structure);
            structure.step(0);
            assert_eq!(structure.fallen(), expected, "seed {seed}");
            fell += expected.iter().filter(|group| group.len() > 1).count();
        }
    }
    assert!(fell > 30, "{fell}");
}

#[test]
fn taking_a_brick_is_the_same_work_in_a_wall_of_any_size() {
    let work = |side: u32| {
        let wall = Wall::new(side, side);
        [wall.middle(), side / 2, side * side - side / 2].map(|brick| {
            wall.structure.remove(wall.members[brick as usize]);
            wall.structure.step(0).work
        })
    };
    let (small, large) = (work(10), work(100));
    assert!(small == large && small.iter().all(|&work| work > 0), "{small:?} and {large:?}");
}

#[test]
fn a_cut_tree_keeps_its_stump_unless_the_cut_is_bonded() {
    let host = Host::default();
    let trunk = block(&host, Vec3::new(0.5, 6.0, 0.5));
    for (normal, is_bonded) in
        [(Vec3::Y, false), (Vec3::new(1.0, 1.0, 0.3), false), (Vec3::Y, true)]
    {
        let structure = Structure::on_the_ground(&host);
        let tree = structure.lay(&trunk, DVec3::ZERO);
        let nest = structure.lay(&block(&host, Vec3::splat(0.3)), DVec3::new(0.5, 5.0, 0.0));
        let root = structure.lay(&block(&host, Vec3::splat(0.1)), DVec3::new(0.5, 0.05, 0.0));
        let top = structure.replace(tree, &trunk.slice(&through(Vec3::Y, normal)), is_bonded);
        assert_eq!(structure.member(top).parent, tree);
        if is_bonded {
            assert!(structure.settle().is_empty());
        } else {
            assert_eq!(structure.settle(), [[nest, top]]);
            assert_eq!(structure.members(KERF_STANDING), [root, top + 1]);
        }
    }
}

#[test]
fn a_cut_through_the_edge_of_a_bond_leaves_no_bond_there() {
    let host = Host::default();
    let (structure, cube) = (Structure::on_the_ground(&host), block(&host, Vec3::ONE));
    let upper = [0.0, 1.0].map(|y| structure.lay(&cube, DVec3::Y * y))[1];
    let cut = cube.slice(&through(Vec3::ZERO, Vec3::new(-1.0, 2.0, 0.0)));
    let wedge = structure.replace(upper, &cut, false);
    structure.step(0);
    assert_eq!(structure.fallen(), [[wedge]]);
}

#[test]
fn pieces_inherit_damage_and_do_not_mend_what_broke() {
    let host = Host::default();
    let (structure, cube) = (Structure::on_the_ground(&host), block(&host, Vec3::ONE));
    let [left, middle, right] = [0.0, 1.0, 2.0].map(|x| structure.lay(&cube, DVec3::X * x));
    assert_eq!(structure.damage(DVec3::new(-1.0, 0.5, 0.5), 2.5, 3.0), 1);
    assert_eq!(structure.damage(DVec3::new(3.5, 0.5, 0.5), 2.0, 0.5), 0);
    structure.replace(middle, &cube.fracture(&cells(12, 1)), true);
    let bonds = structure.bonds();
    assert!(bonds.iter().all(|bond| bond.members[0] != left));
    let kept = Vec::from_iter(bonds.iter().filter(|bond| bond.members[0] == right));
    assert_near(kept.iter().map(|bond| bond.area).sum(), 1.0, 0.02);
    kept.iter().for_each(|bond| assert_near(bond.health, 0.75, 1e-6));
}

#[test]
fn a_cut_that_missed_changes_nothing() {
    let host = Host::default();
    let (structure, cube) = (Structure::on_the_ground(&host), block(&host, Vec3::ONE));
    let (member, before) = (structure.lay(&cube, DVec3::ZERO), structure.save());
    structure.replace(member, &cube.slice(&through(Vec3::Y * 5.0, Vec3::Y)), false);
    assert!(structure.save() == before);
}

#[test]
fn a_group_weighs_what_its_members_do_and_is_one_compound() {
    let host = Host::default();
    let structure = Structure::on_the_ground(&host);
    let halves =
        block(&host, Vec3::ONE).fracture(&KerfFractureDesc { max_hulls: 1, ..cells(2, 1) });
    for x in [3.0, 4.0] {
        let transform = &kerf_testkit::structure::moved(DVec3::new(x, 5.0, 0.0));
        structure.add(&KerfMemberDesc {
            cut: halves.handle,
            transform,
            user: 7,
            ..Default::default()
        });
    }
    assert_eq!((structure.step(0).member_count, structure.fallen()), (0, vec![vec![1, 2, 3, 4]]));
    assert_eq!((structure.member(3).group, structure.member(3).user), (0, 7));
    let (body, whole) = structure.group(0);
    let own = whole.weigh(None);
    // A box of 2 by 1 by 1.
    for (body, center) in [(body, [4.0, 5.5, 0.5]), (own, [1.0, 0.5, 0.5])] {
        assert_near(body.mass, 4800.0, 1e-6);
        assert!(DVec3::from(body.center).distance(center.into()) < 1e-6);
        assert_near(body.inertia[0], 4800.0 * 2.0 / 12.0, 1e-5);
        assert_near(body.inertia[4], 4800.0 * 5.0 / 12.0, 1e-5);
    }
    assert_eq!((whole.parts().len(), whole.colliders().len()), (4, 4));
    let (cut, mut mass) = (whole.slice(&through(Vec3::Y * 0.25, Vec3::Y)), 0.0);
    cut.compounds().iter().for_each(|piece| mass += piece.weigh(None).mass);
    assert_near(mass, 4800.0, 1e-5);
    assert_eq!(structure.step(0).group_count, 0);
}

#[test]
fn at_rest_a_step_does_no_work_and_allocates_nothing() {
    let wall = Wall::new(10, 10);
    wall.structure.settle();
    let (info, usage) = measure(|| wall.structure.step(KERF_STRUCTURE_ITERATIONS));
    assert_eq!((info.work, info.is_at_rest, info.member_count, usage.peak), (0, 1, 100, 0));
}

#[test]
fn a_blast_takes_of_a_long_joint_what_it_covers() {
    let host = Host::default();
    let slab = block(&host, Vec3::new(4.0, 1.0, 0.5));
    let loss = |point: DVec3, radius: f64, amount: f64| {
        let structure = Structure::on_the_ground(&host);
        _ = [0.0, 1.0].map(|y| structure.lay(&slab, DVec3::Y * y));
        structure.damage(point, radius, amount);
        structure.bonds().first().map_or(1.0, |bond| 1.0 - bond.health)
    };
    let disc = std::f64::consts::PI * 0.01 * 0.01;
    assert_near(loss(DVec3::new(2.0, 1.0, 0.25), 0.01, 1e3), disc / 2.0, 0.05);
    assert_near(loss(DVec3::new(0.0, 1.0, 0.25), 1.5, 1e3), 1.5 / 4.0, 0.05);
    assert_eq!(loss(DVec3::new(2.0, 1.0, 0.25), 2.1, 1e3), 1.0);
    assert_eq!(loss(DVec3::new(2.0, 1.6, 0.25), 0.5, 1e3), 0.0);
}

#[test]
fn a_member_of_which_nothing_is_left_holds_nothing() {
    let host = Host::default();
    let cube = block(&host, Vec3::ONE);
    let falls_after = |edit: Edit| {
        let structure = Structure::on_the_ground(&host);
        let [lower, upper] = [0.0, 1.0].map(|y| structure.lay(&cube, DVec3::Y * y));
        edit(&structure, lower);
        structure.settle().concat().contains(&upper)
    };
    let carved = |tool: KerfCarveDesc| {
        Cut::adopt(made(|cut| unsafe { kerf_compound_carve(cube.0, &tool, cut) }))
    };
    let all = carved(box_tool(Vec3::splat(-1.0), Vec3::splat(2.0)));
    assert!(falls_after(&|structure, lower| _ = structure.replace(lower, &all, false)));
    let slice = &KerfSliceDesc { min_volume: 10.0, ..Default::default() };
    let dust = KerfFractureDesc { slice, ..hit(Vec3::new(0.5, 0.2, 0.5), 0.7, 8, 1) };
    assert!(falls_after(&|structure, _| _ = structure.hit(&dust)));
    let beside = carved(box_tool(Vec3::splat(3.0), Vec3::splat(4.0)));
    let above = cube.slice(&through(Vec3::Y * 5.0, Vec3::Y));
    for miss in [beside, above] {
        assert!(!falls_after(&|structure, lower| _ = structure.replace(lower, &miss, false)));
    }
}

#[test]
fn what_was_modelled_to_hover_on_an_object_stays_on_its_pieces() {
    let host = Host::default();
    let fallen_volume = |height: f32| {
        let top = Vec3::new(2.0, 1.0 + height, 2.0);
        let cover = cuboid(top * Vec3::Y, top + Vec3::Y * 0.1);
        let table = stone(&host, &cuboid(Vec3::ZERO, top.with_y(1.0)).with(&cover));
        let slice = &KerfSliceDesc { islands: KERF_ISLANDS_CONNECTED, ..Default::default() };
        let cut = table.fracture(&KerfFractureDesc { slice, ..cells(9, 2) });
        let structure = Structure::on_the_ground(&host);
        structure.add(&KerfMemberDesc { cut: cut.handle, ..Default::default() });
        let structure = Structure::try_restore(&host, &structure.save()).unwrap();
        // Its pieces keep such a bond too.
        for member in structure.members(KERF_STANDING) {
            structure.replace(member, &structure.compound(member).fracture(&cells(3, 1)), true);
        }
        structure.step(0);
        let mass = |member: u32| structure.member(member).mass;
        structure.fallen().concat().into_iter().map(mass).sum::<f64>() / DENSITY
    };
    assert_eq!([0.0005, 0.004, 0.02].map(fallen_volume), [0.0; 3]);
    assert_near(fallen_volume(0.3), 0.4, 1e-3);
}

#[test]
fn a_cover_stays_on_a_table_that_is_broken_chipped_or_drilled() {
    let host = Host::default();
    let cover = cuboid(Vec3::new(0.2, 1.02, 0.2), Vec3::new(1.8, 1.03, 1.8));
    let made_up = cuboid(Vec3::ZERO, Vec3::new(2.0, 1.0, 2.0)).with(&cover);
    for model in [made_up].into_iter().chain(load("props/table_medium_tablecloth.glb")) {
        let (table, (low, high)) = (stone(&host, &model), model.bounds());
        let corner = Vec3::new(high.x - 0.1, 0.95, high.z - 0.1);
        let drill =
            box_tool(corner - Vec3::new(0.01, 1.0, 0.01), corner + Vec3::new(0.01, 1.0, 0.01));
        let hole = Cut::adopt(made(|cut| unsafe { kerf_compound_carve(table.0, &drill, cut) }));
        let edits: [Edit; 4] = [
            &|it, table_id| _ = it.replace(table_id, &table.fracture(&cells(40, 1)), true),
            &|it, table_id| _ = it.replace(table_id, &table.fracture(&cells(100, 2)), true),
            &|it, table_id| _ = it.replace(table_id, &hole, false),
            &|it, _| _ = it.hit(&hit(corner, 0.15, 4, 1)),
        ];
        for (number, edit) in edits.into_iter().enumerate() {
            let structure = Structure::on_the_ground(&host);
            let whole = structure.lay(&table, DVec3::NEG_Y * f64::from(low.y));
            edit(&structure, whole);
            let members = structure.members(KERF_STANDING);
            assert!(members.len() > 1 && !members.contains(&whole), "edit {number} missed");
            structure.step(0);
            for member in structure.fallen().concat() {
                let center = DVec3::from(structure.member(member).center).as_vec3();
                assert!(
                    number == 3 && center.distance(corner) < 0.15,
                    "{center} fell in edit {number}"
                );
            }
        }
    }
}

#[test]
fn one_plane_through_every_member_parts_a_structure() {
    let host = Host::default();
    let (cube, brick) = (block(&host, Vec3::splat(2.0)), block(&host, Vec3::new(0.5, 0.25, 2.0)));
    for seed in 0..24 {
        let structure = Structure::on_the_ground(&host);
        if seed < 16 {
            let cut = cube.fracture(&cells(16, seed));
            structure.add(&KerfMemberDesc { cut: cut.handle, ..Default::default() });
        } else {
            let corner =
                |at: u32| DVec3::new(f64::from(at % 4) / 2.0, f64::from(at / 4) / 4.0, 0.0);
            (0..32).for_each(|at| _ = structure.lay(&brick, corner(at)));
        }
        let normal = Vec3::new(0.05 + (seed % 8) as f32 / 20.0, 1.0, 0.03);
        for member in structure.members(KERF_STANDING) {
            let transform = &structure.member(member).transform;
            let plane = through(Vec3::ONE, normal);
            let desc = KerfSliceDesc { transform, islands: KERF_ISLANDS_TOUCHING, ..plane };
            structure.replace(member, &structure.compound(member).slice(&desc), false);
        }
        structure.step(0);
        let fallen = structure.fallen().concat().into_iter().map(|it| structure.member(it).mass);
        assert_near(fallen.sum::<f64>() / DENSITY, 4.0, 1e-3);
    }
}
