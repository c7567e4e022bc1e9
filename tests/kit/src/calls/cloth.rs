//! Making, holding and stepping cloth.

use super::checks::{self, finite};
use super::choices::narrow;
use super::geometry::JOINTS;
use super::handles::{peek, sized};
use super::{Session, meshes};
use crate::cloth::{Cloth, read_vertices};
use crate::host::{buffer, stream};
use crate::model::Vertex;
use kerf::ffi::*;
use kerf::glam::DVec3;
use std::ptr::null;

/// Enough for contacts and tears to develop, and few enough to stay quick at any rate.
const MAX_SUBSTEPS: f32 = 12.0;

/// Makes an edit, and checks that the cloth is sound after it, or untouched if it was refused.
pub fn edit(s: &Session, edit: impl FnOnce(KerfCloth, KerfClothInfo) -> Option<()>) -> Option<()> {
    let cloth = s.pick::<KerfCloth>()?;
    let about = peek(cloth, kerf_cloth_get_info);
    let before = (!s.must_refuse.get()).then(|| Cloth(cloth).save());
    let outcome = edit(cloth, about);
    match (outcome, before) {
        (Some(()), _) => {
            checks::cloth(cloth);
            checks::saved_state(cloth);
        }
        (None, Some(before)) => assert!(Cloth(cloth).save() == before, "a refusal changed a cloth"),
        (None, None) => {}
    }
    outcome
}

fn material(s: &Session) -> Option<KerfClothMaterial> {
    let mut it = KerfClothMaterial::default();
    call!(s, kerf_cloth_material_set_preset(&mut it, s.below(4)))?;
    for _ in 0..s.below(4) {
        let fields = [
            &mut it.density,
            &mut it.stretch_compliance,
            &mut it.bend_compliance,
            &mut it.thickness,
            &mut it.static_friction,
            &mut it.kinetic_friction,
            &mut it.drag,
            &mut it.lift,
        ];
        let field = fields.into_iter().nth(s.below(8) as usize)?;
        *field = s.amount(*field);
    }
    Some(it)
}

fn settings(s: &Session) -> KerfClothSettings {
    let mut it = KerfClothSettings { self_collision: s.flag(), ..Default::default() };
    for _ in 0..s.below(5) {
        match s.below(15) {
            0 => it.tear_strain = s.amount(0.05),
            1 => it.gravity = s.vector().to_array().map(|part| narrow(20.0 * part)),
            2 => it.wind = s.vector().to_array().map(|part| narrow(20.0 * part)),
            3 => it.damping = s.amount(1.0),
            4 => it.max_speed = s.amount(1.0),
            5 => it.air_density = s.amount(1.0),
            6 => it.gust_strength = s.amount(1.0),
            7 => it.gust_frequency = s.amount(1.0),
            8 => it.linear_inertia = s.fraction(),
            9 => it.angular_inertia = s.fraction(),
            10 => it.substep_rate = s.amount(120.0),
            11 => it.max_step = s.amount(0.1),
            12 => it.sleep_speed = s.amount(1.0),
            13 => it.jump_speed = s.amount(5.0),
            _ => it.tether_scale = 1.0 + s.amount(0.5),
        }
    }
    it
}

pub fn create(s: &Session) -> Option<()> {
    let (material, settings) = (material(s)?, settings(s));
    s.trace(&(material, settings));
    let mut desc = KerfClothDesc {
        bending: s.below(4),
        material: &material,
        settings: &settings,
        units_per_meter: s.length(1.0).abs().clamp(1e-6, 1e6),
        rest_flat: s.flag(),
        tethers: s.flag(),
        brace_quads: s.flag(),
        ..Default::default()
    };
    if s.rarely(3) {
        desc.mesh = s.pick()?;
    } else {
        let [across, down] =
            [DVec3::X, DVec3::Z].map(|axis| s.span(axis + s.vector() / 2.0).into());
        let (origin, [columns, rows]) = (s.place().into(), [(); 2].map(|()| 2 + s.below(5)));
        desc.grid = KerfClothGrid { origin, across, down, columns, rows, winding: s.flag() };
    }
    let mut cloth = KerfCloth::default();
    call!(s, kerf_cloth_create(s.context(), &desc, &mut cloth))?;
    s.keep(cloth)
}

