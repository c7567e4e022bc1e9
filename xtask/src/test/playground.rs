//! Lets the playground play itself on a virtual display.

use super::{Skips, scratch_folder};
use crate::play;
use crate::shell::{self, Outcome, command};

pub fn run(skips: &mut Skips) -> Outcome {
    let has_display = command("xvfb-run").arg("--help").output().is_ok();
    let display = if has_display { Ok(()) } else { Err("xvfb-run is not installed".to_owned()) };
    if let Err(reason) = play::check_tools().and(display) {
        skips.add("the playground", &reason);
        return Ok(());
    }
    let mut script = command("xvfb-run");
    script.args(["--auto-servernum", "--server-args=-screen 0 1280x800x24"]).arg(play::build()?);
    shell::run(script.arg("--script").arg(scratch_folder("playground")?))
}
