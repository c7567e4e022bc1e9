//! What a vertex carries besides its position, and where that lies in its row.

use crate::Result;
use crate::error::ensure;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// How many sets there may be of UVs, of custom values and of labels.
const MAX_SETS: u8 = 8;
const MAX_MORPH_TARGETS: u16 = 1024;

/// A vertex attribute. Its kind decides how a cut blends it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Attribute {
    /// Three components, blended to unit length.
    Normal,
    /// Three components blended to unit length, and optionally the bitangent's sign.
    Tangent,
    /// Three or four components.
    Color,
    /// One of eight sets, of one to four components.
    Uv(u8),
    /// One to eight whole joint numbers, below 2²⁴. They are merged, never averaged.
    Joints,
    /// A weight for each of the joints.
    Weights,
    /// One of eight sets, of one to four components that blend linearly.
    Custom(u8),
    /// One of eight sets, of one to four `u32` that a new vertex takes from the nearer old one.
    /// Each is stored as the `f32` with the same bits.
    Label(u8),
    /// How one of 1,024 morph targets moves the position: three components that blend linearly.
    MorphPosition(u16),
    /// What a morph target adds to the normal. It is zero on caps.
    MorphNormal(u16),
    /// What a morph target adds to the tangent. It is zero on caps.
    MorphTangent(u16),
}

impl Attribute {
    /// In a compound's mesh, the number of each vertex's part, as a float. No host can name it.
    pub(crate) const PART: Self = Self::Label(MAX_SETS);

    /// The morph target that it belongs to.
    pub(crate) fn morph_target(self) -> Option<u16> {
        match self {
            Self::MorphPosition(target)
            | Self::MorphNormal(target)
            | Self::MorphTangent(target) => Some(target),
            _ => None,
        }
    }

    fn allowed_components(self) -> RangeInclusive<usize> {
        match self {
            Self::Normal
            | Self::MorphPosition(_)
            | Self::MorphNormal(_)
            | Self::MorphTangent(_) => 3..=3,
            Self::Tangent | Self::Color => 3..=4,
            Self::Joints | Self::Weights => 1..=8,
            Self::Uv(_) | Self::Custom(_) | Self::Label(_) => 1..=4,
        }
    }
}

impl fmt::Display for Attribute {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Normal => write!(f, "normals"),
            Self::Tangent => write!(f, "tangents"),
            Self::Color => write!(f, "colors"),
            Self::Uv(set) => write!(f, "uv{set}"),
            Self::Joints => write!(f, "joints"),
            Self::Weights => write!(f, "weights"),
            Self::Custom(set) => write!(f, "custom{set}"),
            Self::Label(set) => write!(f, "label{set}"),
            Self::MorphPosition(target) => write!(f, "morph positions {target}"),
            Self::MorphNormal(target) => write!(f, "morph normals {target}"),
            Self::MorphTangent(target) => write!(f, "morph tangents {target}"),
        }
    }
}

/// One attribute's place in a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Channel {
    pub(crate) attribute: Attribute,
    pub(crate) offset: usize,
    pub(crate) components: usize,
}

impl Channel {
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        self.offset..self.offset + self.components
    }
}

/// The channels of a row, in the order of [`Attribute`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Layout {
    /// Shared with all the pieces.
    channels: Arc<[Channel]>,
    width: usize,
}

impl Layout {
    /// Lays out attributes, each given with its number of components.
    pub(crate) fn new(attributes: impl IntoIterator<Item = (Attribute, usize)>) -> Result<Self> {
        let mut attributes: Vec<_> = attributes.into_iter().collect();
        attributes.sort_unstable();
        for (at, &(attribute, components)) in attributes.iter().enumerate() {
            if let Attribute::Uv(set) | Attribute::Custom(set) | Attribute::Label(set) = attribute {
                ensure!(set < MAX_SETS, "{attribute}: sets are numbered from 0 to 7");
            }
            if let Some(target) = attribute.morph_target() {
                ensure!(
                    target < MAX_MORPH_TARGETS,
                    "{attribute}: targets are numbered from 0 to 1023"
                );
            }
            let is_new = at == 0 || attributes[at - 1].0 != attribute;
            ensure!(is_new, "{attribute} are given twice");
            let allowed = attribute.allowed_components();
            ensure!(
                allowed.contains(&components),
                "{attribute} have {components} components; they take {} to {}",
                allowed.start(),
                allowed.end()
            );
        }
        let layout = Self::of_sorted(attributes.into_iter());
        let [joints, weights] = [Attribute::Joints, Attribute::Weights]
            .map(|attribute| layout.find(attribute).map_or(0, |channel| channel.components));
        ensure!(
            joints == weights,
            "a vertex has {joints} joints and {weights} weights; it needs as many of each"
        );
        Ok(layout)
    }

    /// The same with [`Attribute::PART`].
    pub(crate) fn with_parts(&self) -> Self {
        let mut attributes: Vec<_> = self.attributes().chain([(Attribute::PART, 1)]).collect();
        attributes.sort_unstable();
        Self::of_sorted(attributes.into_iter())
    }

    /// Only the attributes that are wanted. Joints and weights stay or go together.
    pub(crate) fn filtered(&self, is_wanted: impl Fn(Attribute) -> bool) -> Self {
        Self::of_sorted(self.attributes().filter(|&(attribute, _)| is_wanted(attribute)))
    }

    /// Each attribute that any of the layouts has, with the most components that one gives it.
    pub(crate) fn union<'a>(layouts: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = BTreeMap::new();
        for (attribute, components) in layouts.flat_map(Self::attributes) {
            let most = all.entry(attribute).or_insert(components);
            *most = components.max(*most);
        }
        Self::of_sorted(all.into_iter())
    }

    fn of_sorted(attributes: impl Iterator<Item = (Attribute, usize)>) -> Self {
        let mut width = 0;
        let place = |(attribute, components)| {
            width += components;
            Channel { attribute, offset: width - components, components }
        };
        let channels = attributes.map(place).collect();
        Self { channels, width }
    }

    pub(crate) fn attributes(&self) -> impl ExactSizeIterator<Item = (Attribute, usize)> + '_ {
        self.channels.iter().map(|channel| (channel.attribute, channel.components))
    }

    /// For each attribute of both, where its shared components lie in a row of this layout, and
    /// where they start in one of `other`. Neighbours are merged.
    pub(crate) fn spans_into(&self, other: &Self) -> Vec<(Range<usize>, usize)> {
        let mut spans: Vec<(Range<usize>, usize)> = Vec::new();
        for from in self.channels() {
            let Some(to) = other.find(from.attribute) else { continue };
            let end = from.offset + from.components.min(to.components);
            match spans.last_mut() {
                Some((last, at)) if last.end == from.offset && *at + last.len() == to.offset => {
                    last.end = end;
                }
                _ => spans.push((from.offset..end, to.offset)),
            }
        }
        spans
    }

    #[inline]
    pub(crate) fn channels(&self) -> &[Channel] {
        &self.channels
    }

    /// Floats in a row.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub(crate) fn find(&self, attribute: Attribute) -> Option<Channel> {
        self.channels.iter().copied().find(|channel| channel.attribute == attribute)
    }
}
