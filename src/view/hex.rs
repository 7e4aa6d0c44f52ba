//! All that the GM may know of one hex.

use serde::{Serialize, Serializer};

use crate::map::{Danger, Direction, FeatureKind, Ground, Hex, Icon, Place, RouteKind, Side, Terrain};
use crate::rules::Turn;
use crate::rules::knowledge::Facts;

#[derive(Serialize)]
pub struct HexView<'a> {
    pub hex: Hex,
    pub map: &'a str,
    pub terrain: Ground,
    pub terrain_name: &'a str,
    #[serde(skip)]
    pub own_terrain: &'a Terrain,
    #[serde(serialize_with = "as_object")]
    pub neighbours: Vec<(Direction, Hex)>,
    pub seen: bool,
    pub explored: bool,
    pub trailblazed: bool,
    pub searched: bool,
    pub features: Vec<FeatureView<'a>>,
    #[serde(serialize_with = "as_object")]
    pub routes: Vec<(RouteKind, Vec<Direction>)>,
    pub description: &'a str,
    pub key: &'a str,
    pub marks: &'a [String],
    pub area: Option<&'a str>,
    pub danger: Danger,
    pub table: &'a str,
    pub dc: Option<u8>,
    /// A placed encounter that has yet to happen.
    pub encounter: Option<&'a str>,
    pub haven: bool,
    pub holy: bool,
    pub opens: Option<&'a str>,
}

#[derive(Serialize)]
pub struct FeatureView<'a> {
    pub name: &'a str,
    pub kind: FeatureKind,
    pub revealed: bool,
    pub icon: Icon,
    pub text: &'a str,
}

fn as_object<S: Serializer>(pairs: &[(impl Serialize, impl Serialize)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

impl<'a> HexView<'a> {
    /// None off the map.
    pub fn of(turn: &Turn<'a>, place: Place) -> Option<Self> {
        let (map, hex, facts) = (turn.world.map(place.map), place.hex, turn.facts(place));
        let (layout, terrain, details) = (map.layout(), map.terrain(hex)?, map.details(hex));
        let neighbours = Side::ALL.map(|side| (layout.direction(side), layout.neighbour(hex, side)));
        let ways_of = |&kind| (kind, map.links(hex).sides(kind).map(|side| layout.direction(side)).collect::<Vec<_>>());
        let features = details.features.iter().map(|feature| FeatureView {
            name: &feature.name,
            kind: feature.kind,
            revealed: turn.is_revealed(place.map, feature),
            icon: feature.icon,
            text: &feature.text,
        });
        Some(Self {
            hex,
            map: &map.info.name,
            terrain: terrain.counts_as,
            terrain_name: &terrain.name,
            own_terrain: terrain,
            neighbours: neighbours.into_iter().filter(|&(_, hex)| map.contains(hex)).collect(),
            seen: facts.has(Facts::SEEN),
            explored: turn.has_entered(place),
            trailblazed: facts.has(Facts::TRAILBLAZED),
            searched: facts.has(Facts::SEARCHED),
            features: features.collect(),
            routes: RouteKind::ALL.iter().map(ways_of).filter(|(_, ways)| !ways.is_empty()).collect(),
            description: &details.description,
            key: &details.key,
            marks: &details.marks,
            area: map.area(hex).map(|area| area.name.as_str()),
            danger: map.danger(hex),
            table: map.table_name(hex)?,
            dc: details.dc,
            encounter: details.encounter.as_deref().filter(|_| !facts.has(Facts::MET)),
            haven: details.haven,
            holy: details.holy,
            opens: details.opens.as_deref(),
        })
    }

    /// Its standing, in short phrases.
    pub fn tags(&self) -> Vec<String> {
        let known = if self.searched {
            "searched"
        } else if self.explored {
            "explored"
        } else if self.seen {
            "seen"
        } else {
            "unseen"
        };
        let tags = [
            self.area.map(str::to_owned),
            Some(self.danger.to_string()),
            Some(known.to_owned()),
            self.haven.then(|| "safe haven".to_owned()),
            self.holy.then(|| "holy site".to_owned()),
            self.dc.map(|dc| format!("DC {dc}")),
            self.opens.map(|map| format!("opens into {map}")),
        ];
        tags.into_iter().flatten().collect()
    }
}
