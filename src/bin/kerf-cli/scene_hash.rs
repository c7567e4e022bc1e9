//! One scene, run through the C interface, whose hash is the same on every platform.
//!
//! Its own arithmetic is exact, so that it holds in a host of any floating-point mode.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each is a C call on locals")]

use kerf::ffi::*;
use std::ffi::CStr;
use std::ptr::null;

/// What this release gives.
pub const EXPECTED: u64 = 0x389E_94F6_A7CC_CDBC;

const FRAMES: u32 = 600;
const SIDE: u32 = 24;

type Outcome<T = ()> = Result<T, String>;

/// Runs the scene in a context of its own.
pub fn compute(desc: &KerfContextDesc) -> Outcome<u64> {
    let context = made(|context| unsafe { kerf_context_create(desc, context) })?;
    let mut scene = Scene { context, hash: 0xCBF2_9CE4_8422_2325 };
    let outcome = scene.run();
    kerf_context_destroy(context);
    outcome.map(|()| scene.hash)
}

struct Scene {
    context: KerfContext,
    hash: u64,
}

impl Scene {
    fn run(&mut self) -> Outcome {
        let rock = self.build_cave()?;
        self.slice([rock, self.tiny_values()?])?;
        let shard = self.fracture(rock)?;
        self.damage(rock)?;
        self.collapse(rock)?;
        self.dress()?;
        let terrain = self.pick(rock)?;
        self.step_cloth(terrain, shard)
    }

    fn build_cave(&mut self) -> Outcome<KerfMesh> {
        let map = KerfMapGeneratorDesc { columns: SIDE, rows: SIDE, seed: 9, ..Default::default() };
        let mut cells = [0u32; (SIDE * SIDE) as usize];
        check(unsafe {
            kerf_map_generate(self.context, &map, &room(&mut cells, KERF_FORMAT_U32, 1))
        })?;
        let samples = grid(&cells, SIDE);
        let desc = KerfCaveDesc { samples, smooth_walls: 1, uv_scale: 0.3, ..Default::default() };
        let cave = made(|cave| unsafe { kerf_cave_create(self.context, &desc, cave) })?;
        let parts =
            sized(|parts| unsafe { kerf_cave_build(cave, 0, KERF_CAVE_PART_SOLID, parts) })?;
        self.add_mesh(parts.solid)?;
        Ok(parts.solid)
    }

    /// A tetrahedron with denormal UVs, which a cut in the host's flushing mode would lose.
    fn tiny_values(&self) -> Outcome<KerfMesh> {
        let (corners, uvs) =
            ([0, 0, 0, 40, 0, 0, 0, 40, 0, 0, 0, 40], [9, 99, 999, 7, 77, 777, 5, 55]);
        let field = |attribute, stream| KerfVertexStream { attribute, set: 0, stream };
        let streams = [
            field(KERF_ATTRIBUTE_POSITION, stream(&corners, KERF_FORMAT_U32, 3)),
            field(KERF_ATTRIBUTE_UV, stream(&uvs, KERF_FORMAT_F32, 2)),
        ];
        let indices = stream(&[0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3], KERF_FORMAT_U32, 1);
        let desc = KerfMeshDesc {
            stream_count: 2,
            streams: streams.as_ptr(),
            indices,
            ..Default::default()
        };
        made(|mesh| unsafe { kerf_mesh_create(self.context, &desc, mesh) })
    }

    fn slice(&mut self, meshes: [KerfMesh; 2]) -> Outcome {
        let around = KerfHullDesc { mesh: meshes[0], ..Default::default() };
        let hull = made(|hull| unsafe { kerf_hull_create(self.context, &around, hull) })?;
        let plane = KerfPlane { normal: [0.7, 0.9, 0.3], distance: 9.1 };
        let plain = KerfSliceDesc { plane, cap_uv_rotation: 0.4, ..Default::default() };
        let descs = [
            KerfSliceDesc { islands: KERF_ISLANDS_TOUCHING, hulls: &hull, hull_count: 1, ..plain },
            plain,
        ];
        let mut cuts = [KerfCut::default(); 2];
        check(unsafe {
            kerf_mesh_slice_batch(meshes.as_ptr(), descs.as_ptr(), 2, 0, cuts.as_mut_ptr())
        })?;
        cuts.into_iter().try_for_each(|cut| self.add_cut(cut).map(drop))
    }

