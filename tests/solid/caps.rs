//! Caps where closed shells share corners, abut or overlap. Closure and volume cannot see a
//! triangle that is turned over, as another cancels it, so these tests take signed areas.

use crate::*;
use kerf::glam::{DVec3, Vec3};
use kerf_testkit::cross_section::{ROUNDINGS, distance};
use kerf_testkit::fracture::cells_of;
use kerf_testkit::messy::{frame, heap_of_boxes};
use kerf_testkit::random::Random;
use kerf_testkit::slice::cap_triangles;

/// The area that roundings can turn over: a sliver as long as the model.
fn sliver(model: &Model) -> f64 {
    ROUNDINGS * model.rounding() * model.diagonal()
}

/// Whether no triangle of a piece's caps reaches out of the solids.
pub fn within(solids: &Model, piece: &Model) -> Verdict {
    let caps = cap_triangles(piece).into_iter().map(|triangle| piece.corners(triangle));
    let slack = if solids.triangles.is_empty() { 0.0 } else { TOLERANCE * solids.diagonal() };
    let samples = |[a, b, c]: [DVec3; 3]| {
        let middle = (a + b + c) / 3.0;
        [middle, a.lerp(middle, 0.3), b.lerp(middle, 0.3), c.lerp(middle, 0.3)]
    };
    caps.flat_map(samples).try_for_each(|point| {
        let is_inside = solids.winding_number(point.as_vec3()) > 0.5;
        let is_close = || distance(solids, point) <= slack;
        require(is_inside || is_close(), || format!("a cap spans the air at {point}"))
    })
}

fn sliced_upright(shape: &Messy, plane: Plane, cut: &Cut) -> Verdict {
    let (mut upright, mut turned) = (0.0, 0.0);
    let pieces = cut.models();
    for (piece, index) in pieces.iter().zip(0..) {
        let own = if cut.side(index) == KERF_SIDE_FRONT { plane } else { plane.reversed() };
        let areas = own.signed_cap_areas(piece);
        (upright, turned) = (upright + areas[0] / 2.0, turned + areas[1] / 2.0);
    }
    require(turned <= sliver(&shape.model), || {
        format!("caps of {upright} upright and {turned} turned over")
    })?;
    pieces.iter().try_for_each(|piece| within(&shape.solids, piece))?;
    require(pieces.iter().all(Model::is_closed), || "a piece is open".to_owned())?;
    cut_as_meant(shape, plane, cut)
}

/// An inner face lies half way to another cell's point, and must face that point.
fn broken_upright(shape: &Messy, points: &[Vec3], cut: &Cut) -> Verdict {
    for (piece, index) in cut.models().iter().zip(0..) {
        let own = points[cut.cell(index) as usize].as_dvec3();
        let others = points.iter().map(|point| point.as_dvec3()).filter(|&other| other != own);
        let walls: Vec<_> = others
            .map(|it| Plane { point: it.midpoint(own), normal: (it - own).normalize() })
            .collect();
        let turned_area = |triangle| {
            let [a, b, c] = piece.corners(triangle);
            let gap = |wall: &Plane| {
                [a, b, c].map(|corner| wall.height(corner).abs()).iter().sum::<f64>()
            };
            let wall = walls.iter().min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap();
            ((c - a).cross(b - a).dot(wall.normal) / 2.0).max(0.0)
        };
        let turned: f64 = cap_triangles(piece).into_iter().map(turned_area).sum();
        require(turned <= sliver(&shape.model), || {
            format!("piece {index} has {turned} turned over")
        })?;
        within(&shape.solids, piece)?;
        require(piece.is_closed(), || format!("piece {index} is open"))?;
    }
    sound_masses(cut, shape.volume())
}

/// The frame and many heaps, each as it was made and in one random place.
fn heaps() -> impl Iterator<Item = (Messy, u64)> {
    placements(vec![frame()], 10).chain(placements((0..100).map(heap_of_boxes).collect(), 1))
}

/// Which loops meet at a shared corner depends on the order of the bars, so every order is cut.
#[test]
fn a_frame_keeps_its_opening() {
    let (host, frame) = (Host::default(), frame());
    let normal = DVec3::new(-0.02, 1.0, 0.01);
    let plane =
        Plane { point: normal * 0.01 / normal.length_squared(), normal: normal.normalize() };
    let bars: Vec<_> = frame.model.triangles.chunks(12).collect();
    let orders = (0..256).map(|code| [0, 2, 4, 6].map(|shift| code >> shift & 3));
    let orders = orders.filter(|order: &[usize; 4]| (0..4).all(|bar| order.contains(&bar)));
    let descs = [("plane", plane.desc()), ("blade", blade_along(&host, plane, &frame.model))];
    assert_all(orders.flat_map(|order| {
        let model = Model { triangles: order.map(|bar| bars[bar]).concat(), ..frame.model.clone() };
        descs.map(|(name, desc)| {
            let cut = Cut::of(model.upload(&host), &desc);
            let caps = cut.models().iter().map(cap_area).sum::<f64>() / 2.0;
            let verdict = sliced_upright(&frame, plane, &cut).and(near(
                "the cap",
                caps,
                0.4 * normal.length(),
                1.0,
            ));
            (format!("bars {order:?} by a {name}"), verdict)
        })
    }));
}

#[test]
fn no_cap_of_a_slice_is_turned_over_or_spans_an_opening() {
    let mut random = Random(1);
    assert_all(heaps().map(|(shape, _)| {
        let host = Host::default();
        let mesh = shape.model.upload(&host);
        let verdict =
            [KERF_ISLANDS_NONE, KERF_ISLANDS_TOUCHING].repeat(3).into_iter().map(|islands| {
                let plane = Plane::random(&shape.model, &mut random);
                let cut = Cut::of(mesh, &KerfSliceDesc { islands, ..plane.desc() });
                sliced_upright(&shape, plane, &cut).map_err(|fault| format!("{fault}, by {plane}"))
            });
        let verdict = verdict.fold(Ok(()), Result::and);
        (shape.name, verdict)
    }));
}

#[test]
fn no_inner_face_of_a_fracture_is_turned_over_or_spans_an_opening() {
    let mut random = Random(2);
    assert_all(heaps().map(|(shape, _)| {
        let (host, (min, max)) = (Host::default(), shape.model.bounds());
        let points: Vec<_> = (0..2 + random.below(10)).map(|_| random.point(min, max)).collect();
        let cut = Cut::fractured(shape.model.upload(&host), &cells_of(&points));
        let verdict = broken_upright(&shape, &points, &cut);
        (shape.name, verdict)
    }));
}
