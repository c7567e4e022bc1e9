//! Reads OBJ as people have it.

use super::polygon::Triangulator;
use super::{library, parse_number, split_keyword, statements, without_comment, words};
use crate::error::{ensure, error};
use crate::files::source::Surroundings;
use crate::files::text::{self, quote};
use crate::files::{Model, NO_MATERIAL};
use crate::geometry::MAX_COORDINATE;
use crate::limits::check_limit;
use crate::memory::try_grow;
use crate::mesh::Attribute;
use crate::mesh::draft::{Draft, Stream};
use crate::spatial::KeyTable;
use crate::{Limits, Result};
use glam::{DVec3, Vec2, Vec3, Vec4};
use serde_json::json;
use std::collections::BTreeMap;
use std::ops::Range;

const ABSENT: u32 = u32::MAX;
const LIST_NAMES: [&str; 3] = ["vertex", "texture coordinate", "normal"];
/// Statements that have no bearing on a mesh.
const HARMLESS: [&str; 9] =
    ["g", "mg", "vp", "lod", "bevel", "c_interp", "d_interp", "usemap", "maplib"];

/// Which `v`, `vt` and `vn` a face's corner uses, from zero.
type Corner = [u32; 3];

struct Face {
    corners: Range<usize>,
    material: u32,
    line: usize,
    is_smooth: bool,
}

/// The file's lists. Faces are resolved at the end, since they may precede their vertices.
#[derive(Default)]
struct Contents {
    positions: Vec<Vec3>,
    /// Reaches as far as the last vertex that has a colour.
    colors: Vec<Option<Vec4>>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    corners: Vec<Corner>,
    faces: Vec<Face>,
    material: Option<u32>,
    material_numbers: BTreeMap<String, u32>,
    libraries: Vec<String>,
    objects: Vec<String>,
    is_smooth: bool,
    points_and_lines: usize,
    /// The line of the latest statement, if that was a face of under three corners.
    short_face: Option<usize>,
    first_unknown: Option<String>,
}

pub(in crate::files) fn read_model(
    bytes: &[u8],
    surroundings: Surroundings,
    limits: &Limits,
) -> Result<Model> {
    let ((text, replaced), mut contents) = (text::decode_text(bytes), Contents::default());
    skim(&text, limits)?;
    for (line, statement) in statements(&text) {
        let read = contents.read(&statement, line).and_then(|()| contents.check(limits));
        read.map_err(|error| error.within(format_args!("line {line}")))?;
    }
    if let Some(line) = contents.short_face {
        return Err(error!(BadFile, "line {line}: the file ends in a face of under three corners"));
    }
    let why = match (contents.points_and_lines, contents.positions.len()) {
        (1.., _) => "it has only lines or points",
        (0, 1..) => "it has only vertices, or is cut short",
        _ if text.contains("v\0") => "it is UTF-16 without a byte-order mark; save it as UTF-8",
        _ => "it is cut short or is not OBJ",
    };
    ensure!(!contents.faces.is_empty(), BadFile, "it has no faces; {why}");
    contents.scale_byte_colors();
    contents.add_flat_normals()?;
    let mesh = contents.geometry(limits)?.into_mesh()?;

    let mut warnings = Vec::from_iter(replaced.into_iter().chain(contents.first_unknown));
    if contents.points_and_lines > 0 {
        warnings.push(format!("{} points and lines were skipped", contents.points_and_lines));
    }
    let (libraries, numbers) = (&contents.libraries, &contents.material_numbers);
    let mut materials = library::read(libraries, numbers, surroundings, limits, &mut warnings);
    materials.provenance.nodes = contents.objects.iter().map(|it| json!({ "name": it })).collect();
    Ok(Model { mesh, materials, warnings, hulls: Vec::new() })
}

fn check_counts(vertices: usize, triangles: usize, limits: &Limits) -> Result<()> {
    check_limit(vertices as u64, "vertices", limits.max_vertices, "max_vertices")?;
    check_limit(triangles as u64, "triangles", limits.max_triangles, "max_triangles")
}

