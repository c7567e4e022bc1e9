//! Carries materials, textures and images from one file to another, without looking inside.

use super::Document;
use super::extensions::is_cosmetic;
use super::json::parse_json;
use super::schema::Whole;
use super::uri::{self, Target};
use crate::Result;
use crate::error::error;
use crate::files::Materials;
use crate::files::materials::{Image, index_in, uv_set_of};
use serde::Deserialize;
use serde_json::{Map, Value};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Lists {
    materials: Vec<Value>,
    textures: Vec<Value>,
    samplers: Vec<Value>,
    images: Vec<ImagePlace>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ImagePlace {
    uri: Option<String>,
    buffer_view: Option<Whole>,
}

impl Document<'_> {
    /// An image that cannot be read costs a warning.
    pub(super) fn materials(&self, warnings: &mut Vec<String>) -> Result<Materials> {
        let Lists { materials, textures, samplers, images } = parse_json(&self.json()?)?;
        let read = |(index, place)| {
            self.image(place).map_err(|error| warnings.push(format!("image {index}: {error}"))).ok()
        };
        let images = images.iter().enumerate().map(read).collect();
        Ok(Materials { materials, textures, samplers, images, ..Materials::default() })
    }

    fn image(&self, place: &ImagePlace) -> Result<Image> {
        self.take_bytes(0)?;
        let bytes = match (&place.uri, place.buffer_view) {
            (_, Some(view)) => self.view(view)?.to_vec(),
            (Some(uri), None) => match uri::resolve(uri)? {
                Target::Data(bytes) => bytes,
                Target::Path(name) => self.surroundings.read(&name, &self.limits)?,
            },
            (None, None) => Vec::new(),
        };
        self.take_bytes(bytes.len() as u64)?;
        Image::recognise(bytes).ok_or_else(|| error!(BadFile, "it is not an image that glTF holds"))
    }
}

/// Some of a list's elements, numbered in the order in which they were asked for.
pub(super) struct Subset<T> {
    numbers: BTreeMap<usize, usize>,
    pub(super) items: Vec<T>,
}

impl<T> Default for Subset<T> {
    fn default() -> Self {
        Self { numbers: BTreeMap::new(), items: Vec::new() }
    }
}

impl<T> Subset<T> {
    fn keep(&mut self, old: usize, item: T) -> usize {
        *self.numbers.entry(old).or_insert_with(|| {
            self.items.push(item);
            self.items.len() - 1
        })
    }
}

/// The materials that one mesh uses, with what they refer to.
#[derive(Default)]
pub(super) struct Appearance<'a> {
    pub(super) materials: Subset<Value>,
    pub(super) textures: Subset<Value>,
    pub(super) samplers: Subset<Value>,
    pub(super) images: Subset<&'a Image>,
    pub(super) extensions_used: BTreeSet<String>,
    pub(super) extensions_required: BTreeSet<String>,
    /// How many sets of UVs the mesh has. A texture that needs another is left out.
    pub(super) uv_sets: usize,
}

impl<'a> Appearance<'a> {
    /// Takes in a material, and gives its new number.
    pub(super) fn material(&mut self, all: &'a Materials, old: usize) -> Option<usize> {
        if let Some(&number) = self.materials.numbers.get(&old) {
            return Some(number);
        }
        let mut material = all.materials.get(old)?.as_object()?.clone();
        self.renumber_textures(all, &mut material);
        Some(self.materials.keep(old, material.into()))
    }

    /// Extensions name their textures as the core does. The parser has bounded the depth.
    fn renumber_textures(&mut self, all: &'a Materials, object: &mut Map<String, Value>) {
        object.retain(|key, value| {
            let set = uv_set_of(value);
            let Some(inner) = value.as_object_mut().filter(|_| key != "extras") else {
                return true;
            };
            if key.ends_with("Texture") {
                let old = inner.get("index").and_then(index_in).filter(|_| set < self.uv_sets);
                let Some(new) = old.and_then(|old| self.texture(all, old)) else { return false };
                inner.insert("index".into(), new.into());
            }
            if key == "extensions" {
                // These refer to lists at the root, which are not carried over.
                inner.retain(|name, _| !name.contains("_xmp") && !name.contains("_technique"));
                self.extensions_used.extend(inner.keys().cloned());
            }
            self.renumber_textures(all, inner);
            true
        });
    }

    fn texture(&mut self, all: &'a Materials, old: usize) -> Option<usize> {
        let given = all.textures.get(old)?;
        let mut image_of = |form: &Value| {
            let old = index_in(&form["source"])?;
            Some(self.images.keep(old, all.images.get(old)?.as_ref()?))
        };
        let mut texture = Value::Object(Map::new());
        let plain = image_of(given);
        // Without a plain image an extension becomes required, and Kerf must read what it wrote.
        let forms = given["extensions"].as_object().into_iter().flatten();
        for (name, form) in forms.filter(|(name, _)| plain.is_some() || is_cosmetic(name)) {
            if let Some(image) = image_of(form) {
                texture["extensions"][name]["source"] = image.into();
                self.extensions_used.insert(name.clone());
                self.extensions_required.extend(plain.is_none().then(|| name.clone()));
            }
        }
        match plain {
            Some(image) => texture["source"] = image.into(),
            None if texture["extensions"].is_null() => return None,
            None => {}
        }
        if let Some(old) = index_in(&given["sampler"])
            && let Some(sampler) = all.samplers.get(old)
        {
            texture["sampler"] = self.samplers.keep(old, sampler.clone()).into();
        }
        Some(self.textures.keep(old, texture))
    }
}
