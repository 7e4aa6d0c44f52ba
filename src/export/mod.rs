//! Maps and campaigns as pictures, documents and files for other tools.

pub mod csv;
mod drawing;
mod markdown;
mod markup;
pub(crate) mod page;
mod png;
pub(crate) mod prose;
mod subject;
mod target;
pub mod text_mapper;

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub(crate) use subject::Subject;

use crate::campaign::Campaign;
use crate::text::{count, list};
use crate::word_enum;

word_enum! {
    /// Each goes by its extension.
    Format, "format" { Svg = "svg", Png = "png", Html = "html", Markdown = "md", Csv = "csv", TextMapper = "txt" }
}

/// The last line of exported Text Mapper text, by which it is known from a map that the GM wrote.
const TEXT_MAPPER_FOOTER: &str = "# Exported by hexcrawl.\n";

/// The default is the GM's copy of the party's map, with the whole log.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// Only what the players know.
    pub players: bool,
    /// Only the numbered grid, and the features known before play.
    pub blank: bool,
    /// The name of another map than the party's.
    pub map: Option<String>,
    pub days: Option<RangeInclusive<u32>>,
    pub session: Option<u32>,
    /// Replace a Markdown, CSV or text file that is not an earlier export.
    pub force: bool,
}

impl Format {
    pub fn of(path: &Path) -> Result<Self> {
        let extensions = list(Self::ALL.iter().map(|format| format!(".{format}")), "or");
        let format = path.extension().and_then(|extension| extension.to_str()?.parse().ok());
        format.with_context(|| format!("The name must end in {extensions}, which picks the format."))
    }
}

/// Reads `4` or `3-7`.
pub fn parse_days(text: &str) -> Result<RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').or(text.split_once("..")).unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("Give one day or a span, the earlier day first: 4, or 3-7.".to_owned()),
    }
}

/// Writes the file whole or not at all. The extension of `out` picks the format.
pub fn write(campaign: &Campaign, out: &Path, request: &Request) -> Result<()> {
    let attempt = || {
        let format = Format::of(out)?;
        target::save(out, format, &render(campaign, format, request)?, request.force)
    };
    attempt().with_context(|| format!("Cannot export to {}", out.display()))
}

pub fn render(campaign: &Campaign, format: Format, request: &Request) -> Result<Vec<u8>> {
    let named = request.map.as_deref().map(|name| campaign.world.find_map(name));
    let id = named.transpose().map_err(anyhow::Error::msg)?.unwrap_or(campaign.play.place.map);
    let span = request.span();
    if span.is_some() {
        let has_log = matches!(format, Format::Markdown | Format::Html) && !request.blank;
        ensure!(
            has_log,
            "Days and sessions pick part of the log, which is only in .md and .html, and never blank ones."
        );
    }
    let subject = match request {
        Request { blank: true, .. } => Subject::blank(campaign, id),
        Request { players: true, .. } => Subject::for_players(campaign, id),
        _ => Subject::for_gm(campaign, id),
    };
    let text = match (format, span) {
        (Format::Png, _) => return png::png(&subject),
        (Format::Svg, _) => drawing::sheet::sheet(&subject, true).svg,
        (Format::Html, _) => page::standalone(&subject, &request.log(campaign)?),
        (Format::Markdown, Some(span)) => markdown::recap(&subject, &span, &request.log(campaign)?),
        (Format::Markdown, None) => markdown::key_and_log(&subject, &request.log(campaign)?),
        (Format::Csv, _) => csv::csv(subject.map()),
        (Format::TextMapper, _) => text_mapper::text_mapper(subject.map()) + TEXT_MAPPER_FOOTER,
    };
    Ok(text.into_bytes())
}

impl Request {
    /// The part of the log asked for, in words.
    fn span(&self) -> Option<String> {
        let days = self.days.as_ref().map(|days| match (days.start(), days.end()) {
            (first, last) if first == last => format!("day {first}"),
            (first, last) => format!("days {first} to {last}"),
        });
        let session = self.session.map(|session| format!("session {session}"));
        session.into_iter().chain(days).reduce(|session, days| format!("{session}, {days}"))
    }

    fn log(&self, campaign: &Campaign) -> Result<Vec<prose::Day>> {
        if self.blank {
            return Ok(Vec::new());
        }
        let days = prose::days(prose::log(campaign, self.players).filter(|line| {
            self.days.as_ref().is_none_or(|days| days.contains(&line.day))
                && self.session.is_none_or(|session| session == line.session)
        }));
        if let Some(span) = self.span().filter(|_| days.is_empty()) {
            let (days, sessions) = (count(campaign.play.day, "day"), count(campaign.play.session.max(1), "session"));
            bail!("The log has nothing for {span}. The campaign has run for {days}, in {sessions}.");
        }
        Ok(days)
    }
}
