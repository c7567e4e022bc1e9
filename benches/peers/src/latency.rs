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

/// Times Kerf and a peer on each of `count` inputs, and prints their medians and their worst. Each
/// time is the best of five, so that the worst is the input's doing and not the machine's.
#[cfg_attr(not(any(feature = "slice", feature = "cut", feature = "pick")), allow(dead_code))]
pub fn frames(
    report: &Report,
    workload: &str,
    count: usize,
    kerf: &mut dyn FnMut(usize),
    (name, peer): (&str, &mut dyn FnMut(usize)),
) {
    let mut times = [vec![f64::MAX; count], vec![f64::MAX; count]];
    for _ in 0..5 {
        let contenders: [&mut dyn FnMut(usize); 2] = [&mut *kerf, &mut *peer];
        for (work, times) in contenders.into_iter().zip(&mut times) {
            for (input, best) in times.iter_mut().enumerate() {
                *best = best.min(seconds(|| work(input)));
            }
        }
    }
    times.iter_mut().for_each(|times| times.sort_by(f64::total_cmp));
    for (which, rank) in [("median", count / 2), ("worst", count - 1)] {
        let [own, other] = times.each_ref().map(|times| Seconds(times[rank]));
        report.note(&format!("{workload}: {which} of {count}"), own, (name, other));
    }
}