    /// Gives the first piece's hull.
    fn fracture(&mut self, mesh: KerfMesh) -> Outcome<KerfHull> {
        let desc = KerfFractureDesc { cell_count: 8, seed: 4, ..Default::default() };
        let hulls = self.add_cut(made(|cut| unsafe { kerf_mesh_fracture(mesh, &desc, cut) })?)?;
        hulls.first().copied().ok_or("the fracture gave no hull".into())
    }

    /// A hole through the rock's corner, and a rough hit beside it in each pattern.
    fn damage(&mut self, mesh: KerfMesh) -> Outcome {
        let placement = KerfTransform {
            x_axis: [3.0, 0.5, 0.0],
            y_axis: [0.25, 9.0, 1.0],
            z_axis: [0.0, 0.0, 2.0],
            translation: [0.75, -0.5, 1.25],
        };
        let tool = KERF_TOOL_CONE;
        let drill = KerfCarveDesc { tool, placement, keep_removed: 1, ..Default::default() };
        let cut = made(|cut| unsafe { kerf_mesh_carve(mesh, &drill, cut) })?;
        self.add_cut(cut)?;
        let left = made(|mesh| unsafe { kerf_cut_get_piece_mesh(cut, 0, mesh) })?;
        for pattern in KERF_PATTERN_STONE..=KERF_PATTERN_BRICK {
            let hit = KerfFractureDesc {
                cell_count: 6,
                impact: [2.5, -0.25, 0.5],
                impact_radius: 1.5,
                pattern,
                rough_depth: 0.125,
                local: 1,
                ..Default::default()
            };
            let hulls =
                self.add_cut(made(|cut| unsafe { kerf_mesh_fracture(left, &hit, cut) })?)?;
            hulls.first().ok_or("a hit broke nothing")?;
        }
        Ok(())
    }

    /// The rock in cells, held by a corner, damaged, pushed, hit and left to break under its weight.
    fn collapse(&mut self, mesh: KerfMesh) -> Outcome {
        let parts = &KerfPart { mesh, ..Default::default() };
        let made_of = KerfCompoundDesc { parts, part_count: 1, ..Default::default() };
        let rock = made(|it| unsafe { kerf_compound_create(self.context, &made_of, it) })?;
        let cells = KerfFractureDesc { cell_count: 12, max_hulls: 0, ..Default::default() };
        let cut = made(|cut| unsafe { kerf_compound_fracture(rock, &cells, cut) })?;
        let structure = made(|it| unsafe { kerf_structure_create(self.context, null(), it) })?;
        let pieces = KerfMemberDesc { cut, strength: 2e6, ..Default::default() };
        let first = made(|first| unsafe { kerf_structure_add(structure, &pieces, first) })?;
        let (point, impulse) = ([12.0, 0.0, 3.0], [3e4, 0.0, 1e4]);
        unsafe {
            let ball = KerfShapeDesc { radius: 3.0, ..Default::default() };
            check(kerf_structure_add_anchor(structure, &ball))?;
            made(|broken| kerf_structure_damage(structure, point.as_ptr(), 9.0, 0.7, broken))?;
            check(kerf_structure_apply_impulse(
                structure,
                first,
                point.as_ptr(),
                impulse.as_ptr(),
            ))?;
        }
        let hit = KerfFractureDesc { impact: [23.0, -0.5, 12.0], impact_radius: 1.5, ..cells };
        let mut count = 0;
        made(|first| unsafe { kerf_structure_hit(structure, &hit, first, &mut count) })?;
        self.add([count]);
        for _ in 0..24 {
            let info = sized(|info| unsafe { kerf_structure_step(structure, 16, info) })?;
            self.add([info.member_count, info.broken_count, info.work as u32]);
            for group in 0..info.group_count {
                let body = sized(|body| unsafe {
                    kerf_structure_get_group(structure, group, body, std::ptr::null_mut())
                })?;
                self.add_doubles(&body.inertia);
            }
            let mut bonds = vec![KerfBond::default(); info.bond_count as usize + 1];
            made(|count| unsafe {
                kerf_structure_get_bonds(
                    structure,
                    0,
                    bonds.as_mut_ptr(),
                    info.bond_count,
                    0,
                    count,
                )
            })?;
            self.add_doubles(bonds.iter().flat_map(|bond| [&bond.area, &bond.load]));
        }
        Ok(())
    }

