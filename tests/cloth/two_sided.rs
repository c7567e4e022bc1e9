//! Meshes that hold a reversed copy of themselves.

use crate::assert_near;
use crate::blades::swing;
use crate::meshes::{live, tube};
use crate::state_layout::State;
use kerf::ffi::*;
use kerf::glam::Vec3;
use kerf_testkit::cloth::{Cloth, Recipe, race_sheet, sealed};
use kerf_testkit::host::{Host, ok};
use kerf_testkit::model::Model;
use kerf_testkit::random::Random;
use kerf_testkit::shapes::on_circle;

const SIDE: u32 = 7;
/// Cotton's, in kg/m².
const DENSITY: f32 = 0.15;

/// An upright square metre, whose UVs are its X and its depth.
fn flag() -> Model {
    race_sheet(SIDE).mapped(|at| Vec3::new(at.x, -at.z, 0.0))
}

/// How an artist's tool may have made the back of a mesh of [`race_sheet`]'s quads.
#[derive(Clone, Copy, Debug)]
struct Lining {
    is_interleaved: bool,
    shares_vertices: bool,
    has_other_diagonals: bool,
}

impl Lining {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|bits| Self {
            is_interleaved: bits & 1 != 0,
            shares_vertices: bits & 2 != 0,
            has_other_diagonals: bits & 4 != 0,
        })
    }

    fn add_to(self, front: &Model) -> Model {
        let mut model = front.clone();
        let offset = if self.shares_vertices { 0 } else { front.vertices.len() as u32 };
        model.vertices.extend(&front.vertices[..offset as usize]);
        let reversed = |&[[a, b, c], [_, _, d]]: &[[u32; 3]; 2]| match self.has_other_diagonals {
            true => [[a, d, b], [b, d, c]],
            false => [[a, c, b], [a, d, c]],
        };
        let backs = front.triangles.as_chunks().0.iter().flat_map(reversed);
        let backs = backs.map(|corners| corners.map(|at| at + offset));
        if self.is_interleaved {
            model.triangles =
                front.triangles.iter().zip(backs).flat_map(|(&a, b)| [a, b]).collect();
        } else {
            model.triangles.extend(backs);
        }
        model
    }
}

fn in_wind(host: &Host, model: &Model) -> Cloth {
    Recipe::of_model(host, model).with(|it| it.settings.wind = [4.0, 0.0, 2.0]).create(host)
}

/// Each drawn triangle's particles from the lowest on, sorted.
fn faces(cloth: Cloth) -> Vec<[u32; 3]> {
    let particles = cloth.vertex_particles();
    let from_lowest = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|at| particles[at as usize]);
        [a, b, c].min([b, c, a]).min([c, a, b])
    };
    let mut faces = Vec::from_iter(live(&cloth.model()).into_iter().map(from_lowest));
    faces.sort_unstable();
    faces
}

/// Each side's vertices have its normal, and tangents that follow the UVs.
#[track_caller]
fn assert_shaded(cloth: Cloth, what: &str) {
    let model = cloth.model();
    for corners in live(&model) {
        let vertices @ [a, b, c] = corners.map(|at| model.vertices[at as usize]);
        let (first, second) = (b.position - a.position, c.position - a.position);
        let (u, v) = (b.uv - a.uv, c.uv - a.uv);
        let along_u = (first * v.y - second * u.y) / u.perp_dot(v);
        let along_v = (second * u.x - first * v.x) / u.perp_dot(v);
        for vertex in vertices {
            let tangent = vertex.tangent.truncate();
            let bitangent = vertex.normal.cross(tangent) * vertex.tangent.w;
            assert!(vertex.normal.dot(first.cross(second)) > 0.0, "a normal of {what}");
            assert!(tangent.dot(along_u) > 0.0, "a tangent of {what}");
            assert!(bitangent.dot(along_v) > 0.0, "a bitangent of {what}");
        }
    }
}

