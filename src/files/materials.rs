//! A model's materials and textures, kept in glTF's terms so that they can be written again.

use super::provenance::Provenance;
use glam::{Affine2, Vec2};
use serde_json::{Value, json};

/// The material number of a section that has none.
pub const NO_MATERIAL: u32 = u32::MAX;

/// A sampler's way to wrap.
pub(super) const CLAMP_TO_EDGE: u32 = 33071;

/// An image file, never decoded.
#[derive(Clone, Debug)]
pub(super) struct Image {
    pub(super) bytes: Vec<u8>,
    /// The subtype of its media type, which also serves as a file extension.
    pub(super) kind: &'static str,
}

impl Image {
    /// An image, if it is of a kind that glTF can hold.
    pub(super) fn recognise(bytes: Vec<u8>) -> Option<Self> {
        let kind = match bytes.as_slice() {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xFF, 0xD8, 0xFF, ..] => "jpeg",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
            [0xAB, b'K', b'T', b'X', b' ', b'2', ..] => "ktx2",
            [_, _, _, _, b'f', b't', b'y', b'p', b'a', b'v', b'i', b'f', ..] => "avif",
            _ => return None,
        };
        Some(Self { bytes, kind })
    }
}

/// Materials by number. A number past the last stands for no material. They also hand on the
/// copyright, the names and the skeleton of the file that they came from.
#[derive(Clone, Debug, Default)]
pub struct Materials {
    pub(super) materials: Vec<Value>,
    pub(super) textures: Vec<Value>,
    pub(super) samplers: Vec<Value>,
    /// `None` where an image could not be read.
    pub(super) images: Vec<Option<Image>>,
    pub(super) v_points_up: bool,
    pub(super) provenance: Provenance,
}

/// The position in a list that a JSON number gives.
pub(super) fn index_in(value: &Value) -> Option<usize> {
    value.as_f64().filter(|&number| number >= 0.0).map(|number| number as usize)
}

/// Between UVs that start at an image's top and those that start at its bottom.
pub(super) const FLIP_V: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::Y);

/// The set of UVs that a material's reference to a texture names.
pub(super) fn uv_set_of(info: &Value) -> usize {
    let overruling = &info["extensions"]["KHR_texture_transform"]["texCoord"];
    index_in(overruling).or(index_in(&info["texCoord"])).unwrap_or(0)
}

impl Materials {
    /// How many materials there are.
    pub fn count(&self) -> u32 {
        self.materials.len() as u32
    }

    /// Adds a matte material of a linear RGBA colour, and gives its number.
    pub fn add(&mut self, name: &str, color: [f32; 4]) -> u32 {
        let color = color.map(|part| if part > 0.0 { part.min(1.0) } else { 0.0 });
        let surface = json!({ "baseColorFactor": color, "metallicFactor": 0 });
        let mut material = json!({ "name": name, "pbrMetallicRoughness": surface });
        if color[3] < 1.0 {
            material["alphaMode"] = "BLEND".into();
        }
        self.materials.push(material);
        self.count() - 1
    }

    /// A material's name, if it has one.
    pub fn name(&self, material: u32) -> Option<&str> {
        self.materials.get(material as usize)?["name"].as_str()
    }

    /// A material's linear RGBA base colour, if there is such a material.
    pub fn color(&self, material: u32) -> Option<[f32; 4]> {
        let factor = &self.surface(material)?["baseColorFactor"];
        Some([0, 1, 2, 3].map(|part| factor[part].as_f64().unwrap_or(1.0).clamp(0.0, 1.0) as f32))
    }

    /// The image file that multiplies a material's base colour, if it has one.
    pub fn color_image(&self, material: u32) -> Option<&[u8]> {
        Some(&self.images[self.color_image_index(material)?].as_ref()?.bytes)
    }

    /// The set of UVs that this image uses, and the map from those to the image. V points the same
    /// way before and after it.
    pub fn color_uvs(&self, material: u32) -> (u8, Affine2) {
        let info = self.surface(material).map_or(&Value::Null, |it| &it["baseColorTexture"]);
        let given = &info["extensions"]["KHR_texture_transform"];
        let number = |value: &Value, default| {
            value.as_f64().map_or(default, |number| number.clamp(-1e6, 1e6) as f32)
        };
        let pair = |key, default| Vec2::from([0, 1].map(|at| number(&given[key][at], default)));
        // glTF turns anticlockwise with V down.
        let angle = -number(&given["rotation"], 0.0);
        let mut map =
            Affine2::from_scale_angle_translation(pair("scale", 1.0), angle, pair("offset", 0.0));
        if self.v_points_up {
            map = FLIP_V * map * FLIP_V;
        }
        (uv_set_of(info).min(u8::MAX.into()) as u8, map)
    }

    /// Whether a material shows what lies behind it where its alpha is low, as leaves do.
    pub fn uses_alpha(&self, material: u32) -> bool {
        let mode = self.materials.get(material as usize).and_then(|it| it["alphaMode"].as_str());
        matches!(mode, Some("MASK" | "BLEND"))
    }

    /// Whether UVs start at an image's bottom, as in OBJ, rather than at its top, as in glTF.
    pub fn v_points_up(&self) -> bool {
        self.v_points_up
    }

    fn color_texture(&self, material: u32) -> Option<&Value> {
        self.textures.get(index_in(&self.surface(material)?["baseColorTexture"]["index"])?)
    }

    pub(super) fn is_color_clamped(&self, material: u32) -> bool {
        let sampler = self.color_texture(material).and_then(|it| index_in(&it["sampler"]));
        let sampler = sampler.and_then(|at| self.samplers.get(at));
        sampler.is_some_and(|it| it["wrapS"] == CLAMP_TO_EDGE && it["wrapT"] == CLAMP_TO_EDGE)
    }

    pub(super) fn color_image_index(&self, material: u32) -> Option<usize> {
        let texture = self.color_texture(material)?;
        let extensions = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
        let mut sources =
            [texture].into_iter().chain(extensions).filter_map(|form| index_in(&form["source"]));
        sources.find(|&image| matches!(self.images.get(image), Some(Some(_))))
    }

    fn surface(&self, material: u32) -> Option<&Value> {
        Some(&self.materials.get(material as usize)?["pbrMetallicRoughness"])
    }
}
