//! Puts a scene's nodes where an animation has them at one moment.

use super::Document;
use super::document::element;
use super::json::parse_json;
use super::schema::Whole;
use crate::Result;
use crate::error::{ensure, error};
use crate::files::text::quote;
use glam::DQuat;
use serde::Deserialize;
use serde_json::Value;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Animations {
    animations: Vec<Animation>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Animation {
    name: String,
    channels: Vec<Channel>,
    samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
struct Channel {
    sampler: Whole,
    target: Target,
}

#[derive(Deserialize)]
struct Target {
    node: Option<Whole>,
    path: String,
    #[serde(default)]
    extensions: Value,
}

#[derive(Clone, Copy, PartialEq)]
enum Property {
    Translation,
    Rotation,
    Scale,
    /// One number or several.
    Scalars,
}

#[derive(Deserialize)]
struct Sampler {
    input: Whole,
    output: Whole,
    #[serde(default)]
    interpolation: Interpolation,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum Interpolation {
    #[default]
    Linear,
    Step,
    CubicSpline,
}

impl Document<'_> {
    /// `name` may also be an animation's number, or the start of one animation's name alone.
    pub(super) fn animation(&self, name: &str) -> Result<Animation> {
        let Animations { mut animations } = parse_json(&self.json()?)?;
        let named = animations.iter().position(|animation| animation.name == name);
        let is_begun = |&at: &usize| !name.is_empty() && animations[at].name.starts_with(name);
        let begun = Vec::from_iter((0..animations.len()).filter(is_begun));
        let only = begun.first().copied().filter(|_| begun.len() == 1);
        let Some(at) = named.or(name.parse().ok().filter(|&at| at < animations.len())).or(only)
        else {
            let list = |numbers: &[usize]| {
                let label = |&at: &usize| format!("{at} {}", quote(&animations[at].name));
                let labels = Vec::from_iter(numbers.iter().take(20).map(label));
                if labels.is_empty() { "none".into() } else { labels.join(", ") }
            };
            let (name, count) = (quote(name), begun.len());
            return Err(if count > 1 {
                error!(InvalidArgument, "{count} animations start with {name}: {}", list(&begun))
            } else {
                let known = list(&Vec::from_iter(0..animations.len()));
                error!(InvalidArgument, "it has no animation {name}; it has {known}")
            });
        };
        Ok(Animation { name: name.into(), ..animations.swap_remove(at) })
    }

    /// The time of its last key.
    pub(super) fn seconds_of(&self, animation: &Animation) -> Result<f64> {
        animation.samplers.iter().try_fold(0.0, |last: f64, sampler| {
            Ok(last.max(self.numbers::<1>(sampler.input)?.last().copied().unwrap_or(0.0).into()))
        })
    }

    /// Before its first key and after its last, a channel holds still.
    pub(super) fn play(&mut self, animation: &Animation, seconds: f64) -> Result<()> {
        ensure!(seconds.is_finite(), "the time is {seconds}; it must be finite");
        for (number, channel) in animation.channels.iter().enumerate() {
            let applied = self.apply(channel, &animation.samplers, seconds);
            applied.map_err(|it| {
                it.within(format_args!("animation {}, channel {number}", quote(&animation.name)))
            })?;
        }
        Ok(())
    }

    fn apply(&mut self, channel: &Channel, samplers: &[Sampler], seconds: f64) -> Result<()> {
        let Target { node, path, extensions } = &channel.target;
        // A plain target is a short way to write a pointer.
        let pointer = match (extensions["KHR_animation_pointer"]["pointer"].as_str(), node) {
            (Some(pointer), _) => pointer.into(),
            (None, Some(node)) => format!("/nodes/{node}/{path}"),
            (None, None) => return Ok(()),
        };
        let parts: Vec<_> = pointer.split('/').collect();
        let ["", list @ ("nodes" | "meshes"), index, property @ ..] = &parts[..] else {
            return Ok(());
        };
        let unknown = || error!(Unsupported, "Kerf cannot animate {}", quote(&pointer));
        let index = Whole(index.parse().map_err(|_| unknown())?);
        let sampler = element(samplers, channel.sampler, "sampler")?;
        let sample = |document: &Self, property| document.sample(sampler, property, seconds);
        let mesh = match *list {
            "nodes" => element(&self.root.nodes, index, "node")?.mesh,
            _ => Some(index),
        };
        let at = index.index();
        match (*list, property) {
            ("nodes", ["translation"]) => {
                self.root.nodes[at].translation =
                    sample(self, Property::Translation)?.first_chunk().copied();
            }
            ("nodes", ["rotation"]) => {
                self.root.nodes[at].rotation =
                    sample(self, Property::Rotation)?.first_chunk().copied();
            }
            ("nodes", ["scale"]) => {
                self.root.nodes[at].scale = sample(self, Property::Scale)?.first_chunk().copied();
            }
            ("nodes", ["extensions", "KHR_node_visibility", "visible"]) => {
                let shown = sample(self, Property::Scalars)?.first().map(|&value| value != 0.0);
                self.root.nodes[at].extensions.visibility.visible = shown;
            }
            (_, ["weights", one @ ..]) => {
                let Some(mesh) = mesh else { return Ok(()) };
                let values = sample(self, Property::Scalars)?;
                let mesh = element(&self.root.meshes, mesh, "mesh")?;
                let count = mesh.primitives.iter().map(|it| it.targets.len()).max().unwrap_or(0);
                let first = one.first().map_or(Ok(0), |it| it.parse()).map_err(|_| unknown())?;
                self.take_bytes(4 * (count + mesh.weights.len()) as u64)?;
                let defaults = mesh.weights.clone();
                let weights = match *list {
                    "nodes" => self.root.nodes[at].weights.get_or_insert(defaults),
                    _ => &mut self.root.meshes[at].weights,
                };
                weights.resize(count, 0.0);
                weights
                    .iter_mut()
                    .skip(first)
                    .zip(values)
                    .for_each(|(to, value)| *to = value as f32);
            }
            (_, ["extensions" | "extras", ..]) => {}
            _ if node.is_some() => {}
            _ => return Err(unknown()),
        }
        Ok(())
    }

    fn numbers<const N: usize>(&self, accessor: Whole) -> Result<Vec<f32>> {
        let numbers = self.floats::<N, [f32; N]>(accessor, None)?.into_flattened();
        let is_finite = numbers.iter().all(|number| number.is_finite());
        ensure!(is_finite, BadFile, "accessor {accessor} holds a number that is not finite");
        Ok(numbers)
    }

    fn sample(&self, sampler: &Sampler, property: Property, seconds: f64) -> Result<Vec<f64>> {
        let Sampler { input, output, interpolation } = *sampler;
        let times = self.numbers::<1>(input)?;
        ensure!(
            !times.is_empty() && times.is_sorted(),
            BadFile,
            "accessor {input} holds no ascending times"
        );
        // A spline's key is a tangent, a value and a tangent.
        let per_key = if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let elements = per_key * times.len();
        let (values, width) = match property {
            Property::Rotation => (self.numbers::<4>(output)?, 4),
            Property::Scalars => {
                (self.numbers::<1>(output)?, self.accessor(output)?.count.index() / elements)
            }
            _ => (self.numbers::<3>(output)?, 3),
        };
        let keys = times.len();
        ensure!(
            values.len() == elements * width,
            BadFile,
            "accessor {output} does not fit its {keys} keys"
        );

        let passed = times.partition_point(|&time| f64::from(time) <= seconds);
        let (before, after) = (passed.saturating_sub(1), passed.min(keys - 1));
        let (start, end) = (f64::from(times[before]), f64::from(times[after]));
        let t = if before == after || interpolation == Interpolation::Step {
            0.0
        } else {
            (seconds - start) / (end - start)
        };
        let at = |element: usize, part: usize| f64::from(values[element * width + part]);
        let blend = |part| match interpolation {
            Interpolation::CubicSpline => {
                let (from, to) = (at(3 * before + 1, part), at(3 * after + 1, part));
                let tangents = (1.0 - t) * at(3 * before + 2, part) - t * at(3 * after, part);
                from + (to - from) * t * t * (3.0 - 2.0 * t)
                    + (end - start) * t * (1.0 - t) * tangents
            }
            _ => at(before, part) * (1.0 - t) + at(after, part) * t,
        };
        if property == Property::Rotation && interpolation == Interpolation::Linear {
            let turn =
                |key| glam::DVec4::from([0, 1, 2, 3].map(|part| at(key, part))).try_normalize();
            let [from, to] =
                [before, after].map(|key| turn(key).map_or(DQuat::IDENTITY, DQuat::from_vec4));
            return Ok(from.slerp(to, t).to_array().into());
        }
        Ok((0..width).map(blend).collect())
    }
}
