//! The committed header is the one that the source generates.

#[test]
fn the_header_has_not_drifted() {
    let generated = include_str!(concat!(env!("OUT_DIR"), "/kerf.h"));
    let committed = include_str!("../include/kerf.h");
    assert!(generated.lines().eq(committed.lines()), "run `cargo xtask header`");
}
