//! The numbers that make one theme's land differ from another's.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Theme;

/// One table of `assets/generate/themes.toml`, which explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Climate {
    pub landmass: f32,
    pub slope: f32,
    pub sea: [u32; 2],
    pub lakes: u32,
    pub mountains: u32,
    pub hills: u32,
    pub rivers: u32,
    pub swamp: u32,
    pub jungle: u32,
    pub forest: u32,
    pub desert: u32,
    pub broken: u32,
    pub hexes_per_settlement: usize,
    pub haunted: u32,
}

impl Theme {
    pub(super) fn climate(self) -> &'static Climate {
        static ALL: LazyLock<BTreeMap<Theme, Climate>> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/generate/themes.toml")).expect("the built-in themes are valid")
        });
        &ALL[&self]
    }
}
