//! Reads colours and colour maps from `.mtl` files. Nothing in them can fail a model.

use super::{parse_number, split_keyword, statements, without_comment, words};
use crate::error::error;
use crate::files::Materials;
use crate::files::materials::{CLAMP_TO_EDGE, Image};
use crate::files::source::Surroundings;
use crate::files::text::{self, quote};
use crate::limits::check_limit;
use crate::{Limits, Result};
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone)]
struct Definition {
    color: [f32; 3],
    /// From `d`, and from its opposite `Tr`. Exporters disagree on the second, so the first wins.
    opacity: [Option<f32>; 2],
    map: Option<Map>,
    /// The keywords of its other maps.
    other_maps: BTreeSet<String>,
}

/// A colour map.
#[derive(Clone)]
struct Map {
    /// From the model's folder.
    path: String,
    scale: [f32; 2],
    offset: [f32; 2],
    is_clamped: bool,
}

impl Definition {
    const WHITE: Self =
        Self { color: [1.0; 3], opacity: [None; 2], map: None, other_maps: BTreeSet::new() };
}

/// The materials that `numbers` names, as far as the libraries define them.
pub(super) fn read(
    libraries: &[String],
    numbers: &BTreeMap<String, u32>,
    surroundings: Surroundings,
    limits: &Limits,
    warnings: &mut Vec<String>,
) -> Materials {
    let mut definitions = vec![None; numbers.len()];
    let mut has_all = !libraries.is_empty();
    // Many names may spell one path.
    let (mut names, mut paths) = (BTreeSet::new(), BTreeSet::new());
    let listed = libraries.iter().flat_map(|line| file_names(line));
    for name in listed.filter(|&name| names.insert(name)).take(limits.max_nodes as usize) {
        let path = surroundings.locate(name).ok().and_then(|path| path.canonicalize().ok());
        if path.is_none_or(|path| paths.insert(path)) {
            match surroundings.read(name, limits) {
                Ok(bytes) => {
                    let (text, replaced) = text::decode_text(&bytes);
                    warnings.extend(
                        replaced.map(|it| format!("material library {}: {it}", quote(name))),
                    );
                    define(&text, name, numbers, &mut definitions);
                }
                Err(error) => {
                    warnings.push(format!("material library {error}"));
                    has_all = false;
                }
            }
        }
    }

    let mut materials = Materials { v_points_up: true, ..Materials::default() };
    let (mut images, mut bytes_read) = (BTreeMap::new(), 0);
    let names: BTreeMap<_, _> = numbers.iter().map(|(name, number)| (number, name)).collect();
    for (name, definition) in names.into_values().zip(definitions) {
        if definition.is_none() && std::mem::take(&mut has_all) {
            warnings.push(format!("material {} is in no library", quote(name)));
        }
        let grey = Definition { color: [0.8; 3], ..Definition::WHITE };
        let Definition { color: [red, green, blue], opacity, map, other_maps } =
            definition.unwrap_or(grey);
        let alpha = opacity[0].or(opacity[1]).unwrap_or(1.0);
        let material = materials.add(name, [red, green, blue, alpha]) as usize;
        let unread = other_maps.iter().map(|keyword| format!("the materials' {}", quote(keyword)));
        materials.provenance.unread.extend(unread);
        let Some(Map { path, scale, offset, is_clamped }) = map else { continue };
        let image = *images.entry(path).or_insert_with_key(|path| {
            let image = read_image(path, surroundings, limits, &mut bytes_read);
            materials.images.push(image.map_err(|it| warnings.push(format!("texture {it}"))).ok());
            materials.images.len() - 1
        });
        let mut info = json!({ "index": materials.textures.len() });
        materials.textures.push(json!({ "source": image }));
        if is_clamped {
            materials.samplers = vec![json!({ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE })];
            *materials.textures.last_mut().expect("one was pushed") =
                json!({ "source": image, "sampler": 0 });
        }
        if (scale, offset) != ([1.0; 2], [0.0; 2]) {
            // In glTF, V points down.
            let offset = [offset[0], 1.0 - scale[1] - offset[1]];
            info["extensions"]["KHR_texture_transform"] =
                json!({ "scale": scale, "offset": offset });
        }
        materials.materials[material]["pbrMetallicRoughness"]["baseColorTexture"] = info;
    }
    materials
}

