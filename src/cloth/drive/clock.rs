//! The host's time, the substeps' time, and sleep.

use crate::cloth::options::Settings;
use crate::record::record;

/// Seconds of calm before a cloth sleeps.
const SLEEP_DELAY: f32 = 0.5;
/// Times that differ by less than this share of a substep are one. A frame's time is an `f32`.
const SAME_TIME: f64 = 1e-3;

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub(crate) substeps: u64,
    /// Their time.
    pub(crate) seconds: f64,
    /// How far they are ahead of the host, in seconds: less than one substep.
    pub(crate) lead: f64,
    /// The host's seconds since the latest step that ran a substep.
    pub(crate) waited: f64,
    /// Seconds for which nothing has moved.
    pub(crate) calm: f32,
}
record!(Clock: substeps, seconds, lead, waited, calm);

/// How one step spends the host's time.
#[derive(Clone, Copy)]
pub(crate) struct Timing {
    pub(crate) substeps: u32,
    /// Their seconds.
    pub(crate) simulated: f64,
    /// The host's seconds since the solver last looked at what it moves.
    pub(crate) elapsed: f64,
    /// The share of those that a hitch leaves out.
    pub(crate) skipped: f64,
    lead: f64,
}

impl Timing {
    /// How far past the host's latest instant the last substep ends, as a share of `elapsed`.
    pub(crate) fn overshoot(&self) -> f64 {
        // After a frame of next to no time, a velocity is mostly rounding.
        (self.lead / self.elapsed).min(100.0)
    }

    pub(crate) fn is_hitch(&self) -> bool {
        self.skipped > 0.0
    }
}

impl Clock {
    pub(crate) fn plan(&self, seconds: f32, settings: &Settings) -> Timing {
        let substep = 1.0 / f64::from(settings.rate());
        let (given, taken) = (f64::from(seconds), f64::from(seconds.min(settings.max_step)));
        let substeps = libm::ceil((taken - self.lead) / substep - SAME_TIME).max(0.0);
        let (simulated, elapsed) = (substeps * substep, self.waited + given);
        let lead = self.lead + simulated - taken;
        let is_on_time = substeps > 0.0 && lead < SAME_TIME * substep;
        Timing {
            substeps: substeps as u32,
            simulated,
            elapsed,
            skipped: if given > taken { (given - taken) / elapsed } else { 0.0 },
            lead: if is_on_time { 0.0 } else { lead },
        }
    }

    pub(crate) fn accept(&mut self, timing: &Timing) {
        self.lead = timing.lead;
        self.waited = if timing.substeps == 0 { timing.elapsed } else { 0.0 };
    }

    pub(crate) fn pass(&mut self, substeps: u32, settings: &Settings) {
        self.substeps += u64::from(substeps);
        self.seconds += f64::from(substeps) / f64::from(settings.rate());
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.calm >= SLEEP_DELAY
    }

    pub(crate) fn wake(&mut self) {
        self.calm = 0.0;
    }

    pub(crate) fn note_calm(&mut self, is_calm: bool, seconds: f32) {
        self.calm = if is_calm { self.calm + seconds } else { 0.0 };
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.substeps < 1 << 63
            && self.seconds.is_finite()
            && (-1e-4..1.0).contains(&self.lead)
            && (0.0..2.0).contains(&self.waited)
    }
}
