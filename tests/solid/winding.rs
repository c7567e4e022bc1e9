//! Random cuts, judged by the generalised winding number (Jacobson, Kavan and Sorkine-Hornung,
//! "Robust inside-outside segmentation using generalized winding numbers", 2013).

use crate::*;
use kerf_testkit::assets::load;
use kerf_testkit::messy::{all, solids};
use kerf_testkit::props::props;
use kerf_testkit::random::Random;

const CUTS: usize = 20;

/// Describes each of a model's cuts that leaves a hole in `judge` or caps the air around it.
/// The name is the seed, so a model gets the same planes in every test.
pub fn bad_cuts(name: &str, model: &Model, judge: &Model) -> Vec<String> {
    let host = Host::default();
    let mut random = Random(kerf_testkit::host::hash_words(0, name.bytes().map(u32::from)));
    let mesh = model.upload(&host);
    let fault = |_| {
        let plane = Plane::random(model, &mut random);
        let halves = Cut::of(mesh, &plane.desc()).models();
        assert_eq!(halves.len(), 2, "{name} is not cut by {plane}");
        Some(format!("{plane}: {}", plane.misjudged(judge, &halves)?))
    };
    (0..CUTS).filter_map(fault).collect()
}

/// Each case is a name, a model and its judge.
#[track_caller]
fn assert_bad_cuts_in_a_hundred<'a>(
    most: usize,
    cases: impl Iterator<Item = (&'a str, &'a Model, &'a Model)>,
) {
    let (mut bad, mut made, mut report) = (0, 0, String::new());
    for (name, model, judge) in cases {
        let faults = bad_cuts(name, model, judge);
        (bad, made) = (bad + faults.len(), made + CUTS);
        if !faults.is_empty() {
            report += &format!("\n{name}: {} of {CUTS}\n  {}", faults.len(), faults.join("\n  "));
        }
    }
    println!("{bad} of {made} cuts are bad");
    assert!(100 * bad <= most * made, "{bad} of {made} cuts are bad:{report}");
}

#[test]
fn at_most_one_cut_in_a_hundred_of_the_props_is_bad() {
    assert_bad_cuts_in_a_hundred(1, props().iter().map(|(name, model)| (&name[..], model, model)));
}

#[test]
fn no_cut_of_a_wall_a_column_stairs_or_a_chair_is_bad() {
    let names = ["wall.glb", "column.glb", "stairs.glb", "chair.glb"];
    let props: Vec<_> =
        names.iter().filter_map(|name| Some((*name, load(&format!("props/{name}"))?))).collect();
    assert_bad_cuts_in_a_hundred(0, props.iter().map(|(name, model)| (*name, model, model)));
}

#[test]
fn at_most_one_cut_in_a_hundred_of_the_messy_solids_is_bad() {
    let shapes = placements(solids(), 2).map(|(shape, _)| shape);
    let shapes: Vec<_> = shapes.filter(|shape| !shape.has_turned_faces).collect();
    assert_bad_cuts_in_a_hundred(1, shapes.iter().map(|it| (&it.name[..], &it.model, &it.model)));
}

/// Turned faces, crowds of leaves and a tile's open underside mislead a mesh's own winding number,
/// or leave it near a half. That of the sound solids is whole everywhere.
#[test]
fn no_cut_of_a_messy_shape_disagrees_with_its_sound_twin() {
    let shapes: Vec<_> = placements(all(), 2).map(|(shape, _)| shape).collect();
    assert_bad_cuts_in_a_hundred(0, shapes.iter().map(|it| (&it.name[..], &it.model, &it.solids)));
}
