//! What the columns of a hex key hold.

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

/// Other people's headings, as letters only. Prose goes to the key, whatever it is called, so that none is read out.
const ALSO_HEADED: &[(Column, &str)] = &[
    (
        Column::Hex,
        "hexno hexnr hexnum hexnumber hexid hexcode hexkey hexref coord coords coordinate coordinates xxyy ccrr",
    ),
    (Column::X, "col column hexx hexcol hexcolumn"),
    (Column::Y, "row hexy hexrow"),
    (Column::Terrain, "terraintype terrains biome land landscape environment primaryterrain mainterrain"),
    (
        Column::Feature,
        "features featurename name hexname label title settlement landmark site place poi pointofinterest",
    ),
    (Column::Feature, "location locationname"),
    (Column::Kind, "visibility"),
    (Column::Icon, "symbol"),
    (Column::Key, "description desc text note notes gmnote gmnotes dmnotes details contents content entry summary"),
    (Column::Secret, "secrets hidden gmonly dmonly"),
    (Column::Area, "region"),
    (Column::Routes, "route"),
    (Column::Road, "roads"),
    (Column::Trail, "trails"),
    (Column::River, "rivers"),
    (Column::Skip, "id color colour"),
];

impl Column {
    /// The columns of our own export, in order.
    pub fn exported() -> &'static [Self] {
        &Self::ALL[..=Self::Miles as usize]
    }

    pub(super) fn from_heading(heading: &str) -> Option<Self> {
        let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
        let heading = letters(heading.split('(').next().filter(|heading| heading.len() < 60)?);
        let own = Self::ALL.iter().find(|column| column.word().replace('-', "") == heading).copied();
        own.or_else(|| Some(ALSO_HEADED.iter().find(|(_, list)| list.split(' ').any(|word| word == heading))?.0))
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
