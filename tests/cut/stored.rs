//! A saved compound loads whole, and cuts to the same bits.

use crate::figure::{Figure, HEAD};
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::assets::load;
use kerf_testkit::calls::checks;
use kerf_testkit::cloth::sealed;
use kerf_testkit::compound::{Compound, compound_desc, part};
use kerf_testkit::host::{Host, refused};
use kerf_testkit::hull::{Solid, hull_around};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::{icosphere, torus};
use kerf_testkit::slice::through;
use kerf_testkit::victim::Victim;

/// All that a host can read of a compound.
fn seen(compound: &Compound) -> impl PartialEq + use<> {
    let hull = |hull| {
        let Solid { vertices, faces, corners, .. } = Solid::read(hull);
        (vertices, faces, corners)
    };
    let hulls = Vec::from_iter(compound.hulls().into_iter().map(hull));
    let lists = (compound.sections(), compound.joints(), compound.colliders(), hulls);
    (compound.info(), lists, Model::read(compound.whole_mesh()), compound.weigh(None))
}

fn assert_loads_whole_over_generations(host: &Host, mut whole: Compound, random: &mut Random) {
    for round in 0..6 {
        let bytes = whole.save();
        let loaded = Compound::try_restore(host, &bytes).unwrap();
        assert!(seen(&loaded) == seen(&whole) && loaded.save() == bytes, "round {round}");
        let desc = KerfSliceDesc {
            islands: round % 3,
            hull_inset: if round > 1 { 0.002 } else { 0.0 },
            ..through(Vec3::from(whole.weigh(None).center.map(|it| it as f32)), random.direction())
        };
        let shatter = KerfFractureDesc { cell_count: 3, slice: &desc, ..Default::default() };
        let [first, second] = [&whole, &loaded]
            .map(|it| if round == 3 { it.fracture(&shatter) } else { it.slice(&desc) }.compounds());
        assert!(first.iter().map(seen).eq(second.iter().map(seen)), "round {round}");
        whole = first
            .into_iter()
            .max_by(|a, b| a.weigh(None).mass.total_cmp(&b.weigh(None).mass))
            .unwrap();
    }
}

#[test]
fn a_loaded_compound_cuts_to_the_same_bits() {
    let (host, mut random) = (Host::default(), Random(2));
    let real = ["meshes/spot.obj", "meshes/spot_hollow.obj", "props/table_medium_tablecloth.glb"]
        .map(load);
    for model in real.into_iter().flatten().chain([torus(12, 8), icosphere(1).inside_out()]) {
        let collider =
            KerfPartCollider { hull: hull_around(&host, &model.positions()), ..Default::default() };
        let whole =
            Compound::create(&host, &compound_desc(&[part(model.upload(&host))], &[collider], &[]));
        assert_loads_whole_over_generations(&host, whole, &mut random);
    }
    let knight = Victim::load(&host, "characters/Knight.glb").map(|it| it.compound);
    for whole in knight.into_iter().chain([Figure::compound(&host)]) {
        assert_loads_whole_over_generations(&host, whole, &mut random);
    }
}

#[test]
fn format_1_opens_whole() {
    let host = Host::default();
    let head =
        Compound::try_restore(&host, include_bytes!("../../abi/compounds/head.1.kerf")).unwrap();
    assert_eq!(
        (head.parts(), head.owned_joints(), head.info().joint_count),
        (vec![1, 3, 4], vec![HEAD], 6)
    );
    assert!((head.weigh(None).mass - 36.0).abs() < 1e-3);
    assert_eq!(head.colliders(), [KerfCompoundCollider { source: 1, joint: HEAD, is_trimmed: 1 }]);
    assert_eq!(head.slice(&through(Vec3::Y * 1.55, Vec3::Y)).info.piece_count, 2);
}

#[test]
fn bytes_that_are_short_damaged_or_later_are_refused() {
    let host = Host::default();
    let bytes = Figure::compound(&host).save();
    let (before, status) = (host.info().live_objects, |bytes: &[u8]| {
        Compound::try_restore(&host, bytes).err().unwrap()
    });
    for len in (0..bytes.len()).step_by(7) {
        refused(status(&bytes[..len]), KERF_STATUS_BAD_FILE, "cut short");
    }
    for at in (16..bytes.len()).step_by(5) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        refused(status(&damaged), KERF_STATUS_BAD_FILE, "damaged");
    }
    refused(
        status(&[&bytes[..4], &[2], &bytes[5..]].concat()),
        KERF_STATUS_UNSUPPORTED,
        "format 2, from a later release",
    );
    refused(status(b"glTF and so on, for a while"), KERF_STATUS_BAD_FILE, "not a saved compound");
    assert_eq!(host.info().live_objects, before);
    assert!(
        Compound::try_restore(&host, &[&[0], &bytes[..]].concat()[1..]).is_ok(),
        "at any alignment"
    );
}

#[test]
fn a_wrong_word_under_a_right_checksum_is_refused_or_harmless() {
    let (host, mut random) = (Host::default(), Random(6));
    let pieces = Figure::compound(&host)
        .slice(&KerfSliceDesc { hull_inset: 0.01, ..through(Vec3::Y * 1.2, Vec3::Y) })
        .compounds();
    let bytes = pieces[0].save();
    let words = Vec::from_iter(
        bytes[..bytes.len() - 16].as_chunks().0.iter().map(|&it| u32::from_le_bytes(it)),
    );
    let mut taken = 0;
    for at in 4..words.len() {
        let mut changed = words.clone();
        changed[at] =
            [0, 1, words[at].wrapping_add(1), u32::MAX, 1e11f32.to_bits()][random.below(5)];
        match Compound::try_restore(&host, &sealed(changed)) {
            Ok(compound) => (checks::cut_compound(compound.0), taken += 1).0,
            Err(status) => assert!(!checks::status(status)),
        }
    }
    assert!(taken > 100 && taken < words.len() - 100, "{taken} of {}", words.len());
}