    /// Heights and radii are in sixteenths, which are exact.
    fn tube(&self, heights: [u32; 2], radii: [u32; 2], is_skinned: bool) -> Outcome<KerfMesh> {
        const RING: [[f32; 2]; 8] =
            [[4., 0.], [3., 3.], [0., 4.], [-3., 3.], [-4., 0.], [-3., -3.], [0., -4.], [3., -3.]];
        let (mut positions, mut weights, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        for (row, column) in (0..5).flat_map(|row| (0..8).map(move |column| (row, column))) {
            let [y, radius] =
                [heights, radii].map(|[a, b]| (a * (4 - row) + b * row) as f32 / 64.0);
            let [x, z] = RING[column as usize].map(|it| it * radius / 4.0);
            positions.extend([x, y, z].map(f32::to_bits));
            weights.extend([row, 4 - row].map(|it| (it as f32 / 4.0).to_bits()));
            let [a, b] = [column, (column + 1) % 8].map(|it| 8 * row + it);
            indices.extend([a, a + 8, b, b, a + 8, b + 8].into_iter().filter(|_| row < 4));
        }
        let joints = [0, 1].repeat(40);
        let field = |attribute, stream| KerfVertexStream { attribute, set: 0, stream };
        let streams = [
            field(KERF_ATTRIBUTE_POSITION, stream(&positions, KERF_FORMAT_F32, 3)),
            field(KERF_ATTRIBUTE_UV, stream(&weights, KERF_FORMAT_F32, 2)),
            field(KERF_ATTRIBUTE_JOINTS, stream(&joints, KERF_FORMAT_U32, 2)),
            field(KERF_ATTRIBUTE_WEIGHTS, stream(&weights, KERF_FORMAT_F32, 2)),
        ];
        let desc = KerfMeshDesc {
            stream_count: if is_skinned { 4 } else { 2 },
            streams: streams.as_ptr(),
            indices: stream(&indices, KERF_FORMAT_U32, 1),
            ..Default::default()
        };
        made(|mesh| unsafe { kerf_mesh_create(self.context, &desc, mesh) })
    }

    /// A skirt on a body whose lower joint swings, and that body cut in its last pose.
    fn dress(&mut self) -> Outcome {
        let (body, garment) =
            (self.tube([0, 28], [2, 3], true)?, self.tube([8, 16], [5, 3], false)?);
        let desc = KerfDressDesc { body, garment, particle_count: 32, ..Default::default() };
        let mut detail = KerfClothDetail::default();
        let cloth = made(|it| unsafe { kerf_cloth_dress(self.context, &desc, it, &mut detail) })?;
        let mut pose = [kerf::glam::Mat4::IDENTITY.to_cols_array(); 2];
        for frame in 0..20 {
            pose[1][12] = frame as f32 / 64.0;
            let mut positions = [0; 3 * 40];
            let buffer = room(&mut positions, KERF_FORMAT_F32, 3);
            let buffer = KerfVertexBuffer { attribute: KERF_ATTRIBUTE_POSITION, set: 0, buffer };
            unsafe {
                check(kerf_cloth_set_pose(cloth, pose.as_ptr().cast(), 2, 0))?;
                check(kerf_cloth_step(&cloth, 1, const { 1.0 / 60.0 }))?;
                check(kerf_cloth_detail_read_vertices(detail, &buffer, 1))?;
            }
            self.add(positions);
        }
        let parts = &KerfPart { mesh: body, ..Default::default() };
        let made_of = KerfCompoundDesc { parts, part_count: 1, ..Default::default() };
        let figure = made(|it| unsafe { kerf_compound_create(self.context, &made_of, it) })?;
        let pose =
            &KerfPoseDesc { matrices: pose.as_ptr().cast(), joint_count: 2, ..Default::default() };
        let plane = KerfPlane { normal: [0.3, 1.0, 0.1], distance: 0.6 };
        let slash = KerfSliceDesc { plane, pose, ..Default::default() };
        self.add_cut(made(|cut| unsafe { kerf_compound_slice(figure, &slash, cut) })?).map(drop)
    }

    fn pick(&mut self, mesh: KerfMesh) -> Outcome<KerfTerrain> {
        let heights: Vec<u32> = (0..SIDE * SIDE).map(|at| at * at % 13).collect();
        let ground = KerfTerrainDesc {
            cells_x: SIDE - 1,
            cells_z: SIDE - 1,
            heights: grid(&heights, SIDE),
            height_scale: 0.04,
            height_offset: -1.6,
            ..Default::default()
        };
        let terrain = made(|it| unsafe { kerf_terrain_create(self.context, &ground, it) })?;
        let mesh_tree = made(|tree| unsafe { kerf_mesh_tree_create(mesh, tree) })?;
        let scene = made(|scene| unsafe { kerf_scene_create(self.context, scene) })?;
        for kind in [KERF_SHAPE_KIND_TERRAIN, KERF_SHAPE_KIND_MESH, KERF_SHAPE_KIND_CAPSULE] {
            let shape =
                KerfShapeDesc { kind, terrain, mesh_tree, radius: 4.0, ..Default::default() };
            made(|instance| unsafe { kerf_scene_add(scene, &shape, 1, kind.into(), instance) })?;
        }
        let ray = |at: u32| KerfRay {
            origin: [11.3, 9.0, -2.7],
            direction: [f64::from(at % 20) - 11.5, -9.0, f64::from(at / 20) + 3.5],
            max_distance: 100.0,
            radius: if at.is_multiple_of(7) { 0.2 } else { 0.0 },
        };
        let (rays, mut hits): (Vec<_>, _) =
            ((0..400).map(ray).collect(), [KerfHit::default(); 400]);
        check(unsafe {
            kerf_scene_raycast_batch(scene, rays.as_ptr(), 400, 0, null(), hits.as_mut_ptr(), 0)
        })?;
        for hit in hits {
            self.add([hit.result, hit.triangle, hit.user as u32]);
            self.add_doubles([hit.distance].iter().chain(&hit.point));
            self.add(hit.smooth_normal.iter().chain(&hit.uv).map(|value| value.to_bits()));
        }
        Ok(terrain)
    }

    /// A flag in gusts that a ball passes through, and a sheet that falls on a shard and the ground.
    fn step_cloth(&mut self, terrain: KerfTerrain, hull: KerfHull) -> Outcome {
        let collider = |kind| {
            let desc = KerfColliderDesc { kind, terrain, hull, radius: 0.2, ..Default::default() };
            made(|collider| unsafe { kerf_collider_create(self.context, &desc, collider) })
        };
        let [ball, ground, shard] =
            [KERF_SHAPE_KIND_SPHERE, KERF_SHAPE_KIND_TERRAIN, KERF_SHAPE_KIND_HULL].map(collider);
        let (ball, floor) = (ball?, [ground?, shard?]);
        let cloth = |origin, down, self_collision| {
            let air = KerfClothSettings {
                wind: [3.0, 0.0, 1.0],
                gust_strength: 0.5,
                ..Default::default()
            };
            let settings = KerfClothSettings { self_collision, substep_rate: 180.0, ..air };
            let grid = KerfClothGrid {
                origin,
                across: [1.0, 0.0, 0.0],
                down,
                columns: 6,
                rows: 6,
                winding: 0,
            };
            let desc = KerfClothDesc { grid, settings: &settings, ..Default::default() };
            made(|cloth| unsafe { kerf_cloth_create(self.context, &desc, cloth) })
        };
        let cloths @ [flag, sheet] = [
            cloth([-0.5, 0.5, 0.0], [0.0, -1.0, 0.0], 1)?,
            cloth([11.0, 0.2, 11.0], [0.0, 0.0, 1.0], 0)?,
        ];
        unsafe {
            check(kerf_cloth_set_pinned(flag, [0, 5].as_ptr(), 2, 1))?;
            check(kerf_cloth_set_colliders(flag, &ball, 1))?;
            check(kerf_cloth_set_colliders(sheet, floor.as_ptr(), 2))?;
        }
        for frame in 0..FRAMES {
            let swing = f64::from((frame % 128).abs_diff(64)) / 32.0 - 1.0;
            let place = KerfTransform { translation: [0.0, 0.0, swing], ..Default::default() };
            check(unsafe { kerf_collider_set_transform(ball, &place) })?;
            // Colliders are the dear part, and an emulator must be able to run this.
            if frame == 80 {
                for cloth in cloths {
                    check(unsafe { kerf_cloth_set_pinned(cloth, [0, 5].as_ptr(), 2, 1) })?;
                    check(unsafe { kerf_cloth_set_colliders(cloth, null(), 0) })?;
                }
            }
            if frame == FRAMES / 2 {
                check(unsafe { kerf_cloth_remove(flag, KERF_CLOTH_ELEMENT_PARTICLE, &20, 1) })?;
            }
            check(unsafe { kerf_cloth_step(cloths.as_ptr(), 2, const { 1.0 / 60.0 }) })?;
            for cloth in cloths {
                let mut positions = [0; 3 * 48];
                let buffer = room(&mut positions, KERF_FORMAT_F32, 3);
                check(unsafe { kerf_cloth_read_data(cloth, KERF_CLOTH_DATA_POSITIONS, &buffer) })?;
                self.add(positions);
            }
        }
        Ok(())
    }

    /// Gives the pieces' hulls.
    fn add_cut(&mut self, cut: KerfCut) -> Outcome<Vec<KerfHull>> {
        let mut all = Vec::new();
        for piece in 0..sized(|info| unsafe { kerf_cut_get_info(cut, info) })?.piece_count {
            self.add_mesh(made(|mesh| unsafe { kerf_cut_get_piece_mesh(cut, piece, mesh) })?)?;
            let mut hulls = [KerfHull::default(); 8];
            let count = made(|count| unsafe {
                kerf_cut_get_piece_hulls(cut, piece, hulls.as_mut_ptr(), 8, count)
            })?;
            all.extend(&hulls[..count as usize]);
        }
        for &hull in &all {
            self.add_doubles(&sized(|mass| unsafe { kerf_hull_get_mass(hull, mass) })?.inertia);
        }
        Ok(all)
    }

    fn add_mesh(&mut self, mesh: KerfMesh) -> Outcome {
        let info = sized(|info| unsafe { kerf_mesh_get_info(mesh, info) })?;
        for (attribute, components) in [(KERF_ATTRIBUTE_POSITION, 3), (KERF_ATTRIBUTE_UV, 2)] {
            let mut values = vec![0; (components * info.vertex_count) as usize];
            let buffer = room(&mut values, KERF_FORMAT_F32, components);
            check(unsafe {
                kerf_mesh_read_vertices(mesh, &KerfVertexBuffer { attribute, set: 0, buffer }, 1)
            })?;
            self.add(values);
        }
        let mut indices = vec![0; info.index_count as usize];
        check(unsafe { kerf_mesh_read_indices(mesh, &room(&mut indices, KERF_FORMAT_U32, 1)) })?;
        self.add(indices);
        self.add_doubles(&sized(|mass| unsafe { kerf_mesh_get_mass(mesh, mass) })?.inertia);
        Ok(())
    }

    /// FNV-1a, a word at a time.
    fn add(&mut self, words: impl IntoIterator<Item = u32>) {
        for word in words {
            self.hash = (self.hash ^ u64::from(word)).wrapping_mul(0x100_0000_01B3);
        }
    }

    fn add_doubles<'a>(&mut self, values: impl IntoIterator<Item = &'a f64>) {
        let halves = |value: &f64| [value.to_bits() as u32, (value.to_bits() >> 32) as u32];
        self.add(values.into_iter().flat_map(halves));
    }
}

