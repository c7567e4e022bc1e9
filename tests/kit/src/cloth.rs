//! Cloth as a game drives it, and the scene of the benchmarks.

use crate::host::{Host, buffer, hash_words, info, made, ok, stream};
use crate::model::{Model, Vertex};
use kerf::ffi::*;
use kerf::glam::{Mat4, Vec3};
use std::collections::BTreeSet;

/// A sixtieth of a second.
pub const FRAME: f32 = 1.0 / 60.0;

/// A descriptor, with the material and the settings that it points to.
#[derive(Clone, Copy, Default)]
pub struct Recipe {
    pub desc: KerfClothDesc,
    pub material: KerfClothMaterial,
    pub settings: KerfClothSettings,
}

impl Recipe {
    pub fn grid(origin: Vec3, across: Vec3, down: Vec3, [columns, rows]: [u32; 2]) -> Self {
        let [origin, across, down] = [origin, across, down].map(Into::into);
        let grid = KerfClothGrid { origin, across, down, columns, rows, ..Default::default() };
        Self { desc: KerfClothDesc { grid, ..Default::default() }, ..Self::default() }
    }

    /// A level square metre from the origin along X and Z.
    pub fn level(side: u32) -> Self {
        Self::grid(Vec3::ZERO, Vec3::X, Vec3::Z, [side; 2])
    }

    /// An upright square metre from the origin along X and down.
    pub fn upright(side: u32) -> Self {
        Self::grid(Vec3::ZERO, Vec3::X, Vec3::NEG_Y, [side; 2])
    }

    pub fn of_model(host: &Host, model: &Model) -> Self {
        let desc = KerfClothDesc { mesh: model.upload(host), ..Default::default() };
        Self { desc, ..Self::default() }
    }

    pub fn with(mut self, adjust: impl FnOnce(&mut Self)) -> Self {
        adjust(&mut self);
        self
    }

    /// Without gravity, damping, air or sleep.
    pub fn in_space(mut self) -> Self {
        let settings = &mut self.settings;
        (settings.gravity, settings.damping) = ([0.0; 3], 0.0);
        (settings.air_density, settings.sleep_speed) = (0.0, 0.0);
        self
    }

    /// The scene of the race, as a triangle mesh: a level square metre of 0.2 kg with rigid edges
    /// and both diagonals, without tethers, bending, air or sleep.
    pub fn of_race(host: &Host, side: u32) -> Self {
        Self::of_model(host, &race_sheet(side)).with(|Self { desc, material, settings }| {
            (desc.bending, desc.tethers, desc.brace_quads) = (KERF_BENDING_NONE, 0, 1);
            (material.density, material.stretch_compliance) = (0.2, 0.0);
            (settings.damping, settings.air_density, settings.sleep_speed) = (2.0, 0.0, 0.0);
        })
    }

    pub fn try_create(&self, host: &Host, cloth: &mut KerfCloth) -> KerfStatus {
        let desc =
            KerfClothDesc { material: &self.material, settings: &self.settings, ..self.desc };
        unsafe { kerf_cloth_create(host.context, &desc, cloth) }
    }

    #[track_caller]
    pub fn create(&self, host: &Host) -> Cloth {
        let mut cloth = KerfCloth::default();
        ok(self.try_create(host, &mut cloth));
        Cloth(cloth)
    }
}

/// A level square metre of `side` by `side` vertices, row after row.
pub fn race_sheet(side: u32) -> Model {
    let places = (0..side * side).map(|at| Vec3::new((at % side) as f32, 0.0, (at / side) as f32));
    let cells = (0..side * (side - 1)).filter(|at| at % side != side - 1);
    let halves = cells.flat_map(|at| [[at, at + side, at + side + 1], [at, at + side + 1, at + 1]]);
    Model::new(places.map(|place| place / (side - 1) as f32), halves.collect())
}

/// The largest fraction by which an edge of `rest` is longer between `positions`.
pub fn worst_stretch(rest: &Model, positions: &[Vec3]) -> f32 {
    let edges = rest.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
    let stretch = edges.map(|ends| {
        let [a, b] = ends.map(|end| end as usize);
        positions[a].distance(positions[b])
            / rest.vertices[a].position.distance(rest.vertices[b].position)
    });
    stretch.max_by(f32::total_cmp).unwrap_or(1.0) - 1.0
}

/// Reads every field of `count` vertices through a function of (buffers, buffer count).
pub fn read_vertices(
    vertices: &mut [Vertex],
    read: impl FnOnce(*const KerfVertexBuffer, u32) -> KerfStatus,
) {
    let whole = buffer(vertices, KERF_FORMAT_F32, 0);
    let buffers = crate::model::FIELDS.map(|(attribute, offset, components)| {
        let buffer = KerfBuffer { data: whole.data.wrapping_byte_add(offset), components, ..whole };
        KerfVertexBuffer { attribute, set: 0, buffer }
    });
    ok(read(buffers.as_ptr(), 4));
}

