//! Times calls one by one, as a frame is lost to the slow call and not to the usual one.

use crate::report::Figure::Seconds;
use crate::report::Report;
use std::time::Instant;

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Prints the 99th percentile of `times` beside their median. It has no target.
#[cfg_attr(not(any(feature = "slice", feature = "cloth")), allow(dead_code))]
pub fn percentiles(report: &Report, workload: &str, mut times: Vec<f64>) {
    assert!(times.len() >= 1000, "too few calls for a 99th percentile");
    times.sort_by(f64::total_cmp);
    let [median, slow] = [50, 99].map(|rank| times[(times.len() * rank).div_ceil(100) - 1]);
    let name = format!("{workload}: 99th percentile");
    report.note(&name, Seconds(slow), (&format!("median of {}", times.len()), Seconds(median)));
}