#[test]
fn a_two_sided_mesh_is_one_sheet_with_a_normal_on_each_side() {
    let host = Host::default();
    for front in [flag(), tube()] {
        let single = in_wind(&host, &front).pin([0, 6]).run(0.1);
        for lining in Lining::all() {
            let model = lining.add_to(&front);
            let cloth = in_wind(&host, &model).pin([0, 6]).run(0.1);
            assert_eq!(cloth.masses(), single.masses(), "{lining:?}");
            assert_eq!(cloth.positions(), single.positions(), "{lining:?}");
            let drawn = cloth.model();
            assert_eq!(drawn.triangles, model.triangles);
            let (fronts, backs) = drawn.vertices.split_at(front.vertices.len());
            assert_eq!(fronts, single.model().vertices, "{lining:?}");
            assert!(fronts.iter().zip(backs).all(|(front, back)| front.normal == -back.normal));
            if !lining.shares_vertices {
                assert_shaded(cloth, &format!("{lining:?}"));
            }
        }
    }
}

#[test]
fn a_partial_lining_weighs_nothing_whichever_side_comes_first() {
    let (host, front) = (Host::default(), flag());
    let patches = [&front.triangles[14..20], &front.triangles[26..32], &front.triangles[70..]];
    let lining = Model { triangles: patches.concat(), ..front.clone() }.inside_out();
    for model in [front.clone().with(&lining), lining.with(&front)] {
        let cloth = in_wind(&host, &model).pin([0, 6]).run(0.1);
        assert_near(cloth.info().mass, DENSITY, 1e-5);
        assert_eq!(cloth.model().triangles, model.triangles);
        assert_shaded(cloth, "a partial lining");
    }
}

fn pleated() -> Model {
    flag().mapped(|at| {
        let fold = (at.x * (SIDE - 1) as f32).round();
        Vec3::new(0.2 * (fold % 2.0), at.y, 0.002 * fold)
    })
}

#[test]
fn pleats_and_thin_pillows_have_no_back_faces() {
    // A closed disc of eight corners. A side is a low dome, or flat and without a middle.
    let pillow = |domes: [bool; 2]| {
        let rim = (0..8).map(|at| on_circle(at, 8).extend(0.0));
        let side = |index: usize| {
            let (hub, range) = if domes[index] { (8 + index as u32, 0..8) } else { (0, 1..7) };
            range.map(move |at| [[hub, at, (at + 1) % 8], [hub, (at + 1) % 8, at]][index])
        };
        Model::new(rim.chain([Vec3::Z * 0.01, Vec3::Z * -0.01]), side(0).chain(side(1)).collect())
    };
    let pillows = [[true, true], [true, false], [false, true]].map(pillow);
    let host = Host::default();
    for (number, model) in pillows.into_iter().chain([pleated()]).enumerate() {
        let share = in_wind(&host, &model).info().mass / (DENSITY * model.area() as f32);
        assert!((share - 1.0).abs() < 1e-5, "mesh {number} has {share} of its mass");
    }
}

#[test]
fn pleats_and_slivers_may_be_two_sided() {
    let host = Host::default();
    let mut slivered = flag();
    slivered.vertices[SIDE as usize].position = slivered.vertices[SIDE as usize + 1].position / 2.0;
    for (front, linings) in [(pleated(), 8), (slivered, 4)] {
        for lining in Lining::all().take(linings) {
            let masses = [&lining.add_to(&front), &front].map(|it| in_wind(&host, it).masses());
            assert_eq!(masses[0], masses[1], "{lining:?}");
        }
    }
}

/// Gives the cloths that it leaves.
type Edit = fn(&Host, Cloth, &Model) -> Vec<Cloth>;

fn column(at: u32) -> impl Iterator<Item = u32> {
    (at..SIDE * SIDE).step_by(SIDE as usize)
}