/// Makes a state's words pass for saved ones: sets the length in their header, and adds a checksum.
pub fn sealed(mut words: Vec<u32>) -> Vec<u8> {
    let length = words.len() as u32 + 4;
    words.get_mut(2).into_iter().for_each(|word| *word = length);
    let sums = words.iter().fold([0u64; 2], |[sum, weighted], &word| {
        let sum = sum + u64::from(word);
        [sum, weighted.wrapping_add(sum)]
    });
    words.extend(sums.into_iter().flat_map(|sum| [sum as u32, (sum >> 32) as u32]));
    words.into_iter().flat_map(u32::to_ne_bytes).collect()
}

/// A handle whose every call must succeed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cloth(pub KerfCloth);

impl Cloth {
    pub fn info(self) -> KerfClothInfo {
        info(|info| unsafe { kerf_cloth_get_info(self.0, info) })
    }

    #[track_caller]
    pub fn step(self, seconds: f32) {
        ok(unsafe { kerf_cloth_step(&self.0, 1, seconds) });
    }

    /// Steps at 60 Hz.
    pub fn run(self, seconds: f32) -> Self {
        (0..(seconds / FRAME).round() as u32).for_each(|_| self.step(FRAME));
        self
    }

    #[track_caller]
    pub fn set_pinned(self, particles: impl IntoIterator<Item = u32>, pinned: bool) -> Self {
        let particles = Vec::from_iter(particles);
        let count = particles.len() as u32;
        ok(unsafe { kerf_cloth_set_pinned(self.0, particles.as_ptr(), count, pinned.into()) });
        self
    }

    #[track_caller]
    pub fn pin(self, particles: impl IntoIterator<Item = u32>) -> Self {
        self.set_pinned(particles, true)
    }

    #[track_caller]
    pub fn move_to(self, particle: u32, position: Vec3) {
        let way = KerfClothMove { particle, position: position.into() };
        ok(unsafe { kerf_cloth_move(self.0, &way, 1, 0) });
    }

    #[track_caller]
    pub fn drag(self, particle: u32, target: Vec3, compliance: f32) {
        ok(unsafe { kerf_cloth_drag(self.0, particle, target.to_array().as_ptr(), compliance) });
    }

    #[track_caller]
    pub fn adjust(self, change: impl FnOnce(&mut KerfClothSettings)) {
        let mut settings = info(|out| unsafe { kerf_cloth_get_settings(self.0, out) });
        change(&mut settings);
        ok(unsafe { kerf_cloth_set_settings(self.0, &settings) });
    }

    /// Paints each render vertex by its number.
    #[track_caller]
    pub fn paint(self, property: KerfPaint, value: impl Fn(u32) -> f32) {
        let values: Vec<_> = (0..self.info().vertex_count).map(value).collect();
        ok(unsafe { kerf_cloth_paint(self.0, property, &stream(&values, KERF_FORMAT_F32, 1)) });
    }

    /// Binds each render vertex to two joints, with this share on the second.
    pub fn bind_to_two_joints(self, share: impl Fn(u32) -> f32) {
        let shares = (0..self.info().vertex_count).map(share);
        let weights: Vec<_> = shares.map(|share| [1.0 - share, share]).collect();
        let joints = vec![[0u8, 1]; weights.len()];
        let desc = KerfClothSkinDesc {
            joint_count: 2,
            joints: stream(&joints, KERF_FORMAT_U8, 2),
            weights: stream(&weights, KERF_FORMAT_F32, 2),
            ..Default::default()
        };
        ok(unsafe { kerf_cloth_bind_skin(self.0, &desc) });
    }

    #[track_caller]
    pub fn set_colliders(self, colliders: &[KerfCollider]) {
        ok(unsafe { kerf_cloth_set_colliders(self.0, colliders.as_ptr(), colliders.len() as u32) });
    }

    #[track_caller]
    pub fn set_pose(self, matrices: &[Mat4]) {
        ok(unsafe {
            kerf_cloth_set_pose(self.0, matrices.as_ptr().cast(), matrices.len() as u32, 0)
        });
    }

    #[track_caller]
    pub fn remove(self, element: KerfClothElement, numbers: &[u32]) {
        let count = numbers.len() as u32 / if element == KERF_CLOTH_ELEMENT_EDGE { 2 } else { 1 };
        ok(unsafe { kerf_cloth_remove(self.0, element, numbers.as_ptr(), count) });
    }

    #[track_caller]
    pub fn split(self, path: impl IntoIterator<Item = u32>) {
        let path = Vec::from_iter(path);
        ok(unsafe { kerf_cloth_split(self.0, path.as_ptr(), path.len() as u32) });
    }

