//! Cuts a compound's mesh, and makes a compound of each piece.

use super::colliders::Sharing;
use super::compound::{Collider, Compound};
use super::makeup::Density;
use super::ownership::share_joints;
use crate::Result;
use crate::convex::{Hull, HullOptions};
use crate::error::ensure;
use crate::geometry::{Blade, Plane, Random};
use crate::memory::{try_collect, try_with_capacity};
use crate::mesh::{Mesh, Pose};
use crate::slice::{self, CarveOptions, Cut, FractureOptions, Pattern, Piece, Sites, SliceOptions};
use crate::zone::Zone;
use glam::Vec3;
use std::collections::BTreeMap;
use std::sync::Arc;

/// What a cut of a compound gives.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompoundCut {
    /// The loops, planes, wounds and contacts, and each piece's side and cell.
    pub cut: Cut,
    /// One for each of that cut's pieces.
    pub pieces: Vec<Arc<Compound>>,
}

/// The same on every platform and in every release, as ids are saved.
fn hash(seed: u64, words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(seed, |hash, word| Random(Random(hash).bits() ^ word).bits())
}

impl Compound {
    /// As [`slice::slice`]. The compound has its own colliders, so `options.hulls` must be empty.
    pub fn slice(&self, plane: &Plane, options: &SliceOptions) -> Result<CompoundCut> {
        self.divide(options, 0, |mesh, options| slice::slice(mesh, plane, options))
    }

    /// As [`slice::sever`].
    pub fn sever(&self, blade: &Blade, options: &SliceOptions) -> Result<CompoundCut> {
        self.divide(options, 0, |mesh, options| slice::sever(mesh, blade, options))
    }

    /// As [`slice::split_islands`].
    pub fn split_islands(&self, options: &SliceOptions) -> Result<CompoundCut> {
        self.divide(options, 0, slice::split_islands)
    }

    /// As [`slice::carve`]. With a pose the pieces are frozen in it, as in a fracture.
    pub fn carve(&self, tool: &Hull, options: &CarveOptions) -> Result<CompoundCut> {
        let slice = SliceOptions { pose: None, keep: None, ..options.slice.clone() };
        if let Some(pose) = &options.slice.pose {
            return self.frozen(pose)?.carve(tool, &CarveOptions { slice, ..*options });
        }
        let (linear, shift) = (options.placement.linear(), options.placement.translation());
        let placement = linear.to_cols_array().into_iter().chain(shift.to_array());
        let corners = crate::geometry::flatten(tool.vertices()).iter().map(|&it| f64::from(it));
        let key = hash(0, placement.chain(corners).map(|it| (it + 0.0).to_bits()));
        self.divide(&slice, key, |mesh, slice| {
            slice::carve(mesh, tool, &CarveOptions { slice: slice.clone(), ..*options })
        })
    }

    /// As [`slice::fracture`]. Shards get new colliders. With a pose the pieces are frozen in it, and
    /// have neither a skeleton nor morph targets.
    pub fn fracture(&self, sites: &Sites, options: &FractureOptions) -> Result<CompoundCut> {
        if let Some(pose) = &options.slice.pose {
            let slice = SliceOptions { pose: None, ..options.slice.clone() };
            return self.frozen(pose)?.fracture(sites, &FractureOptions { slice, ..*options });
        }
        let key = match sites {
            Sites::Scattered(scatter) => {
                let impact =
                    scatter.impact.iter().flat_map(|it| it.point.extend(it.radius).to_array());
                hash(
                    hash(scatter.seed, [scatter.count.into()]),
                    impact.map(|it| it.to_bits().into()),
                )
            }
            Sites::Points(points) => {
                hash(0, crate::geometry::flatten(points).iter().map(|it| it.to_bits().into()))
            }
        };
        let key = match options.pattern {
            Pattern::Glass => hash(key, [1]),
            Pattern::Wood { .. } => hash(key, [2]),
            Pattern::Brick { .. } => hash(key, [3]),
            Pattern::Stone => key,
        };
        if options.local {
            return self.divide(
                &SliceOptions { keep: None, ..options.slice.clone() },
                key,
                |mesh, slice| {
                    slice::fracture(
                        mesh,
                        sites,
                        &FractureOptions { slice: slice.clone(), ..*options },
                    )
                },
            );
        }
        let _zone = Zone::Compound.enter();
        let cut = slice::fracture(&self.mesh, sites, options)?;
        let mut pieces = self.bare_pieces(&cut, key)?;
        for (piece, Piece { hulls, .. }) in pieces.iter_mut().zip(&cut.pieces) {
            let joint = piece.root_joint();
            piece.colliders = hulls.iter().map(|hull| Collider::new(hull.clone(), joint)).collect();
        }
        finish(cut, pieces)
    }

