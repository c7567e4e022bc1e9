//! The rigid motion that best takes one set of landmarks to another.

use super::jumps::{LANDMARKS, Landmarks, farthest_apart};
use glam::{DAffine3, DMat3, DQuat, DVec3};

const ITERATIONS: usize = 24;
/// A fit that misses by more than this share of the landmarks' radius is run again, up to so often.
const CLOSE: f64 = 2e-3;
const REFINEMENTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct RigidFit {
    center: DVec3,
    pub(super) shift: DVec3,
    turn: DQuat,
    /// How far the worst landmark is left from its goal.
    pub(super) error: f64,
}

impl RigidFit {
    /// `from` is first scaled about its middle. Landmarks on one line turn the least that will do.
    pub(super) fn new(from: &Landmarks, to: &Landmarks, scale: f64) -> Self {
        let [center, goal] = [from, to].map(|it| it.iter().sum::<DVec3>() / LANDMARKS as f64);
        let outer = |(a, b): (&DVec3, &DVec3)| {
            let (a, b) = (a - center, b - goal);
            DMat3::from_cols(b * a.x, b * a.y, b * a.z)
        };
        let covariance = from.iter().zip(to).map(outer).sum();
        let fit = |start: DQuat| {
            let turn = rotation_in(&covariance, start);
            let mut fit = Self { center, shift: goal - center, turn, error: 0.0 };
            let map = fit.map(1.0, scale);
            fit.error = farthest_apart(&from.map(|point| map.transform_point3(point)), to);
            fit
        };
        // The iteration cannot leave a start that is exactly half a turn off.
        let half_turns =
            [DVec3::Y, DVec3::X, DVec3::Z].map(|axis| DQuat::from_vec4(axis.extend(0.0)));
        let keep_better =
            |best: Self, other: Self| if other.error < 0.5 * best.error { other } else { best };
        let mut best = half_turns.into_iter().map(fit).fold(fit(DQuat::IDENTITY), keep_better);
        // The turn of a narrow patch about its length is found slowly.
        let close = CLOSE * scale * farthest_apart(from, &[center; LANDMARKS]);
        for _ in 0..REFINEMENTS {
            if best.error > close {
                best = fit(best.turn);
            }
        }
        best
    }

    /// A share of the motion, with a scale about the middle.
    pub(super) fn map(&self, share: f64, scale: f64) -> DAffine3 {
        let linear = DMat3::from_quat(DQuat::IDENTITY.slerp(self.turn, share).normalize()) * scale;
        let translation = self.center + self.shift * share - linear * self.center;
        DAffine3::from_mat3_translation(linear, translation)
    }
}

/// Müller, Bender, Chentanez and Macklin, "A robust method to extract the rotational part of
/// deformations" (2016).
fn rotation_in(matrix: &DMat3, mut turn: DQuat) -> DQuat {
    let size: f64 = (0..3).map(|axis| matrix.col(axis).length()).sum();
    for _ in 0..ITERATIONS {
        let axes = DMat3::from_quat(turn);
        let torque: DVec3 = (0..3).map(|axis| axes.col(axis).cross(matrix.col(axis))).sum();
        turn = (DQuat::from_scaled_axis(torque / (size + f64::MIN_POSITIVE)) * turn).normalize();
    }
    if turn.is_finite() { turn } else { DQuat::IDENTITY }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_rigid_motion_of_a_flat_patch_is_found() {
        let from: Landmarks =
            std::array::from_fn(|at| DVec3::new((at % 4) as f64 * 0.1, (at / 4) as f64 * 0.3, 5.0));
        for degrees in (0..=360).step_by(15) {
            for axis in [DVec3::X, DVec3::Y, DVec3::Z, DVec3::ONE.normalize()] {
                let turn = DQuat::from_axis_angle(axis, f64::from(degrees).to_radians());
                let to = from.map(|point| turn * point + DVec3::X * 30.0);
                let error = RigidFit::new(&from, &to, 1.0).error;
                assert!(error < 5e-3, "{error} m off at {degrees} degrees about {axis}");
            }
        }
    }
}
