//! What the party carries.

use serde::{Deserialize, Serialize};

use super::event::Kind;
use super::formula::Formula;
use super::{Done, Turn};
use crate::text::{count, find_by_name, is_default};
use crate::word_enum;

word_enum! {
    Supply, "supply" { Rations = "rations", Herbs = "herbs", Potions = "potions", Gold = "gold" }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Stores {
    pub rations: u32,
    pub herbs: u32,
    pub potions: u32,
    pub gold: u32,
    pub items: Vec<Item>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Item {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub charges: u8,
    /// 0 for an item without charges.
    #[serde(skip_serializing_if = "is_default")]
    pub most: u8,
    /// Charges regained at dawn.
    #[serde(skip_serializing_if = "is_default")]
    pub recharge: Option<Formula>,
    /// It is gone with its last charge.
    #[serde(skip_serializing_if = "is_default")]
    pub crumbles: bool,
}

impl Stores {
    pub fn supply(&mut self, supply: Supply) -> &mut u32 {
        match supply {
            Supply::Rations => &mut self.rations,
            Supply::Herbs => &mut self.herbs,
            Supply::Potions => &mut self.potions,
            Supply::Gold => &mut self.gold,
        }
    }

    pub fn find_item(&self, name: &str) -> Result<usize, String> {
        find_by_name("item", name, self.items.iter().map(|item| item.name.as_str()))
    }
}

impl Turn<'_> {
    /// Takes from the stores; an overruled shortage takes what there is.
    pub fn use_supply(&mut self, supply: Supply, wanted: u32, purpose: &str) -> Done {
        let have = *self.play.stores.supply(supply);
        self.rule(have >= wanted, || {
            let have = match supply {
                Supply::Gold => format!("{have} gp"),
                _ => count(have, supply.word().trim_end_matches('s')),
            };
            format!("The party has {have}, and needs {wanted} for {purpose}.")
        })?;
        *self.play.stores.supply(supply) = have.saturating_sub(wanted);
        Ok(())
    }

    pub fn use_charges(&mut self, at: usize, charges: u8) -> Done {
        let Item { name, charges: have, crumbles, .. } = self.play.stores.items[at].clone();
        self.rule(have >= charges, || format!("{name} has {} left.", count(have, "charge")))?;
        let left = have.saturating_sub(charges);
        self.play.stores.items[at].charges = left;
        if left == 0 && crumbles {
            self.play.stores.items.remove(at);
            self.announce(Kind::News, format_args!("{name} gives its last charge, and crumbles."));
        } else {
            self.announce(Kind::Party, format_args!("{name} is used: {} left.", count(left, "charge")));
        }
        Ok(())
    }

    /// Under excursion resting, dawn recharges items only on the holy day.
    pub(super) fn recharge_items(&mut self) {
        if self.play.stores.items.is_empty()
            || self.excursion_resting() && !self.customs().calendar.is_holy(self.date())
        {
            return;
        }
        for at in 0..self.play.stores.items.len() {
            let item = &mut self.play.stores.items[at];
            let Some(recharge) = item.recharge.as_ref().filter(|_| item.charges < item.most) else { continue };
            let regained = recharge.roll(&mut self.play.dice).total.clamp(0, (item.most - item.charges).into());
            item.charges += regained as u8;
            let line = format!("{} recharges to {} of {}.", item.name, item.charges, item.most);
            self.announce(Kind::Party, line);
        }
    }
}
