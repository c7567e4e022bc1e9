//! Makes the attributes of a new vertex between two old ones.

use super::attribute::Channel;
use super::{Attribute, Layout};
use glam::Vec3;

impl Layout {
    /// Writes the row that lies the fraction `t` of the way from `from` to `to`.
    #[inline]
    pub(crate) fn blend(&self, from: &[f32], to: &[f32], t: f32, row: &mut [f32]) {
        for ((value, a), b) in row.iter_mut().zip(from).zip(to) {
            *value = a + (b - a) * t;
        }
        let nearer = if t <= 0.5 { from } else { to };
        for channel in self.channels() {
            let (at, span) = (channel.offset, channel.span());
            match channel.attribute {
                Attribute::Normal | Attribute::Tangent => {
                    // Opposite directions cancel, and leave nothing to normalise.
                    let direction = Vec3::from_slice(&row[at..]).try_normalize();
                    direction
                        .unwrap_or_else(|| Vec3::from_slice(&nearer[at..]).normalize_or_zero())
                        .write_to_slice(&mut row[at..]);
                    if channel.components == 4 {
                        row[at + 3] = nearer[at + 3];
                    }
                }
                Attribute::Label(_) => row[span.clone()].copy_from_slice(&nearer[span]),
                Attribute::Joints => merge_skins(*channel, [(from, 1.0 - t), (to, t)], row),
                _ => {}
            }
        }
    }
}

/// Adds up each joint's weights, keeps the heaviest that fit, and restores their total.
fn merge_skins(joints: Channel, ends: [(&[f32], f32); 2], row: &mut [f32]) {
    // A layout puts the weights right after the joints.
    let (joints_at, weights_at) = (joints.offset, joints.offset + joints.components);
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
