//! Ten thousand units that walk, and rays that lie in flat ground.

use super::ground::Ground;
use super::workloads::Props;
use super::{Pickable, ray, transform, tree_over};
use crate::host::{Host, made, ok};
use crate::random::Random;
use kerf::ffi::*;
use kerf::glam::{Affine3, DAffine3, DVec3, Vec3};

/// The side of the square in which they stay.
const FIELD: f32 = 500.0;

/// The props as units, each of which walks its own way at half a metre a step.
pub struct Crowd {
    pub props: Props,
    steps: Vec<Vec3>,
}

impl Default for Crowd {
    fn default() -> Self {
        let (props, mut random) = (Props::default(), Random(6));
        let step = |_| random.direction().with_y(0.0).normalize_or(Vec3::X) * 0.5;
        Self { steps: props.instances.iter().map(step).collect(), props }
    }
}

impl Crowd {
    /// Takes a step, and gives where each then stands. They turn back at the field's borders.
    pub fn walk(&mut self) -> Vec<Affine3> {
        for ((_, placed), step) in self.props.instances.iter_mut().zip(&mut self.steps) {
            let next = placed.translation + *step;
            *step = Vec3::select(
                next.cmplt(Vec3::ZERO) | next.cmpgt(Vec3::splat(FIELD)),
                -*step,
                *step,
            );
            placed.translation += *step;
        }
        self.props.instances.iter().map(|it| it.1).collect()
    }
}

pub fn widened(places: &[Affine3]) -> Vec<KerfTransform> {
    let wide =
        |it: &Affine3| transform(&DAffine3::from_cols_array(&it.to_cols_array().map(f64::from)));
    places.iter().map(wide).collect()
}

pub fn move_together(scene: KerfScene, units: &[KerfInstance], places: &[KerfTransform]) {
    assert_eq!(units.len(), places.len());
    ok(unsafe {
        kerf_scene_set_transforms(scene, units.as_ptr(), units.len() as u32, 0, places.as_ptr(), 0)
    });
}

pub fn move_singly(scene: KerfScene, units: &[KerfInstance], places: &[KerfTransform]) {
    for (&unit, place) in units.iter().zip(places) {
        ok(unsafe { kerf_scene_set_transform(scene, unit, place) });
    }
}

/// Casts along 1,000 cells of a plain, so far above it.
pub type Skim = Box<dyn Fn(f64)>;

/// For level ground and a slope, each as a terrain and as a mesh.
pub fn plains(host: &Host) -> Vec<(String, Skim)> {
    let mut all: Vec<(String, Skim)> = Vec::new();
    for (name, slope) in [("flat ground", 0), ("a slope", 1)] {
        let size = DVec3::new(1000.0, 65535.0 / 4.0, 200.0);
        let terrain = Ground::new([1000, 200], size, |x, _| (100 + slope * x) as u16).create(host);
        let cells = KerfRect { column: 0, row: 0, columns: 1000, rows: 200 };
        let tree =
            tree_over(made(|mesh| unsafe { kerf_terrain_create_mesh(terrain, &cells, 0, mesh) }));
        let skim =
            move |above: f64| ray([0.0, 25.0 + above, 3.3], [1.0, f64::from(slope) / 4.0, 0.1]);
        all.push((
            name.into(),
            Box::new(move |above| assert!(terrain.cast(&skim(above)).is_none())),
        ));
        all.push((
            format!("{name} as a mesh"),
            Box::new(move |above| assert!(tree.cast(&skim(above)).is_none())),
        ));
    }
    all
}