/// Refuses a file whose plainly written lines alone are past a limit, without parsing a number.
fn skim(text: &str, limits: &Limits) -> Result<()> {
    // A vertex takes eight bytes at least, and a triangle two.
    if check_counts(text.len() / 8 + 1, text.len() / 2, limits).is_ok() {
        return Ok(());
    }
    let (mut vertices, mut triangles) = (0, 0);
    for line in text.as_bytes().split(|&letter| letter == b'\n') {
        vertices += usize::from(line.starts_with(b"v "));
        if let Some(face) = line.strip_prefix(b"f ") {
            let letters = face.iter().take_while(|letter| !matches!(letter, b'#' | b'\\' | b'\r'));
            let (corners, _) = letters.fold((0usize, b' '), |(corners, before), &letter| {
                (corners + usize::from((before == b' ') & letter.is_ascii_graphic()), letter)
            });
            triangles += corners.saturating_sub(2);
        }
        check_counts(vertices, triangles, limits)?;
    }
    Ok(())
}

/// Up to seven numbers, and how many there are.
fn numbers(text: &str) -> Result<([f32; 7], usize)> {
    let (mut values, mut count) = ([0.0; 7], 0);
    for word in words(text) {
        ensure!(count < values.len(), BadFile, "it has more than seven numbers");
        values[count] = parse_number(word)
            .or_else(|| (word.contains("nan(") || word.contains("1.#")).then_some(f32::NAN))
            .ok_or_else(|| error!(BadFile, "{} is not a number", quote(word)))?;
        count += 1;
    }
    Ok((values, count))
}

fn push<T>(list: &mut Vec<T>, value: T) -> Result<()> {
    try_grow(list, 1)?;
    list.push(value);
    Ok(())
}

impl Contents {
    fn read(&mut self, statement: &str, line: usize) -> Result<()> {
        let (keyword, rest) = split_keyword(statement);
        self.short_face = None;
        match &*keyword {
            "v" => self.read_vertex(rest)?,
            "vt" => {
                let (values, count) = numbers(rest)?;
                ensure!(count > 0, BadFile, "a texture coordinate has no numbers");
                push(&mut self.uvs, Vec2::from_slice(&values))?;
            }
            "vn" => {
                let (values, count) = numbers(rest)?;
                ensure!(count >= 3, BadFile, "a normal needs three numbers, and has {count}");
                push(&mut self.normals, Vec3::from_slice(&values))?;
            }
            "f" | "fo" => self.read_face(rest, line)?,
            "l" | "p" => self.points_and_lines += 1,
            "usemtl" if rest.is_empty() => self.material = None,
            "usemtl" => {
                let next = self.material_numbers.len() as u32;
                self.material = Some(
                    *self.material_numbers.entry(without_comment(rest).into()).or_insert(next),
                );
            }
            "o" => self.objects.push(rest.into()),
            "s" => self.is_smooth = !matches!(words(rest).next(), Some("off" | "0") | None),
            "mtllib" => self.libraries.push(without_comment(rest).into()),
            known if HARMLESS.contains(&known) => {}
            _ => {
                let warning = || format!("line {line}: {} is not understood", quote(statement));
                self.first_unknown.get_or_insert_with(warning);
            }
        }
        Ok(())
    }

    fn read_vertex(&mut self, text: &str) -> Result<()> {
        let (values, count) = numbers(text)?;
        ensure!(count >= 3, BadFile, "a vertex needs three numbers, and has {count}");
        let position = Vec3::from_slice(&values);
        ensure!(
            position.abs().cmple(Vec3::splat(MAX_COORDINATE)).all(),
            BadFile,
            "the vertex is {position}; it must be finite and within 1e12"
        );
        if count >= 6 {
            let alpha = if count == 7 { values[6] } else { f32::NAN };
            self.colors.resize(self.positions.len(), None);
            push(&mut self.colors, Some(Vec3::from_slice(&values[3..]).extend(alpha)))?;
        }
        push(&mut self.positions, position)
    }

