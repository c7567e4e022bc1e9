//! Reads colours and colour maps from `.mtl` files. Nothing in them can fail a model.

use super::{parse_number, split_keyword, statements, words};
use crate::Limits;
use crate::files::Materials;
use crate::files::materials::Image;
use crate::files::source::Surroundings;
use crate::files::text::{self, quote};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
struct Definition {
    color: [f32; 4],
    /// The colour map's path from the model's folder.
    map: Option<String>,
}

/// The materials that `numbers` names, as far as the libraries define them.
pub(super) fn read(
    libraries: &[String],
    numbers: &BTreeMap<String, u32>,
    surroundings: Surroundings,
    limits: &Limits,
    warnings: &mut Vec<String>,
) -> Materials {
    let mut definitions =
        vec![Definition { color: [0.8, 0.8, 0.8, 1.0], map: None }; numbers.len()];
    let mut seen = BTreeSet::new();
    for line in libraries.iter().filter(|line| seen.insert(line.as_str())) {
        // A line holds several names, or one with spaces in it.
        let is_list = line.split_whitespace().all(|name| name.ends_with(".mtl"));
        let names = if is_list { line.split_whitespace().collect() } else { vec![line.as_str()] };
        for name in names.into_iter().map(|name| name.trim_matches('"')) {
            match surroundings.read(name, limits) {
                Ok(bytes) => define(&text::decode(&bytes), name, numbers, &mut definitions),
                Err(error) => warnings.push(format!("material library {error}")),
            }
        }
    }

    let mut materials = Materials { v_points_up: true, ..Materials::default() };
    let mut textures = BTreeMap::new();
    let names: BTreeMap<_, _> = numbers.iter().map(|(name, number)| (number, name)).collect();
    for (name, Definition { color, map }) in names.into_values().zip(definitions) {
        let material = materials.add(name, color) as usize;
        let Some(map) = map else { continue };
        let texture = textures.entry(map).or_insert_with_key(|map| {
            let image = read_image(map, surroundings, limits).map_err(|why| warnings.push(why));
            materials.textures.push(json!({ "source": materials.images.len() }));
            materials.images.push(image.ok());
            materials.textures.len() - 1
        });
        materials.materials[material]["pbrMetallicRoughness"]["baseColorTexture"] =
            json!({ "index": texture });
    }
    materials
}

fn read_image(name: &str, surroundings: Surroundings, limits: &Limits) -> Result<Image, String> {
    let bytes = surroundings.read(name, limits).map_err(|error| format!("texture {error}"))?;
    let image = Image::recognise(bytes).filter(|image| matches!(image.kind, "png" | "jpeg"));
    image.ok_or_else(|| format!("texture {}: it is neither PNG nor JPEG", quote(name)))
}

fn define(text: &str, path: &str, numbers: &BTreeMap<String, u32>, all: &mut [Definition]) {
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let mut current = None;
    for (_, statement) in statements(text) {
        let (keyword, rest) = split_keyword(&statement);
        if keyword == "newmtl" {
            current = numbers.get(rest);
        }
        let Some(definition) = current.map(|&number| &mut all[number as usize]) else { continue };
        let values: Vec<f32> = words(rest).map_while(parse_number).take(3).collect();
        match (&*keyword, values.as_slice()) {
            ("kd", &[grey]) => definition.color[..3].fill(grey),
            ("kd", &[_, _, _]) => definition.color[..3].copy_from_slice(&values),
            ("d", &[opacity]) => definition.color[3] = opacity,
            ("newmtl", _) => definition.color = [1.0; 4],
            ("map_kd", _) => definition.map = Some(format!("{folder}{}", file_name(rest))),
            _ => {}
        }
    }
}

/// What follows a map's options, such as `-s 1 1 1 -clamp on`.
fn file_name(mut rest: &str) -> &str {
    let is_option = |word: &str| {
        word.starts_with('-') || matches!(word, "on" | "off") || parse_number(word).is_some()
    };
    if rest.starts_with('-') {
        while let Some((_, after)) =
            rest.split_once(char::is_whitespace).filter(|(word, _)| is_option(word))
        {
            rest = after.trim_start();
        }
    }
    rest.trim_matches('"')
}
