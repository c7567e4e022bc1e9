//! Writes OBJ whose floats read back exactly.

use crate::files::Materials;
use crate::files::materials::FLIP_V;
use crate::level::Level;
use crate::mesh::{Attribute, Mesh, Section};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

/// An OBJ file and the files that it refers to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ObjFiles {
    /// The text of the model.
    pub obj: String,
    /// The name and bytes of each file to put beside it: a material library and its textures.
    pub companions: Vec<(String, Vec<u8>)>,
}

/// Encodes a mesh's positions, colours, normals and materials, and its UVs as each colour map uses
/// them. The names of the companions start with `stem`.
pub fn encode_obj(mesh: &Mesh, materials: &Materials, stem: &str) -> ObjFiles {
    let stem = one_word(stem);
    let names = material_names(mesh, materials);
    let mut files = ObjFiles { obj: String::new(), companions: Vec::new() };
    let source = &materials.provenance;
    let joined = source.names().filter(|_| source.only_name().is_none()).map(|it| ("From ", it));
    for (label, text) in
        source.copyright.as_deref().map(|it| ("Copyright: ", it)).into_iter().chain(joined)
    {
        // A backslash would join the next line to the comment.
        let ends_line = |c: char| c.is_control() || "\\\u{2028}\u{2029}".contains(c);
        let _ = writeln!(files.obj, "# {label}{}", text.replace(ends_line, " "));
    }
    if !names.is_empty() {
        let _ = writeln!(files.obj, "mtllib {stem}.mtl");
        files.companions = library(&names, materials, &stem);
    }
    if let Some(name) = source.only_name() {
        let _ = writeln!(files.obj, "o {}", one_word(name));
    }
    write_vertices(&mut files.obj, mesh);
    let uvs = write_uvs(&mut files.obj, mesh, materials);
    write_faces(&mut files.obj, mesh, &names, &uvs, 0);
    files
}

/// Encodes each collider of a level as an object, in world space.
pub fn encode_level_obj(level: &Level) -> String {
    let (mut text, mut first) = (String::new(), 0);
    let given = level.material_names.iter().map(String::as_str).chain(["none"]);
    let mut taken = BTreeSet::new();
    let names: Vec<_> = (0..).zip(given).map(|(at, it)| distinct(it, at, &mut taken)).collect();
    for collider in &level.colliders {
        let mesh = &level.shape_of(collider).mesh;
        let name = if collider.name.is_empty() { "collider" } else { &collider.name };
        let _ = writeln!(text, "o {}", one_word(name));
        for position in mesh.positions() {
            let position = collider.placement.transform.apply(position.as_dvec3()).as_vec3();
            let _ = writeln!(text, "v {} {} {}", position.x, position.y, position.z);
        }
        let name = |section: &Section| {
            (section.material, names[(section.material as usize).min(names.len() - 1)].clone())
        };
        let sections = mesh.sections().iter().filter(|_| !level.material_names.is_empty());
        write_faces(&mut text, mesh, &sections.map(name).collect(), &[], first);
        first += mesh.positions().len() as u64;
    }
    text
}

/// A name that can neither start another statement nor lead to another folder.
fn one_word(name: &str) -> String {
    name.replace(|c: char| c.is_whitespace() || c.is_control() || "#\\/:\"".contains(c), "_")
}

/// A material's name as one word that no other has.
fn distinct(given: &str, material: u32, taken: &mut BTreeSet<String>) -> String {
    let mut name = one_word(if given.is_empty() { "material" } else { given });
    while !taken.insert(name.clone()) {
        let _ = write!(name, "-{material}");
    }
    name
}

/// A distinct name for each material in use.
fn material_names(mesh: &Mesh, materials: &Materials) -> BTreeMap<u32, String> {
    let filled = mesh.sections().iter().filter(|section| !section.triangles.is_empty());
    let used: BTreeSet<u32> = filled.map(|section| section.material).collect();
    let (mut names, mut taken) = (BTreeMap::new(), BTreeSet::new());
    if used.first().is_some_and(|&lowest| lowest < materials.count()) {
        for material in used {
            let given = materials.name(material).unwrap_or_default();
            names.insert(material, distinct(given, material, &mut taken));
        }
    }
    names
}