/// A line holds several names, or one with spaces in it.
fn file_names(line: &str) -> impl Iterator<Item = &str> {
    let is_list = line.split_whitespace().all(|name| name.ends_with(".mtl"));
    let names = line.split(move |letter: char| is_list && letter.is_whitespace());
    names.filter(|name| !name.is_empty()).map(|name| name.trim_matches('"'))
}

fn read_image(
    name: &str,
    surroundings: Surroundings,
    limits: &Limits,
    bytes_read: &mut u64,
) -> Result<Image> {
    check_limit(*bytes_read, "bytes of textures", limits.max_bytes, "max_bytes")
        .map_err(|error| error.within(quote(name)))?;
    let bytes = surroundings.read(name, limits)?;
    *bytes_read += bytes.len() as u64;
    let image = Image::recognise(bytes).filter(|image| matches!(image.kind, "png" | "jpeg"));
    image.ok_or_else(|| error!(BadFile, "{}: it is neither PNG nor JPEG", quote(name)))
}

fn define(text: &str, path: &str, numbers: &BTreeMap<String, u32>, all: &mut [Option<Definition>]) {
    let folder = &path[..path.rfind(['/', '\\']).map_or(0, |slash| slash + 1)];
    let mut current = None;
    for (_, statement) in statements(text) {
        let (keyword, rest) = split_keyword(&statement);
        if keyword == "newmtl" {
            current = numbers.get(without_comment(rest)).map(|&number| number as usize);
            current.inspect(|&number| all[number] = Some(Definition::WHITE));
        }
        let Some(definition) = current.and_then(|number| all[number].as_mut()) else { continue };
        let values = words(rest).filter(|&word| word != "-halo").map_while(parse_number);
        match (&*keyword, values.take(3).collect::<Vec<_>>().as_slice()) {
            ("kd", &[grey]) => definition.color = [grey; 3],
            ("kd", &[red, green, blue]) => definition.color = [red, green, blue],
            ("d", &[opacity]) => definition.opacity[0] = Some(opacity),
            ("tr", &[clearness]) => definition.opacity[1] = Some(1.0 - clearness),
            ("map_kd", _) => definition.map = Some(map(without_comment(rest), folder)),
            (other, _)
                if other.starts_with("map_") || ["bump", "disp", "norm"].contains(&other) =>
            {
                definition.other_maps.insert(other.into());
            }
            _ => {}
        }
    }
}

/// Reads a map's options, such as `-s 1 1 1 -clamp on`, and the name after them.
fn map(mut rest: &str, folder: &str) -> Map {
    let mut map = Map { path: String::new(), scale: [1.0; 2], offset: [0.0; 2], is_clamped: false };
    // The last word is always of the name.
    fn take<'a>(rest: &mut &'a str, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (word, after) = rest.split_once(char::is_whitespace).filter(|it| is_wanted(it.0))?;
        *rest = after.trim_start();
        Some(word)
    }
    while let Some(option) = take(&mut rest, |word| word.starts_with('-')) {
        let takes_word =
            ["-blendu", "-blendv", "-cc", "-clamp", "-imfchan", "-type", "-colorspace"];
        if takes_word.contains(&option) {
            map.is_clamped |= take(&mut rest, |_| true) == Some("on") && option == "-clamp";
            continue;
        }
        let is_number = |word: &str| parse_number(word).is_some_and(f32::is_finite);
        let most = match option {
            "-s" | "-o" | "-t" => 3,
            "-mm" => 2,
            _ => 1,
        };
        let numbers = std::iter::from_fn(|| parse_number(take(&mut rest, is_number)?)).take(most);
        for (axis, number) in numbers.enumerate() {
            match (option, axis) {
                ("-s", 0 | 1) => map.scale[axis] = number,
                ("-o", 0 | 1) => map.offset[axis] = number,
                _ => {}
            }
        }
    }
    Map { path: format!("{folder}{}", rest.trim_matches('"')), ..map }
}
