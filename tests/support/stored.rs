//! A saved structure loads whole, and goes on with the same bits.

use crate::assert_near;
use kerf::ffi::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::calls::checks;
use kerf_testkit::cloth::sealed;
use kerf_testkit::destruction::hit;
use kerf_testkit::fracture::cells;
use kerf_testkit::host::{Host, refused, same_on_every_path};
use kerf_testkit::random::Random;
use kerf_testkit::slice::through;
use kerf_testkit::structure::{Structure, block, moved};

/// A slab in cells on two posts, damaged, pushed and in the middle of a solve.
fn table(host: &Host, cell_count: u32) -> Structure {
    let (structure, post) = (Structure::on_the_ground(host), block(host, Vec3::new(0.5, 2.0, 1.0)));
    structure.anchor_box(DVec3::splat(20.0), DVec3::splat(21.0));
    for x in [0.0, 5.5] {
        structure.lay(&post, DVec3::X * x);
    }
    let cut = block(host, Vec3::new(6.0, 0.2, 1.0)).fracture(&cells(cell_count, 1));
    let transform = &moved(DVec3::Y * 2.0);
    structure.add(&KerfMemberDesc { cut: cut.handle, transform, user: 9, ..Default::default() });
    structure.damage(DVec3::new(3.0, 2.0, 0.5), 3.0, 0.2);
    structure.push(3, DVec3::new(3.0, 2.0, 0.5), DVec3::Z);
    assert_eq!(structure.step(1).is_at_rest, 0);
    structure
}

/// One edit and one step, and all that a host then sees.
fn play(structure: &Structure, random: &mut Random) -> impl PartialEq + std::fmt::Debug + use<> {
    let standing = structure.members(KERF_STANDING);
    let member = standing[random.below(standing.len())];
    let KerfMemberInfo { center, transform, is_anchored, .. } = structure.member(member);
    let (center, direction) = (DVec3::from(center), random.direction());
    match random.below(12) {
        0 if is_anchored == 0 => structure.remove(member),
        1 => _ = structure.damage(center, 0.6, 0.7),
        2 => structure.push(member, center, direction.as_dvec3() * 100.0),
        3 => {
            let plane = through((center - DVec3::from(transform.translation)).as_vec3(), direction);
            structure.replace(
                member,
                &structure.compound(member).slice(&plane),
                random.below(2) == 0,
            );
        }
        4 => _ = structure.hit(&hit(center.as_vec3(), 0.15, 5, random.bits())),
        _ => {}
    }
    let info = structure.step(random.below(40) as u32);
    let bodies = Vec::from_iter((0..info.group_count).map(|group| structure.group(group).0));
    (info, structure.fallen(), bodies, structure.broken(), structure.bonds())
}

#[test]
fn a_structure_that_is_loaded_at_every_step_keeps_the_same_bits() {
    for seed in 0..4 {
        let bytes = same_on_every_path(|| {
            let host = Host::default();
            let (kept, mut loaded) = (table(&host, 40), table(&host, 40));
            let mut randoms = [Random(seed), Random(seed)];
            for round in 0..120 {
                loaded = Structure::try_restore(&host, &loaded.save()).unwrap();
                let expected = play(&kept, &mut randoms[0]);
                assert!(play(&loaded, &mut randoms[1]) == expected, "round {round} of {seed}");
            }
            assert!(kept.save() == loaded.save());
            kept.save()
        });
        assert!(bytes != table(&Host::default(), 40).save());
    }
}

#[test]
fn format_1_opens_whole() {
    let host = Host::default();
    let bytes = include_bytes!("../../abi/structures/table.1.bin");
    let structure = Structure::try_restore(&host, bytes).unwrap();
    let info = structure.info();
    assert_eq!((info.member_count, info.anchor_count, info.is_at_rest), (8, 2, 0));
    assert_eq!((structure.member(2).is_anchored, structure.member(3).user), (1, 9));
    assert_near((3..9).map(|member| structure.member(member).mass).sum(), 2880.0, 1e-5);
    assert!(structure.bonds().iter().any(|bond| bond.health < 0.9));
    assert!(structure.settle().is_empty());
    structure.remove(2);
    assert!(!structure.settle().is_empty());
}

#[test]
fn bytes_that_are_short_damaged_or_later_are_refused() {
    let host = Host::default();
    let bytes = table(&host, 3).save();
    let before = host.info().live_objects;
    let status = |bytes: &[u8]| Structure::try_restore(&host, bytes).err().unwrap();
    for len in (0..bytes.len()).step_by(13) {
        refused(status(&bytes[..len]), KERF_STATUS_BAD_FILE, "cut short");
    }
    for at in (16..bytes.len()).step_by(11) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        refused(status(&damaged), KERF_STATUS_BAD_FILE, "damaged");
    }
    let later = [&bytes[..4], &[2], &bytes[5..]].concat();
    refused(status(&later), KERF_STATUS_UNSUPPORTED, "format 2, from a later release");
    let compound = block(&host, Vec3::ONE).save();
    refused(status(&compound), KERF_STATUS_BAD_FILE, "not a saved structure");
    assert_eq!(host.info().live_objects, before + 1, "only the block's mesh is new");
}

#[test]
fn a_wrong_word_under_a_right_checksum_is_refused_or_harmless() {
    let host = Host::default();
    let bytes = table(&host, 3).save();
    let words = bytes[..bytes.len() - 16].as_chunks().0.iter().map(|&it| u32::from_le_bytes(it));
    let (words, mut taken) = (Vec::from_iter(words), 0);
    for at in 4..words.len() {
        for word in [0, words[at].wrapping_add(1), u32::MAX, 0x7FE0_0000] {
            let mut changed = words.clone();
            changed[at] = word;
            match Structure::try_restore(&host, &sealed(changed)) {
                Ok(structure) => {
                    structure.settle();
                    assert!(structure.bonds().iter().all(|bond| bond.load.is_finite()));
                    assert!(Structure::try_restore(&host, &structure.save()).is_ok(), "word {at}");
                    taken += 1;
                }
                Err(status) => assert!(!checks::status(status)),
            }
        }
    }
    assert!(taken > 100 && taken < 4 * words.len() - 100, "{taken} of {}", words.len());
}

#[test]
fn bless_tmp() {
    std::fs::write("abi/structures/table.1.bin", table(&Host::default(), 6).save()).unwrap();
}
