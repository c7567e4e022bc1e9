//! Makes the attributes of a new vertex between two old ones.

use super::attribute::Channel;
use super::{Attribute, Layout};
use glam::Vec3;

/// The place that lies the fraction `t` of the way between two vertices. If they are the same,
/// it is that vertex to the bit.
#[derive(Clone, Copy)]
pub(crate) struct Blend {
    pub(crate) ends: [u32; 2],
    pub(crate) t: f32,
}

impl Blend {
    #[inline]
    pub(crate) fn copy_of(vertex: u32) -> Self {
        Self { ends: [vertex; 2], t: 0.0 }
    }
}

impl Layout {
    /// Writes the row that lies the fraction `t` of the way from `from` to `to`.
    #[inline]
    pub(crate) fn blend(&self, from: &[f32], to: &[f32], t: f32, row: &mut [f32]) {
        interpolate([from, to], t, row);
        self.channels().iter().for_each(|&channel| correct(channel, || ([from, to], t), row));
    }

    /// Writes a row for each blend of the rows in `source`. Going channel by channel, no row's
    /// square root waits for the one before.
    pub(crate) fn blend_all(&self, source: &[f32], blends: &[Blend], rows: &mut [f32]) {
        let width = self.width();
        if width == 0 {
            return;
        }
        let row_of = |vertex: u32| &source[vertex as usize * width..][..width];
        for (row, &Blend { ends: [from, to], t }) in rows.chunks_exact_mut(width).zip(blends) {
            match from == to {
                true => copy_row(row_of(from), row),
                false => interpolate([row_of(from), row_of(to)], t, row),
            }
        }
        for &channel in self.channels().iter().filter(|channel| !is_linear(channel.attribute)) {
            for (row, &Blend { ends: [from, to], t }) in rows.chunks_exact_mut(width).zip(blends) {
                if from != to {
                    correct(channel, || ([row_of(from), row_of(to)], t), row);
                }
            }
        }
    }
}

/// Calls `visit` with the starts of runs of four that cover `width`, which is at least four.
/// The last may overlap the one before, which spares a loop over the rest.
#[inline(always)]
fn by_fours(width: usize, mut visit: impl FnMut(usize)) {
    let mut start = 0;
    while start + 4 < width {
        visit(start);
        start += 4;
    }
    visit(width - 4);
}

/// Rows are too short to pay for a call to `memcpy`.
#[inline(always)]
fn copy_row(from: &[f32], row: &mut [f32]) {
    if row.len() < 4 {
        return row.copy_from_slice(from);
    }
    by_fours(row.len(), |at| row[at..at + 4].copy_from_slice(&from[at..at + 4]));
}

#[inline(always)]
fn interpolate([from, to]: [&[f32]; 2], t: f32, row: &mut [f32]) {
    let (from, to) = (&from[..row.len()], &to[..row.len()]);
    let between = |a: f32, b: f32| a + (b - a) * t;
    if row.len() < 4 {
        return (0..row.len()).for_each(|at| row[at] = between(from[at], to[at]));
    }
    by_fours(row.len(), |at| {
        let (a, b) = (&from[at..at + 4], &to[at..at + 4]);
        let values: [f32; 4] = std::array::from_fn(|lane| between(a[lane], b[lane]));
        row[at..at + 4].copy_from_slice(&values);
    });
}

fn is_linear(attribute: Attribute) -> bool {
    use Attribute::{Joints, Label, Normal, Tangent};
    !matches!(attribute, Normal | Tangent | Label(_) | Joints)
}

/// Puts right a channel that does not blend linearly, in a row that was blended so.
#[inline(always)]
fn correct<'a>(channel: Channel, blend: impl Fn() -> ([&'a [f32]; 2], f32), row: &mut [f32]) {
    let nearer = || {
        let (ends, t) = blend();
        &ends[usize::from(t > 0.5)][channel.span()]
    };
    match channel.attribute {
        Attribute::Normal | Attribute::Tangent => {
            let value = &mut row[channel.span()];
            // Opposite directions cancel, and leave nothing to normalise.
            let direction = Vec3::from_slice(value).try_normalize();
            direction
                .unwrap_or_else(|| Vec3::from_slice(nearer()).normalize_or_zero())
                .write_to_slice(value);
            if let Some(sign) = value.get_mut(3) {
                *sign = nearer()[3];
            }
        }
        Attribute::Label(_) => row[channel.span()].copy_from_slice(nearer()),
        Attribute::Joints => {
            let ([from, to], t) = blend();
            merge_skins(channel, [(from, 1.0 - t), (to, t)], row)
        }
        _ => {}
    }
}

/// Adds up each joint's weights, keeps the heaviest that fit, and restores their total.
fn merge_skins(joints: Channel, ends: [(&[f32], f32); 2], row: &mut [f32]) {
    // A layout puts the weights right after the joints.
    let (joints_at, weights_at) = (joints.offset, joints.offset + joints.components);
    // Most edges follow one joint alone.
    let [(from, from_share), (to, to_share)] = ends;
    let others = weights_at + 1..weights_at + joints.components;
    let total = from[weights_at] * from_share + to[weights_at] * to_share;
    if from[joints_at] == to[joints_at]
        && total > 0.0
        && others.clone().all(|at| from[at] == 0.0 && to[at] == 0.0)
    {
        row[joints_at..others.end].fill(0.0);
        (row[joints_at], row[weights_at]) = (from[joints_at], total);
        return;
    }
    let mut merged = [(0.0f32, 0.0f32); 16];
    let mut count = 0;
    for (end, share) in ends {
        for slot in 0..joints.components {
            let (joint, weight) = (end[joints_at + slot], end[weights_at + slot] * share);
            if weight > 0.0 {
                let at = merged[..count].iter().position(|entry| entry.0 == joint).unwrap_or(count);
                merged[at] = (joint, merged[at].1 + weight);
                count = count.max(at + 1);
            }
        }
    }
    merged[..count].sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.total_cmp(&b.0)));
    let total = |entries: &[(f32, f32)]| entries.iter().map(|entry| entry.1).sum::<f32>();
    let kept = &merged[..joints.components];
    let scale = if count > kept.len() { total(&merged) / total(kept) } else { 1.0 };
    for (slot, (joint, weight)) in kept.iter().enumerate() {
        row[joints_at + slot] = *joint;
        row[weights_at + slot] = weight * scale;
    }
}
