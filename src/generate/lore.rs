//! The word lists and kinds of place in `assets/generate`, read once.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Theme;
use super::sites::{Nearby, Setting};
use super::template::{ChoiceId, Grammar};
use crate::map::{FeatureKind, Ground, Icon};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rank {
    City,
    Town,
    Village,
}

/// One kind of place. `assets/generate/sites.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub icon: Icon,
    pub kinds: Vec<FeatureKind>,
    #[serde(default)]
    on: Vec<Ground>,
    by: Option<Nearby>,
    #[serde(default)]
    themes: Vec<Theme>,
    pub range: Option<u8>,
    #[serde(default)]
    pub haven: bool,
    #[serde(default)]
    pub holy: bool,
    #[serde(default)]
    pub trail: bool,
    name: String,
    text: String,
    key: String,
}

/// An entry with its templates parsed.
pub struct Site {
    pub entry: &'static Entry,
    pub name: ChoiceId,
    pub text: ChoiceId,
    pub key: ChoiceId,
}

pub struct Lore {
    pub grammar: Grammar,
    pub sites: Vec<Site>,
    pub settlements: BTreeMap<Rank, Site>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Sites {
    site: Vec<Entry>,
}

fn read<T: DeserializeOwned>(asset: &str) -> T {
    toml::from_str(asset).expect("the built-in lore is valid")
}

pub static LORE: LazyLock<Lore> = LazyLock::new(|| {
    static LISTS: LazyLock<[BTreeMap<String, String>; 3]> = LazyLock::new(|| {
        [
            include_str!("../../assets/generate/words.toml"),
            include_str!("../../assets/generate/names.toml"),
            include_str!("../../assets/generate/lines.toml"),
        ]
        .map(read)
    });
    static SITES: LazyLock<Sites> = LazyLock::new(|| read(include_str!("../../assets/generate/sites.toml")));
    static SETTLEMENTS: LazyLock<BTreeMap<Rank, Entry>> =
        LazyLock::new(|| read(include_str!("../../assets/generate/settlements.toml")));

    let mut grammar = Grammar::default();
    LISTS.iter().flatten().for_each(|(name, template)| grammar.define(name, template));
    let mut site = |entry: &'static Entry| {
        let [name, text, key] = [&entry.name, &entry.text, &entry.key].map(|template| grammar.parse(template));
        Site { entry, name, text, key }
    };
    let sites = SITES.site.iter().map(&mut site).collect();
    let settlements = SETTLEMENTS.iter().map(|(&rank, entry)| (rank, site(entry))).collect();
    Lore { grammar, sites, settlements }
});

impl Entry {
    pub fn suits(&self, theme: Theme) -> bool {
        self.themes.is_empty() || self.themes.contains(&theme)
    }

    pub fn fits(&self, setting: Setting) -> bool {
        let on = if self.on.is_empty() { setting.ground != Ground::Water } else { self.on.contains(&setting.ground) };
        on && self.by.is_none_or(|nearby| setting.has(nearby))
    }
}
