//! A model in pieces: cutting it further, drawing it and writing it.

use crate::failure::{Failure, Result};
use crate::job::{Job, extension};
use crate::progress::Progress;
use crate::render::{BLUE, Picture, RED};
use crate::summary::Record;
use kerf::Limits;
use kerf::convex::Hull;
use kerf::files::{Format, Materials};
use kerf::geometry::{Aabb, Blade, Plane, Side};
use kerf::glam::Vec3;
use kerf::mesh::{Mesh, MeshBuilder};
use kerf::slice::{Cut, Piece, SliceOptions, sever, slice};
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

/// How far a picture pulls the two sides of a cut apart, as a share of what was cut.
const GAP: f32 = 0.4;

struct Part {
    mesh: Arc<Mesh>,
    hulls: Vec<Arc<Hull>>,
    /// How far a picture moves it.
    offset: Vec3,
    /// Whether a hit has broken it loose, so that later ones pass it by.
    is_shard: bool,
}

#[derive(Default)]
pub struct Pieces {
    parts: Vec<Part>,
    first_normal: Option<Vec3>,
    pub closed_loops: usize,
    pub open_loops: usize,
    pub dropped_pieces: u32,
    pub dropped_hulls: u32,
}

/// The material for caps. A piece that is cut again has it already.
pub fn cap_material(materials: &mut Materials) -> u32 {
    let known = (0..materials.count()).find(|&material| materials.name(material) == Some("cap"));
    known.unwrap_or_else(|| materials.add("cap", RED.extend(1.0).into()))
}

impl Pieces {
    pub fn whole(mesh: Mesh, hulls: impl IntoIterator<Item: Into<Arc<Hull>>>) -> Self {
        let hulls = hulls.into_iter().map(Into::into).collect();
        let parts = vec![Part { mesh: Arc::new(mesh), hulls, offset: Vec3::ZERO, is_shard: false }];
        Self { parts, ..Self::default() }
    }

    /// The pieces of a fracture, which a picture moves away from `center`.
    pub fn shattered(cut: &Cut, center: Vec3) -> Self {
        let part = |piece: &Piece| Part {
            mesh: piece.mesh.clone(),
            hulls: piece.hulls.clone(),
            offset: (piece.mesh.bounds().center() - center) * GAP,
            is_shard: true,
        };
        let parts = cut.pieces.iter().map(part).collect();
        Self { parts, dropped_pieces: cut.dropped_pieces, ..Self::default() }
    }

    /// Cuts every piece, each with its own hulls, and says whether the plane met any.
    pub fn cut(&mut self, plane: &Plane, options: &SliceOptions) -> Result<bool> {
        self.divide(plane.normal().as_vec3(), options, |mesh, options| slice(mesh, plane, options))
    }

    /// Cuts what the blade has passed right through, and says whether there was any.
    pub fn sever(&mut self, blade: &Blade, options: &SliceOptions) -> Result<bool> {
        let across = |pair: &[[Vec3; 2]]| (pair[1][1] - pair[0][0]).cross(pair[1][0] - pair[0][1]);
        let normal = blade.positions().windows(2).map(across).sum::<Vec3>().normalize_or(Vec3::Y);
        self.divide(normal, options, |mesh, options| sever(mesh, blade, options))
    }

