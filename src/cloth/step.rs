//! Advances a cloth through time.

use super::drive::Advance;
use super::edit::Editor;
use super::object::Cloth;
use super::options::check_amount;
use super::room::Room;
use crate::Result;
use crate::zone::Zone;
use glam::Vec3;

impl Cloth {
    pub(crate) fn check_seconds(seconds: f32) -> Result<()> {
        check_amount(seconds, "seconds")
    }

    /// Advances by a frame's time. Once warm it allocates only when the cloth tears.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        self.step_within(&Room::UNLIMITED, seconds)
    }

    /// If there is no room for collision, it fails and changes nothing.
    pub(crate) fn step_within(&mut self, room: &Room, seconds: f32) -> Result<()> {
        let _zone = Zone::ClothStep.enter();
        crate::fault::point!();
        Self::check_seconds(seconds)?;
        if self.drive.blend.is_culled {
            return Ok(());
        }
        self.ties.attachments.aim(&mut self.drive);
        let is_back = self.drive.blend.was_culled;
        if is_back {
            self.resume();
        }
        let Self { options, surface, particles, drive, solver, collision, ties, .. } = self;
        let settings = &options.settings;
        let timing = drive.clock.plan(seconds, settings);
        if timing.substeps > 0 {
            ties.lend_colliders(!settings.is_farthest(), &drive.space.to, collision);
            collision.admit(room, surface, settings.collides_with_itself())?;
        }
        let was_asleep = drive.clock.is_asleep();
        drive.clock.accept(&timing);
        if timing.substeps > 0 {
            let support = collision.support_motion(&drive.space.to, &timing, particles);
            let advance = drive.advance(&timing, options, particles, support);
            let is_disturbed = collision.observe(options, surface, particles, &advance);
            let is_far = settings.is_farthest() && ties.wearer.is_some();
            let is_blending = drive.blend.approach(is_far, timing.simulated as f32);
            if is_disturbed || is_blending || advance.is_stirring || solver.is_busy(options) {
                drive.clock.wake();
            }
            if drive.clock.is_asleep() {
                drive.clock.pass(timing.substeps, settings);
            } else {
                self.simulate(&advance, is_back);
            }
        }
        if !(was_asleep && self.is_asleep()) {
            self.drive.show(&mut self.particles, &self.options.settings);
        }
        if timing.substeps > 0 && !self.is_asleep() {
            Editor::new(self, *room).tear();
        }
        self.ties.layer.show(&self.surface, &self.particles, &self.drive.space.to);
        Ok(())
    }

    /// Cloth that `is_settling` eases its strain without gaining speed from it.
    fn simulate(&mut self, advance: &Advance, is_settling: bool) {
        let Self { options, surface, particles, drive, solver, collision, .. } = self;
        let (settings, substeps) = (&options.settings, advance.timing.substeps);
        let forces = solver.begin_step(surface, particles, options, advance);
        collision.begin_step(particles);
        let mut is_sewing = true;
        for index in 0..substeps {
            let fraction = (index + 1) as f32 / substeps as f32;
            let scale = advance.scale_at(fraction);
            solver.integrate(&forces, surface, particles, settings, &drive.clock);
            is_sewing = is_sewing && solver.pull_stitches(surface, particles, options);
            drive.pins.place(fraction, settings.substep(), particles);
            drive.spring(fraction, settings.substep(), particles);
            let kept_travel = collision
                .undo_knots(|stride| drive.ease_to_modelled_shape(stride, surface, particles));
            solver.solve(settings, scale, &mut particles.current, collision.pressed_blocks());
            drive.limit(fraction, scale, particles, |_| true);
            if let Some(is_hard) = collision.solve(index, particles) {
                // What would tear the cloth, or take it past its limits, wins over a collider.
                let is_pushed = |block| collision.has_pushed(block);
                solver.let_go(settings, scale, &mut particles.current, is_hard, is_pushed);
                drive.limit(fraction, scale, particles, |block| is_hard || is_pushed(block));
            }
            if let Some(travel) = kept_travel.or(is_settling.then_some(Vec3::ZERO)) {
                particles.set_free_travel(travel);
            }
            drive.clock.pass(1, settings);
        }
        collision.end_step();
        if advance.timing.is_hitch() && (advance.is_hurried || collision.is_hurried()) {
            advance.slow_down(particles);
        }
        let Some(travel) = solver.end_step(particles) else {
            return collision.forget_contacts();
        };
        let seconds = substeps as f32 * settings.substep();
        let is_calm = travel < settings.sleep_speed * options.units_per_meter * seconds;
        drive.clock.note_calm(is_calm && !is_sewing, seconds);
        if drive.clock.is_asleep() {
            particles.previous.clone_from(&particles.current);
        }
    }
}