fn check(status: KerfStatus) -> Outcome {
    let message = || unsafe { CStr::from_ptr(kerf_last_error()) }.to_string_lossy().into();
    if status == KERF_STATUS_OK { Ok(()) } else { Err(message()) }
}

fn made<T: Default>(call: impl FnOnce(*mut T) -> KerfStatus) -> Outcome<T> {
    let mut value = T::default();
    check(call(&mut value)).map(|()| value)
}

/// For an output that starts with its size.
fn sized<T: Default>(call: impl FnOnce(*mut T) -> KerfStatus) -> Outcome<T> {
    made(|value: *mut T| {
        unsafe { value.cast::<u32>().write(size_of::<T>() as u32) };
        call(value)
    })
}

fn stream(words: &[u32], format: KerfFormat, components: u32) -> KerfStream {
    let count = words.len() as u32 / components;
    KerfStream { data: words.as_ptr().cast(), count, stride: 0, format, components }
}

fn room(words: &mut [u32], format: KerfFormat, components: u32) -> KerfBuffer {
    let capacity = words.len() as u32 / components;
    KerfBuffer { data: words.as_mut_ptr().cast(), capacity, stride: 0, format, components }
}

fn grid(words: &[u32], columns: u32) -> KerfGrid {
    let (data, rows) = (words.as_ptr().cast(), words.len() as u32 / columns);
    KerfGrid { data, columns, rows, format: KERF_FORMAT_U32, ..Default::default() }
}
