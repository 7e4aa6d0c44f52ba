//! Lines of the day log. Each is put into words when it happens, so later edits cannot rewrite the past.

use std::fmt::{Display, Write};

use serde::{Deserialize, Serialize};

use crate::text::is_default;
use crate::word_enum;

word_enum! {
    Kind, "kind of event" {
        Dawn = "dawn", Step = "step", Check = "check", Camp = "camp", Time = "time", Party = "party",
        /// What the party sees, to be read out.
        Sight = "sight",
        /// A place reached or a secret found.
        Discovery = "discovery",
        Encounter = "encounter",
        /// Something that the GM must not miss, even in a summary.
        News = "news",
        Session = "session", Note = "note", Edit = "edit",
    }
}

word_enum! {
    /// The sense of a run of words, for an interface to colour.
    Tone, "tone" { Good = "good", Bad = "bad", Weather = "weather", Name = "name", Faint = "faint" }
}

impl Kind {
    /// Whether the line is written while days are skipped.
    pub const fn is_notable(self) -> bool {
        matches!(self, Self::Discovery | Self::Encounter | Self::News)
    }

    /// Whether the line stays when play is rewound past it.
    pub const fn outlasts_rewind(self) -> bool {
        matches!(self, Self::Note | Self::Edit)
    }
}

/// One line, built up piece by piece. Words reach the players only through `both` and `players`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub kind: Kind,
    pub day: u32,
    /// How much of the day was spent, with its unit.
    pub at: String,
    /// The GM's wording.
    pub text: String,
    /// Byte ranges of `text`, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tones: Vec<(usize, usize, Tone)>,
    /// The players' wording; empty if the line is not for them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: String,
    /// The GM overrode a roll, a value or a rule.
    #[serde(default, skip_serializing_if = "is_default")]
    pub overridden: bool,
}

impl Event {
    pub fn new(kind: Kind, day: u32, at: String) -> Self {
        Self { kind, day, at, text: String::new(), tones: Vec::new(), players: String::new(), overridden: false }
    }

    pub fn gm(mut self, words: impl Display) -> Self {
        let _ = write!(self.text, "{words}");
        self
    }

    pub fn players(mut self, words: impl Display) -> Self {
        let _ = write!(self.players, "{words}");
        self
    }

    pub fn both(self, words: impl Display) -> Self {
        self.gm(&words).players(&words)
    }

    /// Adds to the GM's wording, with a tone.
    pub fn toned(self, tone: Tone, words: impl Display) -> Self {
        let start = self.text.len();
        let mut line = self.gm(words);
        line.tones.push((start, line.text.len(), tone));
        line
    }

    pub fn toned_both(self, tone: Tone, words: impl Display) -> Self {
        self.toned(tone, &words).players(&words)
    }

    pub fn by_gm(mut self, overridden: bool) -> Self {
        self.overridden |= overridden;
        self
    }

    /// The GM's wording in runs of one tone.
    pub fn runs(&self) -> Vec<(&str, Option<Tone>)> {
        let (mut runs, mut done) = (Vec::new(), 0);
        for &(start, end, tone) in &self.tones {
            if let (Some(plain), Some(toned)) = (self.text.get(done..start), self.text.get(start..end)) {
                runs.extend([(plain, None), (toned, Some(tone))]);
                done = end;
            }
        }
        runs.push((&self.text[done..], None));
        runs.retain(|(words, _)| !words.is_empty());
        runs
    }
}

/// A finished day, for the month view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct DayNote {
    pub day: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weather: String,
    /// How many hexes were entered.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hexes: usize,
}