/// The longest step that is quick.
pub fn quick_step(cloth: KerfCloth) -> f32 {
    MAX_SUBSTEPS / peek(cloth, kerf_cloth_get_settings).substep_rate
}

pub fn step(s: &Session) -> Option<()> {
    let mut cloths = s.pick_several::<KerfCloth>(1, 2)?;
    cloths.dedup();
    let seconds = cloths.iter().map(|&cloth| quick_step(cloth)).fold(s.amount(0.1), f32::min);
    s.trace(&cloths);
    for _ in 0..1 + s.below(3) {
        call!(s, kerf_cloth_step(cloths.as_ptr(), cloths.len() as u32, seconds))?;
    }
    cloths.into_iter().for_each(checks::cloth);
    Some(())
}

pub fn adjust(s: &Session) -> Option<()> {
    let material = if s.rarely(2) { Some(material(s)?) } else { None };
    edit(s, |cloth, _| match material {
        Some(material) => call!(s, kerf_cloth_set_material(cloth, &material))
            .inspect(|()| assert_eq!(peek(cloth, kerf_cloth_get_material), material)),
        None => call!(s, kerf_cloth_set_settings(cloth, &settings(s))),
    })
}

pub fn place(s: &Session) -> Option<()> {
    edit(s, |cloth, _| match s.below(6) {
        0 | 1 => call!(s, kerf_cloth_set_transform(cloth, &s.rigid_transform())),
        2 => call!(s, kerf_cloth_teleport(cloth, &s.rigid_transform())),
        3 => call!(s, kerf_cloth_reset(cloth)),
        _ => {
            let matrices = s.matrices();
            s.trace(&matrices);
            call!(s, kerf_cloth_set_pose(cloth, matrices.as_ptr(), JOINTS, 0))
        }
    })
}

pub fn hold(s: &Session) -> Option<()> {
    edit(s, |cloth, about| {
        let particles = s.several(1, 4, || s.index(about.particle_count));
        let (count, position) = (particles.len() as u32, s.place().to_array());
        s.trace(&(&particles, position));
        match s.below(6) {
            0 | 1 => call!(s, kerf_cloth_set_pinned(cloth, particles.as_ptr(), count, 1)),
            2 => call!(s, kerf_cloth_set_pinned(cloth, particles.as_ptr(), count, 0)),
            3 => {
                let target = if s.rarely(4) { null() } else { position.as_ptr() };
                call!(s, kerf_cloth_drag(cloth, particles[0], target, s.amount(0.01)))
            }
            _ => {
                let moves: Vec<_> = particles
                    .iter()
                    .map(|&particle| KerfClothMove { particle, position })
                    .collect();
                call!(s, kerf_cloth_move(cloth, moves.as_ptr(), count, 0))
            }
        }
    })
}

pub fn paint(s: &Session) -> Option<()> {
    edit(s, |cloth, about| {
        let property = s.below(5);
        let value =
            || if property < KERF_PAINT_MAX_DISTANCE { s.amount(1.0) } else { s.slack(0.1) };
        let values = s.pattern(about.vertex_count, value);
        s.trace(&values);
        call!(s, kerf_cloth_paint(cloth, property, &stream(&values, KERF_FORMAT_F32, 1)))
    })
}

pub fn bind_skin(s: &Session) -> Option<()> {
    edit(s, |cloth, about| {
        let (joints, weights) = meshes::skin(s, &Vec::from_iter(0..about.vertex_count as usize));
        let desc = KerfClothSkinDesc {
            joint_count: JOINTS,
            joints: stream(&joints, KERF_FORMAT_U32, 2),
            weights: stream(&weights, KERF_FORMAT_F32, 2),
            backstop_radius: s.amount(0.5),
            ..Default::default()
        };
        s.trace(&(desc, &weights));
        call!(s, kerf_cloth_bind_skin(cloth, if s.rarely(8) { null() } else { &raw const desc }))
    })
}