    #[track_caller]
    pub fn join(self, pairs: &[[u32; 2]], weld: bool) {
        let (pairs, pair_count) = (pairs.as_ptr().cast(), pairs.len() as u32);
        let desc = KerfClothSewDesc { pairs, pair_count, weld: weld.into(), ..Default::default() };
        ok(unsafe { kerf_cloth_sew(self.0, &desc) });
    }

    pub fn loose_parts(self) -> u32 {
        made(|count| unsafe { kerf_cloth_detach(self.0, std::ptr::null_mut(), 0, count) })
    }

    pub fn detach(self) -> Vec<Self> {
        let parts = crate::host::list(|to, room, count| unsafe {
            kerf_cloth_detach(self.0, to, room, count)
        });
        parts.into_iter().map(Self).collect()
    }

    /// Merges `other` into this cloth, and destroys it.
    #[track_caller]
    pub fn absorb(self, other: Self) {
        ok(kerf_cloth_merge(self.0, other.0, 0, 0));
        ok(kerf_cloth_destroy(other.0));
    }

    pub fn save(self) -> Vec<u8> {
        let size = made(|size| unsafe { kerf_cloth_save(self.0, std::ptr::null_mut(), 0, size) });
        let mut state = vec![0; size as usize];
        made(|out| unsafe { kerf_cloth_save(self.0, state.as_mut_ptr().cast(), size, out) });
        state
    }

    pub fn try_restore(self, state: &[u8]) -> KerfStatus {
        unsafe { kerf_cloth_restore(self.0, state.as_ptr().cast(), state.len() as u64) }
    }

    fn table<T: Clone + Default>(
        self,
        data: KerfClothData,
        count: u32,
        format: KerfFormat,
    ) -> Vec<T> {
        let mut rows = vec![T::default(); count as usize];
        let buffer = buffer(&mut rows, format, size_of::<T>() as u32 / 4);
        ok(unsafe { kerf_cloth_read_data(self.0, data, &buffer) });
        rows
    }

    pub fn positions(self) -> Vec<Vec3> {
        self.table(KERF_CLOTH_DATA_POSITIONS, self.info().particle_count, KERF_FORMAT_F32)
    }

    pub fn velocities(self) -> Vec<Vec3> {
        self.table(KERF_CLOTH_DATA_VELOCITIES, self.info().particle_count, KERF_FORMAT_F32)
    }

    pub fn masses(self) -> Vec<f32> {
        self.table(KERF_CLOTH_DATA_MASSES, self.info().particle_count, KERF_FORMAT_F32)
    }

    pub fn pins(self) -> BTreeSet<u32> {
        let flags: Vec<u32> =
            self.table(KERF_CLOTH_DATA_PINNED, self.info().particle_count, KERF_FORMAT_U32);
        (0..).zip(flags).filter(|&(_, flag)| flag == 1).map(|(particle, _)| particle).collect()
    }

    pub fn vertex_particles(self) -> Vec<u32> {
        self.table(KERF_CLOTH_DATA_VERTEX_PARTICLES, self.info().vertex_count, KERF_FORMAT_U32)
    }

    pub fn vertex_origins(self) -> Vec<u32> {
        self.table(KERF_CLOTH_DATA_VERTEX_ORIGINS, self.info().vertex_count, KERF_FORMAT_U32)
    }

    pub fn triangle_origins(self) -> Vec<u32> {
        self.table(KERF_CLOTH_DATA_TRIANGLE_ORIGINS, self.info().index_count / 3, KERF_FORMAT_U32)
    }

    pub fn stitches(self) -> Vec<[u32; 2]> {
        self.table(KERF_CLOTH_DATA_STITCHES, self.info().stitch_count, KERF_FORMAT_U32)
    }

    pub fn top_speed(self) -> f32 {
        self.velocities().into_iter().map(Vec3::length).max_by(f32::total_cmp).unwrap_or(0.0)
    }

    /// What the host would draw, with the triangles that were removed.
    pub fn model(self) -> Model {
        let info = self.info();
        let mut vertices = vec![Vertex::default(); info.vertex_count as usize];
        read_vertices(&mut vertices, |to, count| unsafe {
            kerf_cloth_read_vertices(self.0, to, count)
        });
        let mut triangles = vec![[0; 3]; info.index_count as usize / 3];
        let indices = buffer(triangles.as_flattened_mut(), KERF_FORMAT_U32, 1);
        ok(unsafe { kerf_cloth_read_indices(self.0, &indices) });
        Model { vertices, triangles, sections: Vec::new() }
    }

    /// Folds every bit that the host can see into a number.
    pub fn hash(self) -> u64 {
        let speeds = self.velocities().into_iter().flat_map(|it| it.to_array()).map(f32::to_bits);
        hash_words(self.model().hash(0), speeds)
    }
}
