//! A terrain as a game holds it.

use crate::assets::asset;
use crate::host::{Host, made};
use crate::random::Random;
use kerf::ffi::*;
use kerf::files::{HeightmapOptions, read_heightmap};
use kerf::glam::{DVec2, DVec3};

/// Tightly packed rows.
pub fn grid<T>(values: &[T], columns: u32, format: KerfFormat) -> KerfGrid {
    let rows = (values.len() as u32).checked_div(columns).unwrap_or(0);
    KerfGrid { data: values.as_ptr().cast(), columns, rows, format, ..Default::default() }
}

#[derive(Clone)]
pub struct Ground {
    pub cells: [u32; 2],
    pub samples: Vec<u16>,
    pub cell_size: DVec2,
    pub height_scale: f64,
    pub height_offset: f64,
    pub diagonal: KerfDiagonal,
}

impl Ground {
    /// Ground that spans `size`, whose Y is the height of the full range of `u16`.
    pub fn new(cells: [u32; 2], size: DVec3, mut sample: impl FnMut(u32, u32) -> u16) -> Self {
        let places = (0..=cells[1]).flat_map(|z| (0..=cells[0]).map(move |x| (x, z)));
        Self {
            cells,
            samples: places.map(|(x, z)| sample(x, z)).collect(),
            cell_size: DVec2::new(size.x / f64::from(cells[0]), size.z / f64::from(cells[1])),
            height_scale: size.y / 65535.0,
            height_offset: 0.0,
            diagonal: KERF_DIAGONAL_MAIN,
        }
    }

    /// Fractal hills, 1,000 wide and up to 150 high. More cells add detail to the same hills.
    pub fn hills(cells: [u32; 2]) -> Self {
        let (mut heights, mut side, mut bump) = (vec![0.5f32; 9], 3, 0.3);
        let mut random = Random(7);
        while side <= cells[0].max(cells[1]) as usize {
            let finer = 2 * side - 1;
            let between = |at: usize| {
                let [x, z] = [at % finer, at / finer].map(|at| [at / 2, at.div_ceil(2)]);
                let sum: f32 = (0..4).map(|at| heights[z[at / 2] * side + x[at % 2]]).sum();
                sum / 4.0 + random.between(-bump, bump)
            };
            (heights, side, bump) = ((0..finer * finer).map(between).collect(), finer, bump * 0.5);
        }
        let sample = |x: u32, z: u32| (heights[z as usize * side + x as usize] * 65535.0) as u16;
        Self::new(cells, DVec3::new(1000.0, 150.0, 1000.0), sample)
    }

    /// Mont Blanc at its real scale in metres, or `None`, recorded as a skip.
    pub fn alps() -> Option<Self> {
        let ground = Self::load("terrain/alps-montblanc.png", DVec3::new(60e3, 4356.0, 60e3))?;
        Some(Self { height_offset: 454.0, ..ground })
    }

    /// As [`Self::alps`], for the Jacksboro fault.
    pub fn jacksboro() -> Option<Self> {
        Self::load("terrain/jacksboro.png", DVec3::new(30e3, 65535.0, 31.8e3))
    }

    fn load(name: &str, size: DVec3) -> Option<Self> {
        let map = read_heightmap(&asset(name)?, &HeightmapOptions::default()).unwrap();
        let [columns, rows] = map.dimensions;
        Some(Self::new([columns - 1, rows - 1], size, |x, z| {
            map.samples[(z * columns + x) as usize] as u16
        }))
    }

    pub fn desc(&self) -> KerfTerrainDesc {
        KerfTerrainDesc {
            diagonal: self.diagonal,
            cells_x: self.cells[0],
            cells_z: self.cells[1],
            heights: grid(&self.samples, self.cells[0] + 1, KERF_FORMAT_U16),
            cell_size: self.cell_size.into(),
            height_scale: self.height_scale,
            height_offset: self.height_offset,
            ..Default::default()
        }
    }

    pub fn create(&self, host: &Host) -> KerfTerrain {
        made(|terrain| unsafe { kerf_terrain_create(host.context, &self.desc(), terrain) })
    }

    pub fn position(&self, [x, z]: [u32; 2]) -> DVec3 {
        let sample = self.samples[(z * (self.cells[0] + 1) + x) as usize];
        let y = self.height_offset + f64::from(sample) * self.height_scale;
        DVec3::new(f64::from(x) * self.cell_size.x, y, f64::from(z) * self.cell_size.y)
    }

    /// A sample that is not on the border.
    pub fn inner_sample(&self, random: &mut Random) -> [u32; 2] {
        self.cells.map(|cells| 1 + random.below(cells as usize - 1) as u32)
    }

    pub fn triangle_count(&self) -> u32 {
        2 * self.cells[0] * self.cells[1]
    }

    /// The samples at the corners of a triangle, which is numbered as hits number it.
    pub fn triangle(&self, number: u32) -> [[u32; 2]; 3] {
        let (x, z) = (number / 2 % self.cells[0], number / 2 / self.cells[0]);
        let [first, beside, ahead, last] = [[x, z], [x + 1, z], [x, z + 1], [x + 1, z + 1]];
        match (self.diagonal == KERF_DIAGONAL_MAIN, number % 2) {
            (true, 0) => [first, ahead, last],
            (true, _) => [first, last, beside],
            (false, 0) => [beside, ahead, last],
            (false, _) => [beside, first, ahead],
        }
    }

    pub fn corners(&self, number: u32) -> [DVec3; 3] {
        self.triangle(number).map(|sample| self.position(sample))
    }

    pub fn triangles(&self) -> Vec<[DVec3; 3]> {
        (0..self.triangle_count()).map(|number| self.corners(number)).collect()
    }
}