pub fn create_detail(s: &Session) -> Option<()> {
    let (cloth, mesh) = (s.pick::<KerfCloth>()?, s.pick::<KerfMesh>()?);
    let mut detail = KerfClothDetail::default();
    call!(s, kerf_cloth_detail_create(cloth, mesh, &mut detail))?;
    s.keep(detail)
}

pub fn read_detail(s: &Session) -> Option<()> {
    let (detail, mut vertices) = (s.pick::<KerfClothDetail>()?, vec![Vertex::default(); 128]);
    read_vertices(&mut vertices, |buffers, count| {
        call!(s, kerf_cloth_detail_read_vertices(detail, buffers, 1 + s.below(count)));
        KERF_STATUS_OK
    });
    vertices.iter().for_each(|vertex| finite!(vertex));
    Some(())
}

pub fn follow_cuts(s: &Session) -> Option<()> {
    let (detail, mut about) = (s.pick::<KerfClothDetail>()?, sized::<KerfClothDetailInfo>());
    call!(s, kerf_cloth_detail_follow_cuts(detail, &mut about))?;
    let [mut indices, mut origins] =
        [about.index_count, about.vertex_count].map(|count| vec![0u32; count as usize]);
    call!(s, kerf_cloth_detail_read_indices(detail, &buffer(&mut indices, KERF_FORMAT_U32, 1)))?;
    call!(s, kerf_cloth_detail_read_origins(detail, &buffer(&mut origins, KERF_FORMAT_U32, 1)))?;
    checks::all_below(&indices, origins.len());
    checks::all_below(&origins, origins.len());
    Some(())
}

/// The mesh is often not the one that the cloth was made from.
pub fn read_section(s: &Session) -> Option<()> {
    let (cloth, mesh, section) = (s.pick::<KerfCloth>()?, s.pick::<KerfMesh>()?, s.index(2));
    let mut about = sized::<KerfClothSectionInfo>();
    call!(s, kerf_cloth_read_section(cloth, mesh, section, null(), 0, null(), &mut about))?;
    let mut vertices = vec![Vertex::default(); about.vertex_count as usize];
    let mut indices = vec![0u32; about.index_count as usize];
    let to = buffer(&mut indices, KERF_FORMAT_U32, 1);
    read_vertices(&mut vertices, |buffers, _| {
        call!(s, kerf_cloth_read_section(cloth, mesh, section, buffers, 2, &to, &mut about));
        KERF_STATUS_OK
    });
    vertices.iter().for_each(|vertex| finite!(vertex));
    checks::all_below(&indices, vertices.len());
    Some(())
}

pub fn group(s: &Session) -> Option<()> {
    let mut cloths = s.pick_several::<KerfCloth>(1, 3)?;
    cloths.dedup();
    s.trace(&cloths);
    call!(s, kerf_cloth_set_group(cloths.as_ptr(), cloths.len() as u32))?;
    step(s)
}

pub fn pin_to_collider(s: &Session) -> Option<()> {
    edit(s, |cloth, about| {
        let particles = s.several(0, 3, || s.index(about.particle_count));
        let listed = if particles.is_empty() { null() } else { particles.as_ptr() };
        s.trace(&particles);
        call!(s, kerf_cloth_attach(cloth, s.pick()?, listed, particles.len() as u32))
    })
}

pub fn raycast(s: &Session) -> Option<()> {
    let (cloth, mut hit) = (s.pick::<KerfCloth>()?, sized::<KerfClothHit>());
    call!(s, kerf_cloth_raycast(cloth, &s.ray(), &mut hit))?;
    finite!(hit.distance, hit.point);
    Some(())
}
