//! How often each whole number came up.

use std::collections::BTreeMap;

use crate::text::range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Spread(BTreeMap<u32, u32>);

/// One bar of a histogram: how many runs gave a number from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bar {
    pub low: u32,
    pub high: u32,
    pub runs: u32,
}

impl Bar {
    /// `4`, or `4-6`.
    pub fn label(self) -> String {
        range(self.low, self.high)
    }
}

impl Spread {
    pub(super) fn add(&mut self, value: u32, runs: u32) {
        *self.0.entry(value).or_default() += runs;
    }

    pub(super) fn merge(&mut self, other: &Self) {
        other.counts().for_each(|(value, runs)| self.add(value, runs));
    }

    /// Each number that came up, least first, with its runs.
    pub fn counts(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.iter().map(|(&value, &runs)| (value, runs))
    }

    pub fn runs(&self) -> u32 {
        self.0.values().sum()
    }

    pub fn runs_above_zero(&self) -> u32 {
        self.0.range(1..).map(|(_, runs)| runs).sum()
    }

    pub fn most(&self) -> Option<u32> {
        self.0.keys().next_back().copied()
    }

    pub fn mean(&self) -> Option<f64> {
        let sum: u64 = self.counts().map(|(value, runs)| u64::from(value) * u64::from(runs)).sum();
        (!self.0.is_empty()).then(|| sum as f64 / f64::from(self.runs()))
    }

    /// The least number that `percent` in a hundred of the runs do not pass.
    pub fn percentile(&self, percent: u8) -> Option<u32> {
        self.percentile_among(percent, self.runs())
    }

    /// As [`Self::percentile`], where the rest of `all` runs are past every number.
    pub(super) fn percentile_among(&self, percent: u8, all: u32) -> Option<u32> {
        let mut so_far = 0;
        self.counts().find_map(|(value, runs)| {
            so_far += u64::from(runs);
            (so_far * 100 >= u64::from(percent) * u64::from(all)).then_some(value)
        })
    }

    /// At most `most_bars` bars of one width, but that the last also takes in the highest hundredth of the runs.
    pub fn histogram(&self, most_bars: usize) -> Vec<Bar> {
        let (Some(least), Some(usual), Some(most)) = (self.percentile(0), self.percentile(99), self.most()) else {
            return Vec::new();
        };
        let most_bars = most_bars.clamp(1, 1000) as u32;
        let width = (usual - least + 1).div_ceil(most_bars);
        let bars = (most - least + 1).div_ceil(width).min(most_bars);
        let bar = |at: u32| {
            let low = least + at * width;
            let high = if at + 1 == bars { most } else { low + width - 1 };
            Bar { low, high, runs: self.0.range(low..=high).map(|(_, runs)| runs).sum() }
        };
        (0..bars).map(bar).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spread(counts: &[(u32, u32)]) -> Spread {
        Spread(counts.iter().copied().collect())
    }

    #[test]
    fn a_percentile_is_the_first_number_that_covers_its_share() {
        let days = spread(&[(2, 10), (3, 40), (7, 50)]);
        assert_eq!([10, 11, 50, 51, 90].map(|percent| days.percentile(percent)), [2, 3, 3, 7, 7].map(Some));
        assert_eq!([50, 51].map(|percent| days.percentile_among(percent, 200)), [Some(7), None]);
        assert_eq!(days.mean(), Some(4.9));
    }

    #[test]
    fn a_rare_long_tail_does_not_flatten_the_histogram() {
        let bars = spread(&[(2, 500), (3, 300), (5, 199), (300, 1)]).histogram(5);
        let bars: Vec<_> = bars.iter().map(|bar| format!("{}: {}", bar.label(), bar.runs)).collect();
        assert_eq!(bars, ["2: 500", "3: 300", "4: 0", "5: 199", "6-300: 1"]);
    }
}
