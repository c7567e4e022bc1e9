//! What a cloth spends on how it is seen: the fade to its skin, levels of detail and culling.

use super::drive::Blend;
use super::object::{Change, Cloth};
use super::options::{LEVELS, Settings, check_range};
use crate::Result;
use crate::error::ensure;
use crate::memory::try_reserve_exact;
use glam::Mat4;

/// Metres from the viewer at which each further level begins.
const LEVEL_DISTANCES: [f32; LEVELS - 1] = [10.0, 20.0, 40.0];
/// A level is kept for this share past its end, so that a cloth on the border does not flicker.
const HYSTERESIS: f32 = 0.1;

impl Cloth {
    /// Shows a skinned cloth between its skin, at a `weight` of 0, and its simulation, at 1; and
    /// multiplies its painted max distances.
    pub fn set_blend(&mut self, weight: f32, max_distance_scale: f32) -> Result<()> {
        check_range(weight, 0.0..=1.0, "weight")?;
        check_range(max_distance_scale, Blend::SCALES, "max_distance_scale")?;
        let blend = Blend { weight, max_distance_scale, ..self.drive.blend };
        if std::mem::replace(&mut self.drive.blend, blend) != blend {
            self.changed(Change::Forces);
        }
        Ok(())
    }

    /// Chooses the level of detail for a viewer so many metres away. A cloth that is not visible is
    /// culled: it stands still and costs next to nothing, until a step finds it visible again.
    pub fn set_view(&mut self, distance: f32, is_visible: bool) -> Result<()> {
        ensure!(distance >= 0.0, "distance is {distance}; it must not be negative or NaN");
        if !is_visible {
            let joints = self.drive.skin.as_ref().map_or(0, |skin| skin.joint_count as usize);
            let pose = &mut self.ties.pose;
            try_reserve_exact(pose, joints.saturating_sub(pose.len()))?;
            pose.resize(joints.max(pose.len()), Mat4::IDENTITY);
            (self.drive.blend.is_culled, self.drive.blend.was_culled) = (true, true);
            self.ties.layer.hide();
            return Ok(());
        }
        self.drive.blend.is_culled = false;
        let level_at =
            |slack: f32| LEVEL_DISTANCES.iter().filter(|&&it| distance > it * slack).count();
        let [least, most] =
            [1.0 + HYSTERESIS, 1.0 - HYSTERESIS].map(|slack| level_at(slack) as u32);
        let settings = self.options.settings;
        self.apply_settings(&Settings { level: settings.level.clamp(least, most), ..settings });
        Ok(())
    }

    /// From 0, the nearest, to 3.
    pub fn level_of_detail(&self) -> u32 {
        self.options.settings.level
    }

    /// Whether steps pass it over.
    pub fn is_culled(&self) -> bool {
        self.drive.blend.is_culled
    }

    /// Catches up with all that the host did while it was culled.
    pub(super) fn resume(&mut self) {
        self.take_due_pose();
        self.drive.blend.was_culled = false;
        self.drive.resume(&mut self.particles, self.options.units_per_meter);
        self.collision.forget_motion();
        self.changed(Change::Places);
    }

    pub(super) fn take_due_pose(&mut self) {
        let (is_due, pose) = (std::mem::take(&mut self.ties.is_pose_due[0]), &self.ties.pose);
        if let Some(skin) =
            self.drive.skin.as_mut().filter(|it| is_due && it.joint_count as usize <= pose.len())
        {
            skin.set_pose(|joint| &pose[joint]);
        }
    }
}
