//! Reads FBX through ufbx, and restates it as glTF in memory. So skins, marks, materials and
//! animations mean the same in both formats.

mod animation;
mod document;
mod material;
mod mesh;

use document::Document;
use kerf::files::{LevelFile, ReadOptions, read_bytes};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::path::Path;

/// A file as the library reads it.
pub struct Restated {
    json: String,
    buffer: Vec<u8>,
    pub warnings: Vec<String>,
}

impl Restated {
    pub fn with_file<T>(&self, path: &Path, read: impl FnOnce(&LevelFile) -> T) -> T {
        let read_buffer =
            |_: &str, room: &mut [u8]| std::io::Read::read_exact(&mut &self.buffer[..], room);
        let mut file = LevelFile::at(path);
        file.bytes = Some(self.json.as_bytes());
        file.read_buffer = Some(&read_buffer);
        read(&file)
    }
}

/// In metres, with Y up. Animations are baked only if they are wanted.
pub fn read(
    path: &Path,
    options: &ReadOptions,
    wants_animations: bool,
) -> Result<Restated, String> {
    let bytes = read_bytes(path, &options.limits).map_err(|error| error.to_string())?;
    restate(&bytes, path, options, wants_animations)
        .map_err(|why| format!("{}: {why}", path.display()))
}

fn restate(
    bytes: &[u8],
    path: &Path,
    options: &ReadOptions,
    wants_animations: bool,
) -> Result<Restated, String> {
    let memory_limit = usize::try_from(options.limits.max_bytes).unwrap_or(usize::MAX);
    let allocator = || ufbx::AllocatorOpts { memory_limit, ..Default::default() };
    let settings = ufbx::LoadOpts {
        temp_allocator: allocator(),
        result_allocator: allocator(),
        file_format: ufbx::FileFormat::Fbx,
        target_axes: ufbx::CoordinateAxes::right_handed_y_up(),
        target_unit_meters: 1.0,
        // glTF has neither a second transform for geometry nor other ways to inherit scale.
        geometry_transform_handling: ufbx::GeometryTransformHandling::HelperNodes,
        inherit_mode_handling: ufbx::InheritModeHandling::HelperNodes,
        index_error_handling: ufbx::IndexErrorHandling::AbortLoading,
        clean_skin_weights: true,
        use_blender_pbr_material: true,
        ..Default::default()
    };
    let scene = ufbx::load_memory(bytes, settings)
        .map_err(|error| format!("the FBX cannot be read: {}", error.description))?;
    if scene.meshes.is_empty() && scene.nurbs_surfaces.len() + scene.nurbs_curves.len() > 0 {
        return Err("it has no mesh, and its NURBS are not read; export them as polygons".into());
    }
    if scene.meshes.is_empty() {
        return Err("it has no mesh; it is cut short, or holds only animations or curves".into());
    }
    let triangles: usize = scene.meshes.iter().map(|mesh| mesh.num_triangles).sum();
    if triangles > options.limits.max_triangles as usize {
        return Err(format!("its {triangles} triangles are past max_triangles"));
    }

    let (mut document, mut meshes) = (Document::default(), BTreeMap::new());
    scene.materials.iter().for_each(|it| material::add(&mut document, &scene, it, path));
    for node in &scene.nodes {
        let mut own = restate_node(node);
        if let Some(mesh) = &node.mesh {
            let geometry = meshes.entry(mesh.element.typed_id);
            let geometry = geometry.or_insert_with(|| mesh::Geometry::add(&mut document, mesh));
            geometry.instantiate(&mut document, node, &mut own);
        }
        document.push("nodes", own);
    }
    document.push("scenes", json!({ "nodes": [scene.root_node.element.typed_id] }));
    for stack in &scene.anim_stacks {
        let mut own = json!({ "name": &*stack.element.name });
        if wants_animations {
            let settings = ufbx::BakeOpts {
                temp_allocator: allocator(),
                result_allocator: allocator(),
                trim_start_time: true,
                ..Default::default()
            };
            let baked = ufbx::bake_anim(&scene, &stack.anim, settings)
                .map_err(|error| format!("an animation cannot be baked: {}", error.description))?;
            animation::fill(&mut document, &scene, &baked, &mut own);
        }
        document.push("animations", own);
    }
    let has_steps = scene.blend_channels.iter().any(|channel| channel.keyframes.len() > 1);
    let has_other_skinning =
        scene.skin_deformers.iter().any(|it| it.vertices.iter().any(|it| it.dq_weight > 0.0));
    for (is_so, warning) in [
        (!scene.nurbs_surfaces.is_empty(), "its NURBS surfaces were skipped"),
        (!scene.cache_deformers.is_empty(), "its geometry caches were not read"),
        (has_steps, "its blend shapes go straight to their last steps"),
        (has_other_skinning, "its dual-quaternion skins are blended linearly"),
    ] {
        document.warnings.extend(is_so.then(|| warning.into()));
    }
    let (json, buffer, warnings) = document.finish();
    Ok(Restated { json, buffer, warnings })
}

fn restate_node(node: &ufbx::Node) -> Value {
    let ufbx::Transform { translation: at, rotation: turn, scale } = node.local_transform;
    // A mesh that has moved to a helper keeps its name, and so its marks.
    let named =
        node.parent.as_deref().filter(|_| node.is_geometry_transform_helper).unwrap_or(node);
    let group = node.parent.as_deref().filter(|it| it.attrib_type == ufbx::ElementType::LodGroup);
    let is_coarse =
        group.is_some_and(|group| group.children[0].element.typed_id != node.element.typed_id);
    // Before version 6000 visibility is a percentage, which ufbx's flag takes for hidden.
    let visibility = ufbx::find_prop(&node.element.props, "Visibility");
    let is_visible = node.visible || visibility.is_some_and(|it| it.value_vec4.x > 0.0);
    json!({
        "name": &*named.element.name,
        "translation": [at.x, at.y, at.z],
        "rotation": [turn.x, turn.y, turn.z, turn.w],
        "scale": [scale.x, scale.y, scale.z],
        "children": node.children.iter().map(|it| it.element.typed_id).collect::<Vec<_>>(),
        "extensions": { "KHR_node_visibility": { "visible": is_visible && !is_coarse } },
    })
}
