//! The steps of dressing, each against the shapes that it was given.

use kerf::ffi::*;
use kerf::glam::{Vec2, Vec3};
use kerf_testkit::assets::load;
use kerf_testkit::dressing::{dense_skirt, doll};
use kerf_testkit::host::{Host, buffer, list, made, ok, refused};
use kerf_testkit::model::Model;
use kerf_testkit::shapes::icosphere;
use kerf_testkit::wardrobe::Garment;
use std::collections::BTreeSet;

const UP: *const f32 = [0.0, 1.0, 0.0].as_ptr();

fn proxy_of(host: &Host, model: &Model, count: u32) -> Model {
    Model::read(made(|out| unsafe { kerf_mesh_create_proxy(model.upload(host), count, out) }))
}

/// The edges that only one triangle has. No edge may run the same way twice.
fn borders(model: &Model) -> Vec<[Vec3; 2]> {
    let all = model.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let edges = BTreeSet::from_iter(all);
    assert_eq!(edges.len(), 3 * model.triangles.len());
    let open = edges.iter().filter(|&&[a, b]| !edges.contains(&[b, a]));
    open.map(|ends| ends.map(|end| model.vertices[end as usize].position)).collect()
}

fn border_length(model: &Model) -> f32 {
    borders(model).iter().map(|[a, b]| a.distance(*b)).sum()
}

/// The skirt with an outside, a rim at each end, and a button.
fn thick(skirt: &Model) -> Model {
    let outside =
        skirt.clone().mapped(|at| at + (at - Vec3::Z * 0.02).with_y(0.0).normalize() * 0.008);
    let (count, mut thick) =
        (skirt.vertices.len() as u32, outside.with(&skirt.clone().inside_out()));
    for [a, b] in (0..120).map(|at| [at, (at + 1) % 120]) {
        let [c, d] = [b, a].map(|at| at + count - 120);
        thick.triangles.extend(
            [[a, b], [c, d]]
                .into_iter()
                .flat_map(|[a, b]| [[a, b, b + count], [a, b + count, a + count]]),
        );
    }
    thick.with(&icosphere(2).mapped(|at| at * 0.01 + Vec3::new(0.0, 0.9, 0.24)))
}

#[test]
fn a_dense_two_sided_thick_or_messy_skirt_gives_one_even_sheet_with_its_borders() {
    let (host, skirt) = (Host::default(), dense_skirt().model);
    let mut turned = skirt.clone();
    turned.triangles.iter_mut().step_by(7).for_each(|it| it.swap(0, 1));
    let lined = skirt
        .clone()
        .with(&skirt.clone().inside_out().mapped(|at| at * Vec3::new(0.99, 1.0, 0.99)));
    let two_sided = skirt.clone().with(&skirt.clone().inside_out());
    for (name, model) in [
        ("plain", &skirt),
        ("turned", &turned),
        ("two-sided", &two_sided),
        ("lined", &lined),
        ("thick", &thick(&skirt)),
    ] {
        let proxy = proxy_of(&host, model, 500);
        assert_eq!(proxy.vertices.len(), 500, "{name}");
        assert!((proxy.area() / skirt.area() - 1.0).abs() < 0.03, "{name}");
        assert!((border_length(&proxy) / border_length(&skirt) - 1.0).abs() < 0.03, "{name}");
        assert!(borders(&proxy).iter().flatten().all(|at| (at.y - 0.75).abs() > 0.299), "{name}");
        for [a, b, c] in proxy.triangles.iter().map(|&it| proxy.corners(it)) {
            let (longest, across) =
                (a.distance(b).max(b.distance(c)).max(c.distance(a)), (b - a).cross(c - a));
            assert!(across.length() > 0.25 * longest * longest, "{name} has a sliver");
            assert!(across.dot(a.with_y(0.0)) > 0.0, "{name} faces in");
        }
    }
}

