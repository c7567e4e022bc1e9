//! A reader of saved states that knows only what `docs/cloth-state.md` says.

use kerf_testkit::cloth::Cloth;
use std::ops::Range;

/// Each section's name and its words, or those of one row if it is a list.
const SECTIONS: [(&str, usize, bool); 19] = [
    ("header", 4, false),
    ("counts", 2, false),
    ("vertices", 7, true),
    ("triangles", 5, true),
    ("stitches", 3, true),
    ("backs", 4, true),
    ("options", 14, false),
    ("particles", 10, true),
    ("skin", 2, false),
    ("bindings", 22, true),
    ("settings", 21, false),
    ("clock and space", 9 + 6 + 74 + 3, false),
    ("places", 9, true),
    ("scales", 2, false),
    ("anchors", 12, true),
    ("threads", 1, true),
    ("pins", 10, true),
    ("drags", 11, true),
    ("tag", 4, false),
];

/// A state's words without the checksum.
pub(crate) struct State(pub(crate) Vec<u32>);

impl State {
    pub(crate) fn of(cloth: Cloth) -> Self {
        let bytes = cloth.save();
        let words = bytes[..bytes.len() - 16].as_chunks().0.iter();
        Self(words.map(|&word| u32::from_ne_bytes(word)).collect())
    }

    /// Where a section's words are, without a list's count.
    pub(crate) fn range(&self, section: &str) -> Range<usize> {
        let mut end = 0;
        for (name, words, is_list) in SECTIONS {
            let start = end + usize::from(is_list);
            end = start + if is_list { words * self.0[end] as usize } else { words };
            if name == section {
                return start..end;
            }
        }
        panic!("a state has no {section}")
    }

    pub(crate) fn words(&self, section: &str) -> &[u32] {
        &self.0[self.range(section)]
    }

    /// One word of each row of a list.
    pub(crate) fn column(&self, section: &str, index: usize) -> Vec<f32> {
        let width = SECTIONS.iter().find(|it| it.0 == section).unwrap().1;
        self.words(section).chunks(width).map(|row| f32::from_bits(row[index])).collect()
    }
}
