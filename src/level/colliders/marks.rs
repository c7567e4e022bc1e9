//! What the marks in a node's name mean, by the rules of Godot's and Unreal's importers.

use super::LevelOptions;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Triangles,
    Hull,
    /// Artists put several convex parts in one `UCX_` mesh.
    HullForEachShell,
    Decomposition,
}

impl Kind {
    /// What a node without a mark gives.
    pub(super) fn unmarked(options: &LevelOptions) -> Self {
        match options.max_hulls {
            _ if !options.convex => Self::Triangles,
            1 => Self::Hull,
            _ => Self::Decomposition,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Role {
    pub(super) kind: Kind,
    pub(super) is_collision_only: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning {
    Collides(Role),
    /// It is there for something else, as a navigation mesh is.
    Nothing,
    /// The importer removes it, and all below it.
    Removed,
}

pub(super) struct Mark {
    pub(super) meaning: Meaning,
    /// The name without it.
    pub(super) stem: String,
    /// Unreal looks for the node of that name throughout the file.
    pub(super) is_unreal: bool,
}

const fn collides(kind: Kind, is_collision_only: bool) -> Meaning {
    Meaning::Collides(Role { kind, is_collision_only })
}

const PREFIXES: [&str; 5] = ["UCX_", "UBX_", "USP_", "UCP_", "MCDCX_"];
/// In the order in which Godot tries them. The last two also count in a mesh's name.
const SUFFIXES: [(&str, Meaning); 8] = [
    ("noimp", Meaning::Removed),
    ("occonly", Meaning::Removed),
    ("navmesh", Meaning::Nothing),
    ("colonly", collides(Kind::Triangles, true)),
    ("convcolonly", collides(Kind::Hull, true)),
    ("rigid", collides(Kind::Hull, false)),
    ("col", collides(Kind::Triangles, false)),
    ("convcol", collides(Kind::Hull, false)),
];

impl Mark {
    pub(super) fn of(name: &str, mesh_name: &str) -> Option<Self> {
        let unreal = |prefix: &&str| {
            let (_, stem) = name
                .split_at_checked(prefix.len())
                .filter(|it| it.0.eq_ignore_ascii_case(prefix))?;
            Some(Self {
                meaning: collides(Kind::HullForEachShell, true),
                stem: stem.into(),
                is_unreal: true,
            })
        };
        Self::godot(name, &SUFFIXES[..1])
            .or_else(|| PREFIXES.iter().find_map(unreal))
            .or_else(|| Self::godot(name, &SUFFIXES))
            .or_else(|| Self::godot(mesh_name, &SUFFIXES[6..]))
    }

    /// A word counts anywhere after `$`, and at the end after `-` or `_`. Editors number copies
    /// after it.
    fn godot(name: &str, words: &[(&str, Meaning)]) -> Option<Self> {
        let unnumbered =
            name.trim_end_matches(|c: char| c.is_ascii_digit() || c <= ' ' || "._".contains(c));
        let last = unnumbered.rfind(['-', '_']);
        words.iter().find_map(|&(word, meaning)| {
            let is_at = |&sign: &usize| {
                unnumbered[sign + 1..]
                    .get(..word.len())
                    .is_some_and(|it| it.eq_ignore_ascii_case(word))
            };
            let at_end = last.filter(|sign| sign + 1 + word.len() == unnumbered.len());
            let sign = unnumbered.match_indices('$').map(|it| it.0).chain(at_end).find(is_at)?;
            let stem = format!("{}{}", name[..sign].trim_end(), &name[sign + 1 + word.len()..]);
            Some(Self { meaning, stem, is_unreal: false })
        })
    }

    /// The names of the nodes that it may stand in for, the likeliest first.
    pub(super) fn targets(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self.stem.as_str()), |name| {
            let (stem, end) = name.rsplit_once(['_', '.'])?;
            let is_first = name.len() == self.stem.len();
            (end.bytes().all(|it| it.is_ascii_digit()) || self.is_unreal && is_first)
                .then_some(stem)
        })
        .take(3)
    }
}

/// `Rock_LOD2` gives `Rock` and 2.
pub(super) fn level_of_detail(name: &str) -> Option<(&str, u32)> {
    let (stem, end) = name.rsplit_once('_')?;
    let (word, level) = end.split_at_checked(3)?;
    Some((stem, level.parse().ok().filter(|_| word.eq_ignore_ascii_case("LOD"))?))
}
