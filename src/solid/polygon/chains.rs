//! Lists of loops and open chains.

/// Sequences of point numbers, stored end to end.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chains {
    pub(crate) points: Vec<u32>,
    ends: Vec<u32>,
}

impl Chains {
    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    pub(crate) fn get(&self, index: usize) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.points[start as usize..self.ends[index] as usize]
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        (0..self.len()).map(|index| self.get(index))
    }

    /// Ends the chain that the latest points form, or drops it if it is shorter than `least`.
    pub(crate) fn finish(&mut self, least: usize) {
        let start = self.ends.last().map_or(0, |&end| end as usize);
        match self.points.len() - start >= least {
            true => self.ends.push(self.points.len() as u32),
            false => self.points.truncate(start),
        }
    }
}
