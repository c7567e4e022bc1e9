//! A word that chooses a cloth, then a saved state without its checksum. Once restored, the cloth
//! is stepped and edited.

#![no_main]

use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::calls::{checks, quick_step, small_host};
use kerf_testkit::cloth::{Cloth, Recipe, race_sheet, sealed};
use kerf_testkit::host::{Host, made, ok};
use kerf_testkit::shapes::cube;

const CLOTHS: u8 = 4;
const CHECKSUM_BYTES: usize = 16;

/// Between them they have all that a state can hold.
fn cloth(host: &Host, number: u8) -> Cloth {
    let recipe = match number {
        0 => Recipe::of_model(host, &race_sheet(3).with(&race_sheet(3).inside_out())),
        _ => Recipe::level(3),
    };
    let recipe = recipe.with(|it| {
        (it.desc.bending, it.settings.wind) = (number.into(), [1.0, 0.0, 0.0]);
        (it.settings.self_collision, it.settings.substep_rate) = ((number == 3).into(), 120.0);
    });
    let cloth = recipe.create(host).pin([0]);
    match number {
        0 => cloth.drag(8, Vec3::ONE, 0.01),
        1 => {
            cloth.bind_to_two_joints(|vertex| vertex as f32 / 8.0);
            cloth.paint(KERF_PAINT_MAX_DISTANCE, |vertex| vertex as f32 / 8.0);
        }
        2 => {
            let (kind, mesh) =
                (KERF_SHAPE_KIND_MESH, cube().mapped(|at| at - 0.501 * Vec3::Y).upload(host));
            let descs = [KerfColliderDesc { kind, mesh, ..Default::default() }, Default::default()];
            let colliders = descs
                .map(|desc| made(|to| unsafe { kerf_collider_create(host.context, &desc, to) }));
            ok(unsafe { kerf_cloth_set_colliders(cloth.0, colliders.as_ptr(), 2) });
        }
        _ => cloth.join(&[[2, 6]], false),
    }
    cloth
}

fn seeds(number: u8) -> [Vec<u8>; 3] {
    let host = small_host();
    let cloth = cloth(&host, number);
    let save = || {
        let state = cloth.save();
        [&[number, 0, 0, 0], &state[..state.len() - CHECKSUM_BYTES]].concat()
    };
    let (fresh, _, moving) = (save(), cloth.step(0.1), save());
    cloth.split([1, 4]);
    cloth.move_to(0, Vec3::Y);
    [fresh, moving, save()]
}

fn all_seeds() -> impl Iterator<Item = Vec<u8>> {
    let format_1 = include_bytes!("../../abi/1.0/states/flag.state");
    let format_1 = [&[0; 4], &format_1[..format_1.len() - CHECKSUM_BYTES]].concat();
    (0..CLOTHS).flat_map(seeds).chain([format_1])
}

libfuzzer_sys::fuzz_target!(init: kerf_fuzz::sow("cloth_state", all_seeds()), |bytes: &[u8]| {
    let Some((&[number, edit, ..], body)) = bytes.split_first_chunk::<4>() else { return };
    let host = small_host();
    let cloth = cloth(&host, number % CLOTHS);
    let before = cloth.save();
    let words = body.as_chunks().0.iter().map(|&word| u32::from_ne_bytes(word)).collect();
    if !checks::status(cloth.try_restore(&sealed(words))) {
        return assert!(cloth.save() == before, "a refusal changed the cloth");
    }
    checks::cloth(cloth.0);
    cloth.step(quick_step(cloth.0) / 4.0);
    checks::status(unsafe {
        match edit % 5 {
            0 => kerf_cloth_split(cloth.0, [3, 4].as_ptr(), 2),
            1 => kerf_cloth_remove(cloth.0, KERF_CLOTH_ELEMENT_PARTICLE, &4, 1),
            2 => kerf_cloth_set_pinned(cloth.0, &2, 1, 1),
            3 => kerf_cloth_detach(cloth.0, [KerfCloth::default(); 4].as_mut_ptr(), 4, &mut 0),
            _ => kerf_cloth_reset(cloth.0),
        }
    });
    cloth.step(quick_step(cloth.0) / 4.0);
    checks::cloth(cloth.0);
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, max_size: usize, seed: u32| {
    kerf_fuzz::mutate_a_word(data, size, max_size, seed)
});
