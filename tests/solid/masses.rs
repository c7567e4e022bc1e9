//! Every piece of a real prop can be a rigid body.

use crate::*;
use kerf_testkit::assets::load;
use kerf_testkit::props::props;
use kerf_testkit::random::Random;

fn assert_on_every_prop(judge: impl Fn(&Model, KerfMesh, f64) -> Verdict) {
    let tree = load("props/tree/scene.gltf").map(|tree| ("tree".to_owned(), tree));
    assert_all(props().into_iter().chain(tree).map(|(name, model)| {
        let host = Host::default();
        let mesh = model.upload(&host);
        (name, judge(&model, mesh, mesh_mass(mesh).volume))
    }));
}

#[test]
fn each_prop_has_a_sound_mass() {
    assert_on_every_prop(|_, mesh, _| mass_fault(mesh).map_or(Ok(()), Err));
}

/// Each has some solid: the banners have brackets, and the tree has a trunk.
#[test]
fn each_prop_fractures_into_sound_pieces_with_contacts() {
    assert_on_every_prop(|model, mesh, volume| {
        (0..3).try_for_each(|seed| {
            let cut = Cut::fractured(mesh, &twenty_cells(seed));
            broken_soundly(&cut, model, volume, true)
                .map_err(|fault| format!("{fault}, with seed {seed}"))
        })
    });
}

#[test]
fn each_prop_is_sliced_into_sound_islands() {
    assert_on_every_prop(|model, mesh, volume| {
        let mut random = Random(1);
        (0..10).try_for_each(|_| {
            let plane = Plane::random(model, &mut random);
            let cut =
                Cut::of(mesh, &KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, ..plane.desc() });
            sound_masses(&cut, volume).map_err(|fault| format!("{fault}, by {plane}"))
        })
    });
}