#[test]
fn corners_and_real_borders_are_kept_or_the_count_is_refused() {
    let (host, cape) = (Host::default(), Garment::cape().model);
    let kept = proxy_of(&host, &cape, 30).positions();
    assert!([0, 23, 840, 863].iter().all(|&corner| kept.contains(&cape.vertices[corner].position)));
    let status = unsafe {
        kerf_mesh_create_proxy(dense_skirt().model.upload(&host), 8, &mut KerfMesh::default())
    };
    refused(status, KERF_STATUS_INVALID_ARGUMENT, "to keep its borders");
    for name in ["cipc_dress", "makehuman_skirt", "makehuman_tights"] {
        let Some(model) = load(&format!("cloth/{name}.obj")) else { return };
        let proxy = proxy_of(&host, &model, 400);
        assert!(proxy.vertices.len() <= 400 && !borders(&proxy).is_empty());
        // Pleats that are narrower than an edge take up to half of the area with them.
        let least = if name == "cipc_dress" { 0.5 } else { 0.85 };
        assert!((least..1.02).contains(&(proxy.area() / model.area())), "{name}");
    }
}

#[test]
fn weights_are_the_legs_beside_them_and_smooth_between() {
    let (host, skirt) = (Host::default(), dense_skirt().model);
    let skinned = made(|out| unsafe {
        kerf_mesh_transfer_weights(skirt.upload(&host), doll(&host), UP, out)
    });
    let [joints, weights] = [KERF_ATTRIBUTE_JOINTS, KERF_ATTRIBUTE_WEIGHTS].map(|attribute| {
        let mut rows = vec![[0f32; 4]; 6000];
        let field =
            KerfVertexBuffer { attribute, set: 0, buffer: buffer(&mut rows, KERF_FORMAT_F32, 4) };
        ok(unsafe { kerf_mesh_read_vertices(skinned, &field, 1) });
        rows
    });
    let on = |joint: f32, at: usize| {
        (0..4).map(|it| f32::from(joints[at][it] == joint) * weights[at][it]).sum::<f32>()
    };
    assert!((0..120).all(|at| on(0.0, at) > 0.99), "the waistband is the trunk's");
    // The hem starts at the front, and reaches the left leg's side after a quarter.
    assert!(
        on(1.0, 5880 + 30) > 0.75
            && on(2.0, 5880 + 90) > 0.75
            && (on(1.0, 5880) - on(2.0, 5880)).abs() < 0.2
    );
    assert!((5880..5999).all(|at| (on(1.0, at) - on(1.0, at + 1)).abs() < 0.08));
}

#[test]
fn a_skirt_is_held_at_its_waistband_and_is_freer_further_down() {
    let (host, mut limits) = (Host::default(), vec![Vec2::ZERO; 6000]);
    let (skirt, out) = (dense_skirt().model.upload(&host), buffer(&mut limits, KERF_FORMAT_F32, 2));
    ok(unsafe { kerf_mesh_find_holds(skirt, doll(&host), UP, &out) });
    assert!(
        limits[..120].iter().all(|it| it.x == 0.0) && limits[360..].iter().all(|it| it.x > 0.0)
    );
    assert!((0..6000 - 600).all(|at| limits[at + 600].x > limits[at].x));
}

#[test]
fn capsules_lie_on_the_limbs() {
    let host = Host::default();
    let body = doll(&host);
    let capsules =
        list(|to, room, count| unsafe { kerf_mesh_fit_capsules(body, to, room, 0, count) });
    let gap = |joint: u32, point: Vec3| {
        let balls = capsules.iter().filter(|it| it.joint == joint).flat_map(|it| {
            (0..=100u8).map(|step| f32::from(step) / 100.0).map(move |share| {
                let radius = it.start_radius + (it.end_radius - it.start_radius) * share;
                Vec3::from(it.start).lerp(it.end.into(), share).distance(point) - radius
            })
        });
        balls.fold(f32::MAX, f32::min)
    };
    for height in [0.3, 0.48, 0.66] {
        let half_width = 0.075 * (1.0 - ((height - 0.48) / 0.48f32).powi(2)).sqrt();
        assert!(gap(1, Vec3::new(0.09 + half_width, height, 0.02)).abs() < 0.015);
        assert!(gap(2, Vec3::new(-0.09, height, 0.02 - half_width)).abs() < 0.015);
    }
}
