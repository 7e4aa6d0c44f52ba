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

#[cfg(test)]
mod tests {
    use super::super::template::Piece;
    use super::*;

    #[test]
    fn every_list_is_defined_for_everywhere_and_its_versions_name_real_things() {
        let grammar = &LORE.grammar;
        for (name, list) in &grammar.names {
            let versions: Vec<&str> = grammar.lists[list.0].iter().map(|&(version, _)| version).collect();
            assert!(versions.contains(&""), "{name}");
            for version in versions.into_iter().filter(|version| !version.is_empty()) {
                let nearby = Nearby::ALL.iter().any(|nearby| nearby.word() == version);
                assert!(nearby || version.parse::<Ground>().is_ok() || version.parse::<Theme>().is_ok(), "{version}");
            }
        }
    }

    /// Whether a template can come to use the list called `name`.
    fn uses(choice: ChoiceId, name: &str) -> bool {
        let grammar = &LORE.grammar;
        grammar.choices[choice.0].iter().flatten().any(|piece| match *piece {
            Piece::Text(_) => false,
            Piece::Choice(inner) => uses(inner, name),
            Piece::Fresh(list) | Piece::Kept(list) => {
                list == grammar.names[name] || grammar.lists[list.0].iter().any(|&(_, version)| uses(version, name))
            }
        })
    }

    #[test]
    fn nothing_read_out_can_name_a_settlement_that_the_players_may_not_know() {
        for site in LORE.sites.iter().chain(LORE.settlements.values()) {
            assert!(!uses(site.name, "town") && !uses(site.text, "town"), "{}", site.entry.name);
        }
        assert!(LORE.sites.iter().any(|site| uses(site.key, "town")));
    }
}
