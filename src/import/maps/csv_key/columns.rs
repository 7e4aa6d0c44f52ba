//! What the columns of a hex key hold.

use crate::import::maps::words::WORDS;
use crate::word_enum;

word_enum! {
    /// A column, by the heading that our own export gives it.
    Column, "column" {
        Hex = "hex", Terrain = "terrain", CountsAs = "counts-as", Feature = "feature", Kind = "kind", Icon = "icon",
        Range = "range", FeatureText = "feature-text", ReadAloud = "read-aloud", Key = "key", Mark = "mark",
        Danger = "danger", Table = "encounter-table", Dc = "dc", Encounter = "placed-encounter", Haven = "haven",
        Holy = "holy", Opens = "opens", Area = "area", Routes = "routes", Record = "record", Hexes = "hexes",
        Secret = "secret", Layout = "layout", Miles = "miles",
        X = "x", Y = "y", Q = "q", R = "r", S = "s", Road = "road", Trail = "trail", River = "river", Rail = "rail",
        /// Goes to the key under its heading.
        Other = "other",
        Skip = "skip",
    }
}

impl Column {
    /// The columns of our own export, in order.
    pub fn exported() -> &'static [Self] {
        &Self::ALL[..=Self::Miles as usize]
    }

    pub(super) fn from_heading(heading: &str) -> Option<Self> {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let heading = letters(heading.split('(').next().filter(|heading| heading.len() < 60)?);
        let own = Self::ALL.iter().find(|column| column.word().replace('-', "") == heading).copied();
        own.or_else(|| WORDS.heading(&heading))
    }

    pub(in crate::import::maps) fn from_option(word: &str) -> Result<Self, String> {
        match word.trim() {
            "" | "-" | "_" => Ok(Self::Skip),
            word => Self::from_heading(word).map_or_else(|| word.parse(), Ok),
        }
    }
}

/// Whether a spreadsheet would take the cell for a formula, a number or a date, were it not for a leading `'`.
pub fn needs_guard(cell: &str) -> bool {
    let cell = cell.trim_start_matches('\'');
    cell.starts_with(['=', '+', '-', '@'])
        || cell.starts_with(char::is_whitespace)
        || cell.starts_with(|c: char| c.is_ascii_digit()) && !cell.contains(char::is_alphabetic)
}