    fn frozen(&self, pose: &Pose) -> Result<Self> {
        let (posed, mut density) = (self.mesh.posed(pose)?, self.makeup.density);
        if density.is_bound {
            let kept =
                self.mesh.try_mass_properties()?.volume / posed.try_mass_properties()?.volume;
            density = Density { value: density.value * kept, ..density };
        }
        let makeup = Arc::new(self.makeup.frozen(density)?);
        let mesh = Arc::new(posed.narrowed_to(makeup.layout().with_parts())?);
        let mut frozen = Self::new(mesh, makeup, self.id)?;
        for collider in &self.colliders {
            let matrix = collider.joint.and_then(|joint| pose.joints.get(joint as usize));
            let place = |&at: &Vec3| matrix.map_or(at, |it| it.transform_point3(at));
            let points: Vec<_> = collider.hull.vertices().iter().map(place).collect();
            let hull = Hull::from_points(&points, &HullOptions::default().thickening())?;
            frozen.colliders.push(Collider {
                hull: Arc::new(hull),
                joint: None,
                ..collider.clone()
            });
        }
        Ok(frozen)
    }

    fn divide(
        &self,
        options: &SliceOptions,
        key: u64,
        cut: impl FnOnce(&Mesh, &SliceOptions) -> Result<Cut>,
    ) -> Result<CompoundCut> {
        let _zone = Zone::Compound.enter();
        ensure!(options.hulls.is_empty(), "hulls are given, but a compound has its own colliders");
        if let Some((pose, joint)) =
            options.pose.as_ref().zip(self.colliders.iter().filter_map(|it| it.joint).max())
        {
            let count = pose.joints.len();
            ensure!(
                (joint as usize) < count,
                "a collider rides joint {joint}, but the pose has {count} joints"
            );
        }
        let fixed: Vec<_> = self.colliders.iter().filter(|it| it.joint.is_none()).collect();
        // The side that is not kept takes its joints and colliders along, so it is made too.
        let keep = options.keep;
        let options = &SliceOptions {
            keep: None,
            hulls: fixed.iter().map(|collider| collider.hull.clone()).collect(),
            rig: (!self.holds.0.is_empty()).then(|| self.makeup.rig.clone()),
            ..options.clone()
        };
        let mut cut = cut(&self.mesh, options)?;
        if cut.pieces.is_empty() {
            return Ok(CompoundCut { cut, pieces: Vec::new() });
        }
        let mut pieces = self.bare_pieces(&cut, key)?;
        for (piece, made) in pieces.iter_mut().zip(&cut.pieces) {
            // A hull that was made to fit a pose would not follow a piece that has joints.
            let is_rigid = piece.holds.0.is_empty();
            let collider = |(hull, source): (&Arc<_>, &Option<u32>)| match source
                .map(|at| fixed[at as usize])
            {
                Some(whole) => {
                    let is_trimmed = whole.is_trimmed || !whole.hull.is_same_shape(hull);
                    Some(Collider { hull: hull.clone(), is_trimmed, ..whole.clone() })
                }
                None => is_rigid.then(|| Collider::new(hull.clone(), None)),
            };
            piece.colliders.extend(made.hulls.iter().zip(&made.hull_sources).filter_map(collider));
        }
        let mut sharing = Sharing::new(self, &cut, options);
        for collider in &self.colliders {
            collider.joint.map_or(Ok(()), |joint| sharing.share(collider, joint, &mut pieces))?;
        }
        for piece in
            pieces.iter_mut().filter(|it| it.colliders.is_empty() && !self.colliders.is_empty())
        {
            let hull = sharing.wrap(piece)?;
            piece.colliders.push(hull);
        }
        cut.dropped_hulls += sharing.dropped;
        let is_kept = |piece: &Piece| piece.side.zip(keep).is_none_or(|(side, kept)| side == kept);
        let mut verdicts = cut.pieces.iter().map(is_kept);
        pieces.retain(|_| verdicts.next() == Some(true));
        cut.pieces.retain(is_kept);
        finish(cut, pieces)
    }

    /// The pieces with their joints and ids, and no colliders yet. `key` tells a cut without planes
    /// from others.
    fn bare_pieces(&self, cut: &Cut, key: u64) -> Result<Vec<Self>> {
        let (mut pieces, mut counts) = (try_with_capacity(cut.pieces.len())?, BTreeMap::new());
        for piece in &cut.pieces {
            let planes = cut.planes.iter().take(piece.plane as usize + 1);
            let planes = planes.flat_map(|it| (it.normal().extend(it.distance()) + 0.0).to_array());
            // Pieces are counted on each side, so that one side does not change the ids of the other.
            let place =
                [piece.plane.into(), piece.side.map_or(2, |side| side as u64), piece.cell.into()];
            let count = counts.entry(place).and_modify(|count| *count += 1).or_insert(0);
            let id = hash(self.id, planes.map(f64::to_bits).chain(place).chain([key, *count]));
            pieces.push(Self::new(piece.mesh.clone(), self.makeup.clone(), id)?);
        }
        share_joints(self, &mut pieces)?;
        Ok(pieces)
    }
}

fn finish(mut cut: Cut, pieces: Vec<Compound>) -> Result<CompoundCut> {
    for (made, piece) in cut.pieces.iter_mut().zip(&pieces) {
        made.hulls = piece.colliders.iter().map(|collider| collider.hull.clone()).collect();
    }
    Ok(CompoundCut { cut, pieces: try_collect(pieces.len(), pieces.into_iter().map(Arc::new))? })
}
