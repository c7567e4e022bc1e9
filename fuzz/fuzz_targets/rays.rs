//! Lists of rays.

#![no_main]

#[path = "../../src/bin/kerf-cli/formats/rays.rs"]
mod rays;

use kerf_fuzz::*;

const SEEDS: [&str; 4] = [
    "0 1 0 0 -1 0 # down\n(1, 2, 3) [4, 5, 6e-300]\n",
    "Rays\r\nname;dx;dy;dz;origin x (m);oy;oz\r\n\"a;b\";0,5;1;\u{2212}2;3;4;1,234\r\n",
    "\u{FEFF}ox,oy,oz,dx,dy,dz\n1,2,3,4,5,6 # \"\n",
    "1|2|3|4|5|1e308\n1\t2\t3\t\t4\t5\t6\n",
];

libfuzzer_sys::fuzz_target!(init: sow("rays", SEEDS.map(Vec::from)), |bytes: &[u8]| {
    let rays = rays::parse(&kerf::files::decode_text(bytes).0);
    assert!(!rays.as_ref().is_err_and(|message| message.contains('\n')));
    for ray in rays.unwrap_or_default() {
        assert!(ray.origin().is_finite() && ray.direction().is_normalized(), "{ray:?}");
    }
});
