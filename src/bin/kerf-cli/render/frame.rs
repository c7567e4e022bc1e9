//! Lights what each sample sees, draws the lines over it and averages samples into pixels.

use super::color::{self, Color};
use super::raster::{Projected, View, Visibility};
use super::{Corner, Line, Picture, Triangle};
use kerf::glam::{DVec2, Vec3};

pub const WIDTH: usize = 1200;
pub const HEIGHT: usize = 900;
/// Samples along each side of a pixel.
const SAMPLES: usize = 2;
const SHADOW_SAMPLES: usize = 1536;
/// Towards the main light and the weak one, in the view's axes.
const KEY: Vec3 = Vec3::new(-0.42, 0.62, 0.663);
const FILL: Vec3 = Vec3::new(0.8, -0.1, 0.59);

/// Rows of RGB bytes, from the top.
pub fn render(picture: &Picture) -> Vec<u8> {
    let [width, height] = [WIDTH * SAMPLES, HEIGHT * SAMPLES];
    let seen = Visibility::of(picture, View::framing(picture, picture.eye, [width, height]));
    let lighting = Lighting::new(picture, &seen.view);
    let mut samples = Vec::with_capacity(width * height);
    let mut latest = None;
    for (row, numbers) in seen.triangles.chunks(width).enumerate() {
        let backdrop = backdrop(row as f32 / height as f32);
        samples.extend(numbers.iter().enumerate().map(|(column, number)| {
            let Some(number) = *number else { return backdrop };
            let triangle = &picture.triangles[number.get() as usize - 1];
            latest.take_if(|(known, _)| *known != number);
            let (_, flat) =
                latest.get_or_insert_with(|| (number, Projected::new(&seen.view, triangle)));
            let point = blend(picture, triangle, flat.weights(column, row).as_vec3());
            lighting.shade(point, triangle.normal) * contour(&seen, column as isize, row as isize)
        }));
    }
    draw_lines(&picture.lines, &seen, &mut samples);

    let pixel = |at: usize| {
        let corner = (at / WIDTH * width + at % WIDTH) * SAMPLES;
        let rows = (0..SAMPLES).flat_map(|row| &samples[corner + row * width..][..SAMPLES]);
        color::to_bytes(rows.sum::<Vec3>() / (SAMPLES * SAMPLES) as f32)
    };
    (0..WIDTH * HEIGHT).flat_map(pixel).collect()
}

/// What lies behind the subject, this share of the way down.
pub fn backdrop(down: f32) -> Color {
    Vec3::new(0.93, 0.94, 0.96).lerp(Vec3::new(0.7, 0.74, 0.8), down)
}

fn blend(picture: &Picture, triangle: &Triangle, weights: Vec3) -> Corner {
    let [a, b, c] = &triangle.corners;
    let mix = |a: Vec3, b: Vec3, c: Vec3| a + (b - a) * weights.y + (c - a) * weights.z;
    let uv = a.uv * weights.x + b.uv * weights.y + c.uv * weights.z;
    let texel = triangle.texture.map_or(Vec3::ONE, |texture| picture.textures[texture].sample(uv));
    Corner {
        position: mix(a.position, b.position, c.position),
        normal: mix(a.normal, b.normal, c.normal).normalize_or(triangle.normal),
        color: mix(a.color, b.color, c.color) * texel,
        uv,
    }
}

/// Darkens the edge of a surface that stands clear of what lies behind it.
fn contour(seen: &Visibility, column: isize, row: isize) -> f32 {
    let bulge = |right: isize, down: isize| {
        let sides = seen.depth(column + right, row + down) + seen.depth(column - right, row - down);
        2.0 * seen.depth(column, row) - sides
    };
    if bulge(2, 0).max(bulge(0, 2)) > 24.0 { 0.4 } else { 1.0 }
}

struct Lighting {
    eye: Vec3,
    key: Vec3,
    fill: Vec3,
    halfway: Vec3,
    /// What the main light sees.
    lit: Option<Visibility>,
}

impl Lighting {
    fn new(picture: &Picture, view: &View) -> Self {
        let [eye, key, fill] = [Vec3::Z, KEY, FILL].map(|toward| view.axes.as_mat3() * toward);
        let lit = (!picture.cutaway)
            .then(|| Visibility::of(picture, View::framing(picture, key, [SHADOW_SAMPLES; 2])));
        Self { eye, key, fill, halfway: (eye + key).normalize(), lit }
    }

    /// The back of a face is darker, so that a hole in a solid shows.
    fn shade(&self, point: Corner, face: Vec3) -> Color {
        let (side, tone) = if face.dot(self.eye) < 0.0 { (-1.0, 0.55) } else { (1.0, 1.0) };
        let normal = point.normal * side;
        let direct = normal.dot(self.key).max(0.0) * self.exposure(point.position, face * side);
        let sky =
            Vec3::new(0.2, 0.18, 0.17).lerp(Vec3::new(0.38, 0.41, 0.47), 0.5 + 0.5 * normal.y);
        let light =
            sky + Vec3::new(0.86, 0.82, 0.74) * direct + 0.16 * normal.dot(self.fill).max(0.0);
        let gloss = (0..5).fold(normal.dot(self.halfway).max(0.0), |power, _| power * power);
        (point.color * light * 0.86 * tone + 0.07 * gloss * direct).clamp(Vec3::ZERO, Vec3::ONE)
    }

    /// How much of the main light reaches a point, with a soft edge.
    fn exposure(&self, position: Vec3, face: Vec3) -> f32 {
        let Some(lit) = &self.lit else { return 1.0 };
        // Lifting the point off its face keeps the face from shadowing itself.
        let at = lit.view.project(position + face * (3.5 / lit.view.scale) as f32).as_vec3();
        let (column, row) = ((at.x - 1.5) as isize, (at.y - 1.5) as isize);
        let [across, down] = [at.x - 1.5 - column as f32, at.y - 1.5 - row as f32]
            .map(|part| [1.0 - part, 1.0, 1.0, part]);
        let mut sum = 0.0;
        for (row, down) in (row..).zip(down) {
            for (column, across) in (column..).zip(across) {
                sum += if lit.depth(column, row) <= at.z + 1.0 { across * down } else { 0.0 };
            }
        }
        sum / 9.0
    }
}

fn draw_lines(lines: &[Line], seen: &Visibility, samples: &mut [Color]) {
    let [width, height] = seen.view.size;
    let mut is_marked = vec![false; samples.len()];
    for line in lines {
        let [from, to] = line.ends.map(|end| seen.view.project(end));
        let radius = f64::from(line.width) * SAMPLES as f64 / 2.0;
        let steps = (to - from).truncate().abs().max_element().ceil().max(1.0);
        for step in 0..=steps as usize {
            let center = from.lerp(to, step as f64 / steps);
            let near =
                |at: f64, end: usize| (at - radius) as usize..((at + radius) as usize + 1).min(end);
            for (column, row) in
                near(center.y, height).flat_map(|y| near(center.x, width).map(move |x| (x, y)))
            {
                let middle = DVec2::new(column as f64, row as f64) + 0.5;
                if middle.distance_squared(center.truncate()) > radius * radius {
                    continue;
                }
                let at = row * width + column;
                let was_marked = std::mem::replace(&mut is_marked[at], true);
                // A line that lies on a surface must win against it.
                if center.z + 3.0 * radius + 2.0 >= f64::from(seen.depths[at]) {
                    samples[at] = line.color;
                } else if !was_marked {
                    samples[at] = samples[at].lerp(line.color, 0.12);
                }
            }
        }
    }
}
