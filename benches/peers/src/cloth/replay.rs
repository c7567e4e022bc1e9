//! Times cloths frame by frame. A step's cost depends on what the cloth is doing, so contenders
//! take turns through the same frames, and each frame counts with its best time of several runs.

use crate::latency::seconds;
use crate::race::median;
use crate::report::Figure::{self, Percent};
use kerf::glam::Vec3;
use kerf_testkit::cloth::worst_stretch;
use kerf_testkit::host::Host;
use kerf_testkit::model::Model;
use std::time::{Duration, Instant};

const RUNS: usize = 5;
/// No run starts after this long, so that a slow solver still gets a figure.
const BUDGET: Duration = Duration::from_secs(20);
/// Frames that a contender plays at a turn.
const TURN: usize = 8;

pub trait Contender {
    /// Does all that a game does for the cloth in this frame.
    fn play(&mut self, frame: usize);
    fn positions(&self) -> Vec<Vec3>;
}

/// Sets a contender up afresh.
pub type Entry<'a> = &'a dyn Fn(&Host) -> Box<dyn Contender + 'a>;

/// What one contender did in each frame.
pub struct Record {
    pub times: Vec<f64>,
    pub shapes: Vec<Vec<Vec3>>,
}

/// The stretch of a frame's worst edge.
pub struct Stretch {
    pub median: Figure,
    pub peak: Figure,
}

pub fn replay<const N: usize>(frames: usize, entries: [Entry<'_>; N]) -> [Record; N] {
    let mut records =
        [(); N].map(|()| Record { times: vec![f64::INFINITY; frames], shapes: Vec::new() });
    let start = Instant::now();
    for run in (0..RUNS).take_while(|_| start.elapsed() < BUDGET) {
        let host = Host::default();
        let mut contenders = entries.map(|enter| enter(&host));
        for first in (0..frames).step_by(TURN) {
            for (contender, record) in contenders.iter_mut().zip(&mut records) {
                for frame in first..frames.min(first + TURN) {
                    let time = seconds(|| contender.play(frame));
                    record.times[frame] = record.times[frame].min(time);
                    if run == 0 {
                        record.shapes.push(contender.positions());
                    }
                }
            }
        }
        // A frame's best time means something only if every run does the same work.
        for (contender, record) in contenders.iter().zip(&records) {
            assert!(record.shapes.iter().flatten().all(|position| position.is_finite()));
            assert!(record.shapes.last() == Some(&contender.positions()), "the runs differ");
        }
    }
    records
}

impl Record {
    pub fn mean_step(&self) -> f64 {
        self.times.iter().sum::<f64>() / self.times.len() as f64
    }

    /// Of the frames from `first` on.
    pub fn median_step(&self, first: usize) -> f64 {
        median(self.times[first..].to_vec())
    }

    pub fn stretch(&self, rest: &Model) -> Stretch {
        let percent = |shape: &Vec<Vec3>| 100.0 * f64::from(worst_stretch(rest, shape));
        let frames = Vec::from_iter(self.shapes.iter().map(percent));
        let peak = frames.iter().copied().fold(0.0, f64::max);
        Stretch { median: Percent(median(frames)), peak: Percent(peak) }
    }
}