    fn divide(
        &mut self,
        normal: Vec3,
        options: &SliceOptions,
        cut: impl Fn(&Mesh, &SliceOptions) -> kerf::Result<Cut>,
    ) -> Result<bool> {
        let bounds = self.parts.iter().map(|part| part.mesh.bounds().size().length());
        let push = normal * GAP / 2.0 * bounds.fold(0.0, f32::max);
        let offset = |side| match side {
            Some(Side::Front) => push,
            Some(Side::Back) => -push,
            None => Vec3::ZERO,
        };
        let (mut options, mut has_met) = (options.clone(), false);
        self.first_normal.get_or_insert(normal);
        for part in std::mem::take(&mut self.parts) {
            options.hulls.clone_from(&part.hulls);
            let cut = cut(&part.mesh, &options)?;
            let is_untouched =
                cut.pieces.is_empty() && cut.loops.is_empty() && cut.dropped_pieces == 0;
            has_met |= !is_untouched;
            self.closed_loops += cut.loops.iter().filter(|outline| outline.is_closed).count();
            self.open_loops += cut.loops.iter().filter(|outline| !outline.is_closed).count();
            self.dropped_pieces += cut.dropped_pieces;
            self.dropped_hulls += cut.dropped_hulls;
            self.parts.extend(cut.pieces.into_iter().map(|piece| Part {
                mesh: piece.mesh,
                hulls: piece.hulls,
                offset: part.offset + offset(piece.side),
                is_shard: false,
            }));
            let is_kept = cut.missed.zip(options.keep).is_none_or(|(side, kept)| side == kept);
            if is_untouched && is_kept {
                self.parts.push(Part { offset: part.offset + offset(cut.missed), ..part });
            }
            let limit = options.limits.max_pieces as usize;
            if self.parts.len() > limit {
                return Err(Failure::Input(format!("the planes make more than {limit} pieces")));
            }
        }
        Ok(has_met)
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// Carves or hits every piece that is no shard, and says whether that met any.
    pub fn damage(
        &mut self,
        limits: Limits,
        mut cut: impl FnMut(&Mesh, &[Arc<Hull>]) -> kerf::Result<Cut>,
    ) -> Result<bool> {
        let mut has_met = false;
        for part in self.parts.extract_if(.., |part| !part.is_shard).collect::<Vec<_>>() {
            let cut = cut(&part.mesh, &part.hulls)?;
            self.dropped_pieces += cut.dropped_pieces;
            if cut.has_missed() {
                self.parts.push(part);
                continue;
            }
            has_met = true;
            // A picture lifts the shards off the thinnest side, and spreads them.
            let is_shard = |piece: &Piece| piece.side.is_none() && piece.cell != Piece::UNBROKEN;
            let shards = cut.pieces.iter().filter(|it| is_shard(it));
            let hole = shards.fold(Aabb::EMPTY, |all, it| all.union(it.mesh.bounds()));
            let lift = Vec3::AXES[part.mesh.bounds().size().min_position()] * hole.size().length();
            self.parts.extend(cut.pieces.into_iter().map(|piece| Part {
                is_shard: is_shard(&piece),
                offset: match is_shard(&piece) {
                    true => lift + (piece.mesh.bounds().center() - hole.center()) * GAP,
                    false => Vec3::ZERO,
                },
                mesh: piece.mesh,
                hulls: piece.hulls,
            }));
        }
        let limit = limits.max_pieces as usize;
        if self.parts.len() > limit {
            return Err(Failure::Input(format!("there are more than {limit} pieces")));
        }
        Ok(has_met)
    }

    /// Shards keep their order, after the rest.
    pub fn put_largest_first(&mut self) {
        let size = |part: &Part| Reverse(part.mesh.mass_properties().volume.to_bits());
        self.parts.sort_by_key(|part| (part.is_shard, (!part.is_shard).then(|| size(part))));
    }

    /// How many pieces are no shards.
    pub fn unbroken(&self) -> usize {
        self.parts.iter().filter(|part| !part.is_shard).count()
    }

    /// The pieces pulled apart, with hulls as lines, seen so that the first cut's caps show.
    pub fn draw(&self, materials: &Materials) -> Picture {
        let mut picture = Picture::default();
        if let Some(normal) = self.first_normal {
            let toward = normal * normal.dot(picture.eye).signum();
            let along =
                picture.eye.reject_from(normal).normalize_or(normal.any_orthonormal_vector());
            picture.eye = along * 0.82 + toward * 0.57;
        }
        for Part { mesh, hulls, offset, .. } in &self.parts {
            picture.model(mesh, materials, *offset);
            hulls.iter().for_each(|hull| draw_hull(&mut picture, hull, *offset));
        }
        picture
    }

    /// Writes `piece-N` and `piece-N.hull-M.obj`, and gives a row for each piece. A `.kerf` file
    /// holds its own hulls.
    pub fn write(
        &self,
        job: &mut Job,
        folder: &Path,
        materials: &Materials,
    ) -> Result<Vec<Record>> {
        let progress = Progress::new("Encoding the pieces", self.parts.len());
        let (mut rows, mut names) = (Vec::new(), BTreeSet::new());
        for (number, Part { mesh, hulls, .. }) in self.parts.iter().enumerate() {
            let name = format!("piece-{number}.{}", extension(job.format));
            let is_stored = job.format == Format::Kerf;
            if is_stored {
                job.write_compound(folder.join(&name), (mesh, hulls), materials, number as u64)?;
            } else {
                job.write_as(job.format, folder.join(&name), mesh, materials)?;
            }
            for (index, hull) in hulls.iter().enumerate().filter(|_| !is_stored) {
                let name = format!("piece-{number}.hull-{index}.obj");
                job.write_as(
                    Format::Obj,
                    folder.join(&name),
                    &hull_mesh(hull)?,
                    &Materials::default(),
                )?;
                names.insert(name);
            }
            let mass = mesh.mass_properties();
            let row = Record::default()
                .with("file", name.as_str())
                .with("triangles", mesh.triangles().len())
                .with("closed", mesh.topology().is_closed())
                .with("volume", mass.volume)
                .with("hulls", hulls.len())
                .with("center_of_mass", mass.center.to_array());
            rows.push(row);
            names.insert(name);
            progress.advance(1);
        }
        warn_of_leftovers(job, folder, &names);
        Ok(rows)
    }
}

fn hull_mesh(hull: &Hull) -> Result<Mesh> {
    Ok(MeshBuilder::new(hull.vertices().to_vec(), hull.triangles().collect()).build()?)
}

pub fn draw_hull(picture: &mut Picture, hull: &Hull, offset: Vec3) {
    let width = if hull.vertices().len() > 100 { 0.8 } else { 1.4 };
    for face in hull.faces() {
        let corners = face.corners.iter().map(|&corner| hull.vertices()[corner as usize] + offset);
        picture.ring(&corners.collect::<Vec<_>>(), BLUE, width);
    }
}

/// Pieces of an earlier run look like this one's, but they are the user's to delete.
fn warn_of_leftovers(job: &mut Job, folder: &Path, written: &BTreeSet<String>) {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
    let is_piece = |name: &String| {
        name.starts_with("piece-")
            && [".glb", ".obj", ".kerf"].iter().any(|end| name.ends_with(end))
    };
    if let Some(name) = names.filter(is_piece).filter(|name| !written.contains(name)).min() {
        job.warn(format!("{} still holds earlier pieces, such as {name}", folder.display()));
    }
}