const EDITS: [(&str, Edit); 8] = [
    ("a split", |_, cloth, _| {
        cloth.split(column(3));
        vec![cloth]
    }),
    ("a split along diagonals", |_, cloth, _| {
        cloth.split((0..SIDE).map(|at| at * (SIDE + 1)));
        vec![cloth]
    }),
    ("a cut", |host, cloth, _| {
        ok(swing(host, cloth, [[-0.1, -0.2], [1.1, -0.75]]));
        vec![cloth]
    }),
    ("a tear", |_, cloth, _| {
        cloth.adjust(|settings| settings.tear_strain = 0.1);
        cloth.pin(column(0).chain([27])).move_to(27, Vec3::new(1.4, -0.5, 0.0));
        assert!(cloth.run(0.1).info().particle_count > SIDE * SIDE);
        vec![cloth]
    }),
    ("a removal", |_, cloth, _| {
        cloth.remove(KERF_CLOTH_ELEMENT_PARTICLE, &[16]);
        cloth.remove(KERF_CLOTH_ELEMENT_EDGE, &[32, 33]);
        vec![cloth]
    }),
    ("a weld", |_, cloth, _| {
        cloth.split(column(3));
        cloth.join(&[[3, 49], [10, 50], [29, 30]], true);
        vec![cloth]
    }),
    ("detaching", |_, cloth, _| {
        cloth.split(column(2));
        let parts = cloth.detach();
        assert_eq!(parts.len(), 1);
        vec![cloth, parts[0]]
    }),
    ("a merge", |host, cloth, model| {
        cloth.absorb(in_wind(host, &model.clone().mapped(|at| at + Vec3::Z)));
        cloth.split(column(3).map(|at| at + SIDE * SIDE));
        vec![cloth]
    }),
];

#[test]
fn edits_and_saved_states_carry_the_back_along() {
    let (host, front) = (Host::default(), flag());
    for (name, edit) in EDITS {
        let singles = edit(&host, in_wind(&host, &front), &front);
        for lining in Lining::all() {
            let (model, what) = (lining.add_to(&front), format!("{name} with {lining:?}"));
            // The back is found once, so it must come through a saved state too.
            let cloth = Recipe::level(2).create(&host);
            ok(cloth.try_restore(&in_wind(&host, &model).save()));
            for (cloth, &single) in edit(&host, cloth, &model).into_iter().zip(&singles) {
                let both_ways =
                    faces(single).into_iter().flat_map(|[a, b, c]| [[a, b, c], [a, c, b]]);
                let mut expected = Vec::from_iter(both_ways);
                expected.sort_unstable();
                assert_eq!(faces(cloth), expected, "{what}");
                assert_eq!(cloth.masses(), single.masses(), "{what}");
                let (drawn, copy) = (cloth.model(), Recipe::level(2).create(&host));
                ok(copy.try_restore(&cloth.save()));
                assert_eq!(copy.model(), drawn, "{what}");
                for (vertex, origin) in drawn.vertices.iter().zip(cloth.vertex_origins()) {
                    let uv = model.vertices[origin as usize].uv;
                    assert_eq!(vertex.uv, uv, "{what}");
                }
                if !lining.shares_vertices && name != "a tear" {
                    assert_shaded(cloth, &what);
                }
            }
        }
    }
}

#[test]
fn removing_a_triangle_of_either_side_removes_both() {
    let host = Host::default();
    for lining in Lining::all() {
        let model = lining.add_to(&flag());
        for triangle in [28, 29, 30, 31, 100, 101] {
            let cloth = in_wind(&host, &model);
            cloth.remove(KERF_CLOTH_ELEMENT_TRIANGLE, &[triangle]);
            let drawn = cloth.model();
            let [a, b, c] = drawn.triangles[triangle as usize];
            assert!(a == b && b == c, "triangle {triangle} stays with {lining:?}");
            assert_eq!(live(&drawn).len(), model.triangles.len() - 2, "{lining:?}");
        }
    }
}

#[test]
fn wrong_back_faces_in_a_state_do_no_harm() {
    let (host, mut random) = (Host::default(), Random(6));
    for lining in Lining::all() {
        let cloth = in_wind(&host, &lining.add_to(&flag()));
        let state = State::of(cloth);
        for _ in 0..40 {
            let range = state.range(["backs", "triangles"][random.below(2)]);
            let mut words = state.0.clone();
            words[range.start + random.below(range.len())] = random.below(98) as u32;
            if cloth.try_restore(&sealed(words)) == KERF_STATUS_OK {
                ok(swing(&host, cloth, [[-0.1, -0.2], [1.1, -0.75]]));
                for part in cloth.detach().into_iter().chain([cloth]) {
                    assert!(part.model().vertices.iter().all(|it| it.normal.is_normalized()));
                }
            }
        }
    }
}
