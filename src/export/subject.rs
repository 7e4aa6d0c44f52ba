//! What a document is made from. The players' is built of their views alone, so no format can leak.

use crate::amount::Amount;
use crate::campaign::Campaign;
use crate::map::{Map, MapId};
use crate::view::Chart;
use crate::view::players::{PlayerMap, PlayerStatus};

use super::drawing::Drawing;

enum Source<'a> {
    Gm(Chart<'a>),
    Players(Box<PlayerMap>),
}

pub struct Subject<'a> {
    source: Source<'a>,
    pub status: PlayerStatus,
    pub hex_miles: Amount,
    pub is_blank: bool,
}

impl<'a> Subject<'a> {
    pub fn for_gm(campaign: &'a Campaign, id: MapId) -> Self {
        Self::new(campaign, id, Source::Gm(Chart::for_gm(campaign, id)))
    }

    pub fn for_players(campaign: &Campaign, id: MapId) -> Self {
        Self::new(campaign, id, Source::Players(PlayerMap::of_map(campaign, id).into()))
    }

    pub fn blank(campaign: &Campaign, id: MapId) -> Self {
        Self { is_blank: true, ..Self::new(campaign, id, Source::Players(PlayerMap::blank(campaign, id).into())) }
    }

    fn new(campaign: &Campaign, id: MapId, source: Source<'a>) -> Self {
        let hex_miles = campaign.world.region(id).hex_miles();
        Self { source, status: PlayerStatus::of(campaign), hex_miles, is_blank: false }
    }

    pub fn drawing(&self) -> Drawing<'_> {
        match &self.source {
            Source::Gm(chart) => Drawing { chart: *chart, for_players: false },
            Source::Players(own) => Drawing { chart: own.chart(), for_players: true },
        }
    }

    pub fn map(&self) -> &Map {
        self.drawing().chart.map
    }

    pub fn title(&self) -> &str {
        &self.map().info.title
    }

    /// The line under the title, which says whose copy this is.
    pub fn caption(&self) -> String {
        let PlayerStatus { day, date, .. } = &self.status;
        match self.source {
            Source::Gm(_) => format!("GM's copy · Day {day}, {date}"),
            Source::Players(_) if self.is_blank => "A map to fill in".to_owned(),
            Source::Players(_) => format!("Day {day}, {date}"),
        }
    }
}
