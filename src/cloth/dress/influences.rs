//! The joints that carry a point, and mixes of them.

use crate::Result;
use crate::memory::try_collect;
use crate::mesh::{Attribute, Mesh};

/// What renderers take, and enough for a smooth skin.
pub(super) const WIDTH: usize = 4;

/// The heaviest first. The weights add up to one, or are all zero.
#[derive(Clone, Copy, Default)]
pub(super) struct Influences(pub(super) [(u32, f32); WIDTH]);

impl Influences {
    /// Those of each vertex, if the mesh has any.
    pub(super) fn of_mesh(mesh: &Mesh) -> Result<Option<Vec<Self>>> {
        let rows = mesh.attribute(Attribute::Joints).zip(mesh.attribute(Attribute::Weights));
        let Some((joints, weights)) = rows.filter(|_| !mesh.positions().is_empty()) else {
            return Ok(None);
        };
        let of_vertex = |(joints, weights): (&[f32], &[f32])| {
            let mut mix = Mix::default();
            joints
                .iter()
                .zip(weights)
                .for_each(|(&joint, &weight)| mix.add_joint(joint as u32, weight));
            mix.finish()
        };
        let all = try_collect(joints.len(), joints.zip(weights).map(of_vertex))?;
        Ok(all.iter().any(Self::carries).then_some(all))
    }

    pub(super) fn carries(&self) -> bool {
        self.0[0].1 > 0.0
    }

    /// The heaviest joint always stays.
    pub(super) fn without_under(self, least: f32) -> Self {
        let is_kept =
            |joint| self.0.iter().any(|it| it.0 == joint && it.1 >= least.min(self.0[0].1));
        Mix::of(&self).scaled(|joint| is_kept(joint).into()).finish()
    }

    pub(super) fn joints(all: &[Self]) -> impl Iterator<Item = u32> {
        all.iter().flat_map(|it| it.0.map(|(joint, _)| joint))
    }

    pub(super) fn weights(all: &[Self]) -> impl Iterator<Item = f32> {
        all.iter().flat_map(|it| it.0.map(|(_, weight)| weight))
    }

    pub(super) fn between(corners: [&Self; 3], weights: glam::Vec3) -> Self {
        let mut mix = Mix::default();
        corners
            .into_iter()
            .zip(weights.to_array())
            .for_each(|(corner, weight)| mix.add(corner, weight));
        mix.finish()
    }
}

/// A sum of influences. Of more joints than it holds, the lightest give way.
#[derive(Default)]
pub(super) struct Mix([(u32, f32); 4 * WIDTH]);

impl Mix {
    pub(super) fn of(influences: &Influences) -> Self {
        let mut mix = Self::default();
        mix.add(influences, 1.0);
        mix
    }

    pub(super) fn scaled(self, factor: impl Fn(u32) -> f32) -> Self {
        Self(self.0.map(|(joint, weight)| (joint, weight * factor(joint))))
    }

    fn add_joint(&mut self, joint: u32, weight: f32) {
        if let Some(known) = self.0.iter_mut().find(|it| it.0 == joint && it.1 > 0.0) {
            known.1 += weight;
        } else if let Some(lightest) =
            self.0.iter_mut().min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 < weight)
        {
            *lightest = (joint, weight);
        }
    }

    pub(super) fn add(&mut self, influences: &Influences, share: f32) {
        let used = influences.0.iter().take_while(|it| it.1 > 0.0);
        used.for_each(|&(joint, weight)| self.add_joint(joint, weight * share));
    }

    pub(super) fn finish(mut self) -> Influences {
        self.0.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        // Taking off the first weight that is left out makes a joint fade, where it would vanish.
        let floor = 0.99 * self.0[WIDTH].1;
        let total: f32 = self.0[..WIDTH].iter().map(|it| it.1 - floor).sum();
        let kept = |(joint, weight): (u32, f32)| {
            (weight > 0.0 && total > 1e-30).then(|| (joint, (weight - floor) / total))
        };
        Influences(std::array::from_fn(|at| kept(self.0[at]).unwrap_or_default()))
    }
}
