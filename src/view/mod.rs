//! What the GM, or the players, may be shown.

pub mod hex;
pub mod players;
pub mod search;
pub mod status;

use crate::campaign::Campaign;
use crate::map::{Feature, Hex, Map, MapId, Place};
use crate::rules::knowledge::{Facts, Knowledge};

/// A map to draw, with what is known of it. The GM's and the players' are drawn alike: theirs is made of less.
#[derive(Clone, Copy)]
pub struct Chart<'a> {
    pub map: &'a Map,
    id: MapId,
    knowledge: &'a Knowledge,
    pub party: Option<Hex>,
    /// The hexes of today's travel, in order.
    pub path: &'a [Hex],
    pub lost: bool,
    /// On the GM's chart, where a lost party thinks that it last was.
    pub last_known: Option<Hex>,
}

impl<'a> Chart<'a> {
    pub fn for_gm(campaign: &'a Campaign, id: MapId) -> Self {
        let play = Some(&campaign.play).filter(|play| play.place.map == id);
        let last_known = play.and_then(|play| play.lost.as_ref()).map(|lost| lost.last_known);
        Self {
            map: campaign.world.map(id),
            id,
            knowledge: &campaign.knowledge,
            party: play.map(|play| play.place.hex),
            path: play.map_or(&[], |play| &play.today.path),
            lost: last_known.is_some(),
            last_known,
        }
    }

    pub fn facts(&self, hex: Hex) -> Facts {
        self.knowledge.facts(Place { map: self.id, hex })
    }

    /// Whether the players know of a feature.
    pub fn shows(&self, feature: &Feature) -> bool {
        self.knowledge.shows(self.id, feature)
    }
}