    fn read_face(&mut self, text: &str, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words(text) {
            let corner = self.corner(word)?;
            push(&mut self.corners, corner)?;
            ensure!(
                corner.map(|index| index == ABSENT) == self.corners[start].map(|i| i == ABSENT),
                BadFile,
                "the corner {} is not of the same form as the face's first",
                quote(word)
            );
        }
        // Some exporters write a loose edge as a face.
        if self.corners.len() - start < 3 {
            self.corners.truncate(start);
            self.points_and_lines += 1;
            self.short_face = Some(line);
            return Ok(());
        }
        let material = self.material.unwrap_or(NO_MATERIAL);
        let (corners, is_smooth) = (start..self.corners.len(), self.is_smooth);
        push(&mut self.faces, Face { corners, material, line, is_smooth })
    }

    fn corner(&self, word: &str) -> Result<Corner> {
        let malformed = || error!(BadFile, "{} is not v, v/vt, v//vn or v/vt/vn", quote(word));
        let mut corner = [ABSENT; 3];
        for (list, part) in word.split('/').enumerate() {
            let held = *self.list_lengths().get(list).ok_or_else(malformed)? as i64;
            if list > 0 && matches!(part, "" | "0") {
                continue;
            }
            let number: i64 = part.parse().map_err(|_| malformed())?;
            let index = if number < 0 { held + number } else { number - 1 };
            let name = LIST_NAMES[list];
            ensure!(number != 0, BadFile, "it names {name} 0, but OBJ counts from 1");
            ensure!(
                (0..i64::from(ABSENT)).contains(&index),
                BadFile,
                "it names {name} {number}, but there are {held} so far"
            );
            corner[list] = index as u32;
        }
        Ok(corner)
    }

    /// A file that counts its colours to 255 does so in its dark ones too.
    fn scale_byte_colors(&mut self) {
        let is_whole = |color: Vec4| color.truncate().fract() == Vec3::ZERO;
        let is_high = |color: Vec4| color.truncate().max_element() > 1.5;
        let has_bytes = self.colors.iter().flatten().any(|&it| is_high(it));
        let has_byte_alpha = self.colors.iter().flatten().any(|it| it.w > 1.5);
        for color in self.colors.iter_mut().flatten() {
            let is_bytes = has_bytes && (is_whole(*color) || is_high(*color));
            let alpha = match color.w {
                alpha if alpha.is_nan() => 1.0,
                alpha if has_byte_alpha && (alpha > 1.5 || is_bytes) => alpha / 255.0,
                alpha => alpha,
            };
            *color = (color.truncate() / if is_bytes { 255.0 } else { 1.0 }).extend(alpha);
        }
    }

    /// Where other faces have normals, one that has none is flat unless it is in a smoothing group.
    fn add_flat_normals(&mut self) -> Result<()> {
        let given = self.normals.len();
        let mut named = self.corners.iter().map(|corner| corner[2]).filter(|&it| it != ABSENT);
        // A number past the file's own normals is refused later, and must not find a new one.
        if named.clone().next().is_none() || named.any(|normal| normal as usize >= given) {
            return Ok(());
        }
        for face in self.faces.iter().filter(|face| !face.is_smooth) {
            let corners = &mut self.corners[face.corners.clone()];
            if corners[0][2] == ABSENT {
                let at = |corner: &Corner| {
                    self.positions.get(corner[0] as usize).copied().unwrap_or_default().as_dvec3()
                };
                let first = at(&corners[0]);
                let fan =
                    corners.windows(2).map(|it| (at(&it[0]) - first).cross(at(&it[1]) - first));
                let normal = fan.sum::<DVec3>().normalize_or_zero().as_vec3();
                corners.iter_mut().for_each(|corner| corner[2] = self.normals.len() as u32);
                push(&mut self.normals, normal)?;
            }
        }
        Ok(())
    }

    fn list_lengths(&self) -> [usize; 3] {
        [self.positions.len(), self.uvs.len(), self.normals.len()]
    }

