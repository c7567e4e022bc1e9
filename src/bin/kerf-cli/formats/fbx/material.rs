//! An FBX material as a glTF one.

use super::document::Document;
use kerf::glam::{DAffine2, DVec2};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use std::path::Path;

/// `path` is the FBX file's.
pub fn add(document: &mut Document, scene: &ufbx::Scene, material: &ufbx::Material, path: &Path) {
    let maps = &material.pbr;
    let number = |map: &ufbx::MaterialMap, default| {
        if map.has_value { map.value_vec4.x.clamp(0.0, 1.0) } else { default }
    };
    let mut texture = |map: &ufbx::MaterialMap| {
        let file = map.texture.as_ref()?.file_textures.first()?;
        Some(add_texture(document, scene, file, path))
    };
    let (color_map, normal_map) = (texture(&maps.base_color), texture(&maps.normal_map));
    // A colour map takes the colour's place, where glTF multiplies them.
    let ufbx::Vec4 { x, y, z, .. } = maps.base_color.value_vec4;
    let color = if maps.base_color.has_value && color_map.is_none() { [x, y, z] } else { [1.0; 3] };
    let [red, green, blue] =
        color.map(|part| (part * number(&maps.base_factor, 1.0)).clamp(0.0, 1.0));
    let opacity = number(&maps.opacity, 1.0);
    let mut own = json!({
        "name": &*material.element.name,
        "alphaMode": if opacity < 1.0 { "BLEND" } else { "OPAQUE" },
        "pbrMetallicRoughness": {
            "baseColorFactor": [red, green, blue, opacity],
            "metallicFactor": number(&maps.metalness, 0.0),
            "roughnessFactor": number(&maps.roughness, 1.0),
        },
    });
    let kept = usize::from(color_map.is_some()) + usize::from(normal_map.is_some());
    if material.textures.len() > kept {
        document
            .warnings
            .insert("of its textures, only colour maps and normal maps were read".into());
    }
    color_map.into_iter().for_each(|map| own["pbrMetallicRoughness"]["baseColorTexture"] = map);
    normal_map.into_iter().for_each(|map| own["normalTexture"] = map);
    document.push("materials", own);
}

/// Gives a material's reference to it.
fn add_texture(
    document: &mut Document,
    scene: &ufbx::Scene,
    texture: &ufbx::Texture,
    path: &Path,
) -> Value {
    let image = if texture.content.is_empty() {
        // The file holds paths of the artist's machine. Engines then look beside the model.
        let given =
            [&texture.relative_filename, &texture.filename].into_iter().find(|it| !it.is_empty());
        let given = given.map_or(String::new(), |it| it.replace('\\', "/"));
        let is_there = Path::new(&given).is_relative() && path.with_file_name(&given).is_file();
        let name = if is_there { &given } else { given.rsplit('/').next().unwrap_or_default() };
        json!({ "uri": utf8_percent_encode(name, NON_ALPHANUMERIC).to_string() })
    } else {
        json!({ "bufferView": document.view(&texture.content) })
    };
    let wrap = |mode| if mode == ufbx::WrapMode::Clamp { 33071 } else { 10497 };
    let sampler = document
        .push("samplers", json!({ "wrapS": wrap(texture.wrap_u), "wrapT": wrap(texture.wrap_v) }));
    let source = document.push("images", image);
    let set = scene
        .meshes
        .iter()
        .find_map(|mesh| mesh.uv_sets.iter().position(|it| *it.name == *texture.uv_set));
    let index = document.push("textures", json!({ "source": source, "sampler": sampler }));
    let mut reference = json!({ "index": index, "texCoord": set.unwrap_or(0) });
    if texture.has_uv_transform {
        let (m, flip_v) =
            (texture.texture_to_uv, DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::Y));
        let map = DAffine2::from_cols_array(&[m.m00, m.m10, m.m01, m.m11, m.m03, m.m13]);
        let (scale, angle, offset) = (flip_v * map * flip_v).to_scale_angle_translation();
        reference["extensions"]["KHR_texture_transform"] =
            json!({ "scale": scale.to_array(), "rotation": -angle, "offset": offset.to_array() });
    }
    reference
}
