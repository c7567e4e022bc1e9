//! Finds the nearest triangle at each sample of a view.

use super::Picture;
use kerf::glam::{DMat3, DVec2, DVec3, Vec3};

/// The share of the picture that the subject fills.
const FILL: f64 = 0.92;

/// Maps the world to samples: X right, Y down, and Z towards the eye.
pub struct View {
    /// Right, up and towards the eye, as columns.
    pub axes: DMat3,
    /// Samples for each unit of length.
    pub scale: f64,
    shift: DVec3,
    pub size: [usize; 2],
}

impl View {
    /// The view from the direction `eye` that holds the whole picture.
    pub fn framing(picture: &Picture, eye: Vec3, size: [usize; 2]) -> Self {
        let back = eye.as_dvec3().normalize_or(DVec3::Z);
        let right = DVec3::Y.cross(back).normalize_or(DVec3::X);
        let axes = DMat3::from_cols(right, back.cross(right), back);
        let mut view = Self { axes, scale: 1.0, shift: DVec3::ZERO, size };

        let corners = picture.triangles.iter().flat_map(|it| it.corners.map(|at| at.position));
        let points = corners.chain(picture.lines.iter().flat_map(|line| line.ends));
        let (min, max) = points
            .map(|point| view.project(point))
            .fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let room = DVec2::new(size[0] as f64, size[1] as f64);
        view.scale = (room * FILL / (max - min).truncate().max(DVec2::splat(1e-30))).min_element();
        view.shift = room.extend(0.0) / 2.0 - (min + max) / 2.0 * view.scale;
        view
    }

    pub fn project(&self, point: Vec3) -> DVec3 {
        let turned = self.axes.transpose() * point.as_dvec3();
        DVec3::new(turned.x, -turned.y, turned.z) * self.scale + self.shift
    }
}

/// A triangle in a view.
pub struct Projected {
    corners: [DVec3; 3],
    /// Twice its area; negative when it faces the eye, since Y points down.
    area: f64,
}

impl Projected {
    pub fn new(view: &View, triangle: &super::Triangle) -> Self {
        let corners = triangle.corners.map(|corner| view.project(corner.position));
        let [a, b, c] = corners.map(DVec3::truncate);
        Self { corners, area: (b - a).perp_dot(c - a) }
    }

    pub fn faces_the_eye(&self) -> bool {
        self.area < 0.0
    }

    /// Each corner's share in the middle of a sample.
    pub fn weights(&self, column: usize, row: usize) -> DVec3 {
        let middle = DVec2::new(column as f64, row as f64) + 0.5;
        let [a, b, c] = self.corners.map(|corner| corner.truncate() - middle);
        DVec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)) / self.area
    }

    /// The columns whose middles it covers in a row. Neighbours work out a shared edge alike.
    fn span(&self, row: usize) -> std::ops::Range<usize> {
        let (y, mut left, mut right) = (row as f64 + 0.5, f64::MAX, f64::MIN);
        for edge in 0..3 {
            let (a, b) = (self.corners[edge], self.corners[(edge + 1) % 3]);
            let (top, bottom) = if a.y < b.y { (a, b) } else { (b, a) };
            if top.y <= y && y < bottom.y {
                let x = top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
                (left, right) = (left.min(x), right.max(x));
            }
        }
        (left + 0.5) as usize..(right + 0.5) as usize
    }
}

/// What each sample of a view sees.
pub struct Visibility {
    pub view: View,
    /// Minus infinity where there is nothing.
    pub depths: Vec<f32>,
    pub triangles: Vec<Option<std::num::NonZeroU32>>,
}

impl Visibility {
    /// Triangles are numbered from one.
    pub fn of(picture: &Picture, view: View) -> Self {
        let [width, height] = view.size;
        let mut depths = vec![f32::NEG_INFINITY; width * height];
        let mut triangles = vec![None; width * height];
        for (number, triangle) in (1..).zip(&picture.triangles) {
            let flat = Projected::new(&view, triangle);
            if flat.area == 0.0 || (picture.cutaway && !flat.faces_the_eye()) {
                continue;
            }
            let [ys, zs] = [1, 2].map(|axis| DVec3::from(flat.corners.map(|corner| corner[axis])));
            // Where two faces coincide, the one that faces the eye shows.
            let lead = if flat.faces_the_eye() { 0.01 } else { 0.0 };
            let mask =
                triangle.texture.filter(|_| triangle.is_cut_out).map(|it| &picture.textures[it]);
            let [a, b, c] = triangle.corners.map(|corner| corner.uv);
            let uv_at = |shares: Vec3| a * shares.x + b * shares.y + c * shares.z;
            for row in ys.min_element() as usize..(ys.max_element() as usize + 1).min(height) {
                for column in flat.span(row).take_while(|&column| column < width) {
                    let weights = flat.weights(column, row);
                    let depth = (weights.dot(zs) + lead) as f32;
                    let at = row * width + column;
                    if depth > depths[at]
                        && !mask.is_some_and(|it| it.is_clear(uv_at(weights.as_vec3())))
                    {
                        (depths[at], triangles[at]) = (depth, std::num::NonZeroU32::new(number));
                    }
                }
            }
        }
        Self { view, depths, triangles }
    }

    /// The depth at a sample, or minus infinity outside the view.
    pub fn depth(&self, column: isize, row: isize) -> f32 {
        let [width, height] = self.view.size;
        let is_inside = (column as usize) < width && (row as usize) < height;
        if is_inside {
            self.depths[row as usize * width + column as usize]
        } else {
            f32::NEG_INFINITY
        }
    }
}
