//! Fractures models, and sees that their pieces stay put in Bullet.

use super::{Skips, scratch_folder};
use crate::play;
use crate::shell::{self, Outcome, command};

pub fn run(skips: &mut Skips) -> Outcome {
    if !play::is_found("bullet") {
        skips.add("pieces in Bullet", "pkg-config does not find Bullet");
        return Ok(());
    }
    if !skips.has(play::compiler(), "pieces in Bullet") {
        return Ok(());
    }
    let program =
        scratch_folder("bullet")?.join(format!("stay_put{}", std::env::consts::EXE_SUFFIX));
    play::compile("tests/bullet/stay_put.cpp", &["bullet"], &program)?;
    let assets = std::env::var_os("KERF_ASSETS");
    if assets.is_none() {
        skips.add("props in Bullet", "KERF_ASSETS is not set");
    }
    shell::run(command(program).args(assets))
}