fn library(
    names: &BTreeMap<u32, String>,
    materials: &Materials,
    stem: &str,
) -> Vec<(String, Vec<u8>)> {
    let (mut text, mut files) = (String::new(), BTreeMap::new());
    for (&material, name) in names {
        let [red, green, blue, opacity] = materials.color(material).unwrap_or([0.8, 0.8, 0.8, 1.0]);
        let _ = writeln!(text, "newmtl {name}\nKd {red} {green} {blue}\nd {opacity}");
        if let Some(index) = materials.color_image_index(material)
            && let Some(image) = &materials.images[index]
        {
            let file = format!("{stem}.image-{index}.{}", image.kind);
            let option = if materials.is_color_clamped(material) { "-clamp on " } else { "" };
            let _ = writeln!(text, "map_Kd {option}{file}");
            files.entry(file).or_insert_with(|| image.bytes.clone());
        }
    }
    files.insert(format!("{stem}.mtl"), text.into_bytes());
    files.into_iter().collect()
}

fn write_vertices(text: &mut String, mesh: &Mesh) {
    let mut colors = mesh.attribute(Attribute::Color);
    for position in mesh.positions() {
        let _ = write!(text, "v {} {} {}", position.x, position.y, position.z);
        if let Some(color) = colors.as_mut().and_then(Iterator::next) {
            let _ = write!(text, " {} {} {}", color[0], color[1], color[2]);
        }
        text.push('\n');
    }
    for normal in mesh.attribute(Attribute::Normal).into_iter().flatten() {
        let _ = writeln!(text, "vn {} {} {}", normal[0], normal[1], normal[2]);
    }
}

/// OBJ has one set of UVs and no transforms, so each triangle gets those that its colour map sees.
/// Gives each corner's number among them, which is its vertex's unless two materials disagree.
fn write_uvs(text: &mut String, mesh: &Mesh, materials: &Materials) -> Vec<[u32; 3]> {
    let pair = |uv: &[f32]| Vec2::new(uv[0], uv.get(1).copied().unwrap_or(0.0));
    let sets = mesh.attributes().filter_map(|(attribute, _)| match attribute {
        Attribute::Uv(set) => Some((set, mesh.attribute(attribute)?.map(pair).collect())),
        _ => None,
    });
    let sets: BTreeMap<u8, Vec<Vec2>> = sets.collect();
    let Some(first) = sets.values().next() else { return Vec::new() };
    let (mut uvs, mut others) = (vec![None; first.len()], BTreeMap::new());
    let mut numbers = mesh.triangles().to_vec();
    for section in mesh.sections() {
        let (set, map) = materials.color_uvs(section.material);
        let map = if materials.v_points_up { map } else { FLIP_V * map };
        let given = sets.get(&set).unwrap_or(first);
        for number in numbers[section.range()].as_flattened_mut() {
            let uv = map.transform_point2(given[*number as usize]);
            if *uvs[*number as usize].get_or_insert(uv) != uv {
                *number = *others.entry(uv.to_array().map(f32::to_bits)).or_insert_with(|| {
                    uvs.push(Some(uv));
                    uvs.len() as u32 - 1
                });
            }
        }
    }
    for uv in uvs.into_iter().map(Option::unwrap_or_default) {
        let _ = writeln!(text, "vt {} {}", uv.x, uv.y);
    }
    numbers
}

/// The mesh's vertices follow `earlier` others.
fn write_faces(
    text: &mut String,
    mesh: &Mesh,
    names: &BTreeMap<u32, String>,
    uvs: &[[u32; 3]],
    earlier: u64,
) {
    let has_normals = mesh.attribute(Attribute::Normal).is_some();
    for section in mesh.sections().iter().filter(|section| !section.triangles.is_empty()) {
        if let Some(name) = names.get(&section.material) {
            let _ = writeln!(text, "usemtl {name}");
        }
        for triangle in section.range() {
            text.push('f');
            for (corner, vertex) in mesh.triangles()[triangle].into_iter().enumerate() {
                let number = earlier + u64::from(vertex) + 1;
                let _ = match (uvs.get(triangle).map(|uvs| uvs[corner] + 1), has_normals) {
                    (None, false) => write!(text, " {number}"),
                    (Some(uv), false) => write!(text, " {number}/{uv}"),
                    (None, true) => write!(text, " {number}//{number}"),
                    (Some(uv), true) => write!(text, " {number}/{uv}/{number}"),
                };
            }
            text.push('\n');
        }
    }
}
