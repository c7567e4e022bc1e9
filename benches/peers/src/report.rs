//! The table of workloads, ratios and targets.

use std::fmt;

/// A measured quantity; less is better.
#[derive(Clone, Copy)]
pub enum Figure {
    Seconds(f64),
    #[cfg_attr(feature = "props", allow(dead_code))]
    Bytes(f64),
    #[cfg_attr(not(any(feature = "cloth", feature = "cut")), allow(dead_code))]
    Percent(f64),
    #[cfg_attr(not(feature = "cut"), allow(dead_code))]
    Hulls(f64),
}

impl Figure {
    fn value(self) -> f64 {
        let (Self::Seconds(value) | Self::Bytes(value) | Self::Percent(value) | Self::Hulls(value)) =
            self;
        value
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let units: &[(f64, &str)] = match self {
            Self::Seconds(_) => &[(1.0, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
            Self::Bytes(_) => &[(1e6, "MB"), (1e3, "kB"), (1.0, "B")],
            Self::Percent(_) => &[(1.0, "%")],
            Self::Hulls(count) => return f.pad(&format!("{count} hulls")),
        };
        let (scale, unit) = units
            .iter()
            .find(|(scale, _)| self.value() >= *scale)
            .unwrap_or(&units[units.len() - 1]);
        f.pad(&format!("{:.2} {unit}", self.value() / scale))
    }
}

/// What Kerf's figure must be, relative to the peer's.
#[derive(Clone, Copy)]
pub enum Target {
    /// The peer's figure over Kerf's is at least this.
    #[cfg_attr(feature = "props", allow(dead_code))]
    AtLeast(f64),
    /// Kerf's figure over the peer's is at most this.
    AtMost(f64),
}

pub struct Report {
    only: String,
    misses: Vec<String>,
}

impl Report {
    pub fn new(only: String) -> Self {
        Self { only, misses: Vec::new() }
    }

    pub fn begin_area(&self, name: &str) {
        println!("\n{name}, on {}", kerf::geometry::InstructionSet::current().name());
        println!(
            "{:<52} {:>10}  {:<22} {:>10} {:>9}  target",
            "workload", "Kerf", "against", "", "ratio"
        );
    }

    /// The text that `--only` gave.
    #[cfg(feature = "web")]
    pub fn only(&self) -> &str {
        &self.only
    }

    /// Whether `--only` lets this workload run.
    #[cfg_attr(feature = "web", allow(dead_code))]
    pub fn wants(&self, workload: &str) -> bool {
        workload.contains(&self.only)
    }

    /// Prints one comparison, and remembers it if it misses its target.
    pub fn row(&mut self, workload: &str, kerf: Figure, peer: (&str, Figure), target: Target) {
        let (name, figure) = peer;
        let (ratio, is_met, wanted) = match target {
            Target::AtLeast(least) => {
                let ratio = figure.value() / kerf.value();
                (ratio, ratio >= least, format!("at least {least:.3}"))
            }
            Target::AtMost(most) => {
                let ratio = kerf.value() / figure.value();
                (ratio, ratio <= most, format!("at most {most:.3}"))
            }
        };
        let wanted = wanted.trim_end_matches('0').trim_end_matches('.');
        let verdict = if is_met { "" } else { "  MISSED" };
        println!("{}  {wanted}x{verdict}", columns(workload, kerf, peer, ratio));
        if !is_met {
            self.misses.push(format!("{workload} against {name}"));
        }
    }

    /// Prints a comparison that has no target.
    #[cfg_attr(
        not(any(feature = "slice", feature = "cloth", feature = "pick", feature = "cut")),
        allow(dead_code)
    )]
    pub fn note(&self, workload: &str, kerf: Figure, other: (&str, Figure)) {
        println!("{}", columns(workload, kerf, other, kerf.value() / other.1.value()));
    }

    /// Records a workload that could not run. Its target counts as missed.
    pub fn skip(&mut self, workload: &str, reason: &str) {
        println!("{workload:<52} not run: {reason}");
        self.misses.push(format!("{workload} (not run)"));
    }

    /// Prints the last line, and says whether every target was met.
    pub fn finish(self) -> bool {
        match self.misses.is_empty() {
            true => println!("\nevery target is met"),
            false => println!("\nmissed: {}", self.misses.join("; ")),
        }
        self.misses.is_empty()
    }
}

fn columns(workload: &str, kerf: Figure, (name, figure): (&str, Figure), ratio: f64) -> String {
    format!("{workload:<52} {kerf:>10}  {name:<22} {figure:>10} {ratio:>8.2}x")
}
