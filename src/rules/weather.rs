//! The day's weather: one die, read on the month's table.

use serde::{Deserialize, Serialize};

use super::check::{CheckKind, Edge};
use super::event::{Event, Kind, Tone};
use super::{Done, Turn};
use crate::text::{is_default, range};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Weather {
    pub roll: Faces,
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub march: Edge,
    #[serde(default, skip_serializing_if = "is_default")]
    pub navigation: Edge,
    #[serde(default, skip_serializing_if = "is_default")]
    pub cold: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wind: bool,
}

/// A run of a die's faces, written `3` or `"3-4"`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub struct Faces {
    pub low: u8,
    pub high: u8,
}

impl TryFrom<serde_json::Value> for Faces {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let (low, high) = text.split_once(['-', '–']).unwrap_or((&text, &text));
        match (low.trim().parse(), high.trim().parse()) {
            (Ok(low), Ok(high)) if low <= high => Ok(Self { low, high }),
            _ => Err(format!("'{text}' is not a roll such as 3 or \"3-4\"")),
        }
    }
}

impl From<Faces> for String {
    fn from(Faces { low, high }: Faces) -> Self {
        range(low, high)
    }
}

impl Weather {
    /// What it does to checks, in words; empty if nothing.
    pub fn effects(&self) -> String {
        match (self.march, self.navigation) {
            (Edge::None, Edge::None) => String::new(),
            (march, navigation) if march == navigation => format!("{march} on marching and navigation"),
            (march, Edge::None) => format!("{march} on marching"),
            (Edge::None, navigation) => format!("{navigation} on navigation"),
            (march, navigation) => format!("{march} on marching, {navigation} on navigation"),
        }
    }
}

impl<'a> Turn<'a> {
    fn weather_table(&self) -> Option<&'a [Weather]> {
        let name = self.date().month.weather.as_ref().filter(|_| self.system().day.weather)?;
        self.customs().weather.get(name).map(Vec::as_slice)
    }

    /// The faces of the weather die; None where no weather is rolled.
    pub fn weather_die(&self) -> Option<u8> {
        Some(self.weather_table()?.last()?.roll.high)
    }

    pub fn weather(&self) -> Option<&'a Weather> {
        let (table, face) = (self.weather_table()?, self.play.today.weather?);
        table.iter().find(|row| face <= row.roll.high).or(table.last())
    }

    /// Rolls today's weather, or asks the GM for it, unless that is done already.
    pub fn ensure_weather(&mut self) {
        let Some(die) = self.weather_die() else {
            return self.play.pending.retain(|check| check.kind != CheckKind::Weather);
        };
        if self.play.today.weather.is_some() || self.is_waiting(&CheckKind::Weather) {
            return;
        }
        if self.asks_for_real_dice() {
            self.ask(CheckKind::Weather, None, 0);
        } else {
            self.play.today.weather = Some(self.play.dice.roll(die.into()) as u8);
            self.log_more(Kind::Dawn, Self::tell_weather);
        }
    }

    /// Replaces today's weather die. Waiting checks follow it, as they read the weather when answered.
    pub fn set_weather(&mut self, face: i32, by_gm: bool) -> Done {
        let die = self.weather_die().ok_or("These rules roll no weather here.")?;
        let face = u8::try_from(face).ok().filter(|face| (1..=die).contains(face));
        self.play.today.weather = Some(face.ok_or_else(|| format!("The weather die is a d{die}: give 1 to {die}."))?);
        self.play.pending.retain(|check| check.kind != CheckKind::Weather);
        self.log(Kind::Dawn, |turn, line| turn.tell_weather(line.both("Weather:").by_gm(by_gm)));
        Ok(())
    }

    pub fn tell_weather(&self, line: Event) -> Event {
        let (Some(weather), Some(die), Some(face)) = (self.weather(), self.weather_die(), self.play.today.weather)
        else {
            return line;
        };
        let line = line.both(" ").toned(Tone::Weather, &weather.name).players(&weather.name);
        line.toned(Tone::Faint, format_args!(" (d{die} {face})")).both(".")
    }
}