    fn check(&self, limits: &Limits) -> Result<()> {
        check_counts(self.positions.len(), self.corners.len() - 2 * self.faces.len(), limits)?;
        let names = self.material_numbers.len() + self.libraries.len();
        check_limit(self.objects.len() as u64, "objects", limits.max_nodes, "max_nodes")?;
        check_limit(names as u64, "materials", limits.max_nodes, "max_nodes")
    }

    /// Vertices keep the file's numbers. One that faces use with several UVs or normals gets
    /// copies, after the last.
    fn geometry(&self, limits: &Limits) -> Result<Draft> {
        let mut vertices: Vec<Corner> = vec![[ABSENT; 3]; self.positions.len()];
        let has_seams = self.corners.iter().any(|corner| corner[1..] != [ABSENT; 2]);
        let mut copies = KeyTable::try_new(if has_seams { self.corners.len() } else { 0 })?;
        let mut vertex_of = |corner: Corner| {
            let first = &mut vertices[corner[0] as usize];
            if first[0] == ABSENT || *first == corner {
                *first = corner;
                return corner[0];
            }
            let (copy, is_new) = copies.insert(corner);
            vertices.extend(is_new.then_some(corner));
            self.positions.len() as u32 + copy
        };

        let mut geometry = Draft::default();
        let (mut triangulator, mut points) = (Triangulator::default(), Vec::new());
        for face in &self.faces {
            let corners = &self.corners[face.corners.clone()];
            let emit = |triangle: [usize; 3]| {
                geometry.triangles.push(triangle.map(|corner| vertex_of(corners[corner])));
            };
            let cut = self.check_corners(corners).and_then(|()| {
                points.clear();
                points.extend(corners.iter().map(|c| self.positions[c[0] as usize].as_dvec3()));
                triangulator.run(&points, emit)
            });
            cut.map_err(|error| error.within(format_args!("line {}", face.line)))?;
            geometry.end_section(geometry.triangles.len() as u32, face.material);
        }
        check_limit(vertices.len() as u64, "vertices", limits.max_vertices, "max_vertices")?;
        (0..).zip(&mut vertices[..self.positions.len()]).for_each(|(at, vertex)| vertex[0] = at);
        geometry.positions = vertices.iter().map(|v| self.positions[v[0] as usize]).collect();
        let colors: Vec<_> = self.colors.iter().map(|it| it.unwrap_or(Vec4::ONE)).collect();
        geometry.streams.extend(gather(Attribute::Color, &vertices, 0, &colors, Vec4::ONE));
        geometry.streams.extend(gather(Attribute::Uv(0), &vertices, 1, &self.uvs, Vec2::ZERO));
        geometry.streams.extend(gather(Attribute::Normal, &vertices, 2, &self.normals, Vec3::ZERO));
        Ok(geometry)
    }

    fn check_corners(&self, corners: &[Corner]) -> Result<()> {
        for (list, held) in self.list_lengths().into_iter().enumerate() {
            // Tools that strip UVs or normals often leave the faces as they were.
            if list > 0 && held == 0 {
                continue;
            }
            for index in corners.iter().map(|corner| corner[list]) {
                ensure!(
                    index == ABSENT || (index as usize) < held,
                    BadFile,
                    "it names {} {}, but the file has {held}",
                    LIST_NAMES[list],
                    index + 1
                );
            }
        }
        Ok(())
    }
}

/// An attribute from one of the file's lists, if any vertex has it.
fn gather<const N: usize, T: Copy + Into<[f32; N]>>(
    attribute: Attribute,
    vertices: &[Corner],
    list: usize,
    values: &[T],
    otherwise: T,
) -> Option<Stream> {
    let given = || vertices.iter().map(|vertex| values.get(vertex[list] as usize).copied());
    given().any(|value| value.is_some()).then(|| {
        let values = given().flat_map(|value| value.unwrap_or(otherwise).into()).collect();
        Stream { attribute, components: N, values }
    })
}
