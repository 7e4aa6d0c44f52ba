//! The subcommands that only read: `status`, `hex`, `log` and `route`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;

use super::{say, say_json, say_json_list};
use crate::campaign::history::Line;
use crate::commands::{self, args::find_place};
use crate::rules::Turn;
use crate::rules::journey::{Journey, MAX_WAYPOINTS, USUAL_MARCH_HOURS};
use crate::store;
use crate::text::{capitalised, list, quoted};
use crate::view::hex::HexView;
use crate::view::players::PlayerLine;
use crate::view::status;

#[derive(clap::Args)]
pub struct StatusArgs {
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct HexArgs {
    file: PathBuf,
    /// A hex such as 0304 or vale/0304, or a feature's name; without it, every hex
    #[arg(allow_negative_numbers = true, allow_hyphen_values = true)]
    hex: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct LogArgs {
    file: PathBuf,
    /// Only this day
    #[arg(long, value_name = "N", conflicts_with = "session")]
    day: Option<u32>,
    /// Only this game session
    #[arg(long, value_name = "N")]
    session: Option<u32>,
    /// Only what the players know, in their words
    #[arg(long)]
    players: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// A goal, and how to travel to it.
#[derive(clap::Args)]
pub struct JourneyArgs {
    /// The goal: a hex, or a feature's name
    #[arg(allow_hyphen_values = true)]
    hex: String,
    /// Pass through this hex on the way; give it again for more
    #[arg(long, value_name = "HEX", allow_hyphen_values = true)]
    via: Vec<String>,
    /// Keep to what the players have seen
    #[arg(long)]
    known: bool,
    /// Force-march each day, until 12 hours or this many
    #[arg(long, value_name = "HOURS", value_parser = clap::value_parser!(u8).range(1..=24))]
    march: Option<Option<u8>>,
}

impl JourneyArgs {
    pub fn journey(&self, turn: &Turn) -> Result<Journey> {
        anyhow::ensure!(self.via.len() <= MAX_WAYPOINTS, "A route can have {MAX_WAYPOINTS} waypoints at most.");
        let stops = self.via.iter().chain([&self.hex]).map(|name| commands::Args::new(&quoted(name)).hex(turn));
        let (stops, march) = (
            stops.collect::<Result<_, _>>().map_err(anyhow::Error::msg)?,
            self.march.map(|hours| hours.unwrap_or(USUAL_MARCH_HOURS)),
        );
        Ok(Journey { stops, known: self.known, march, camp: true })
    }
}

#[derive(clap::Args)]
pub struct RouteArgs {
    file: PathBuf,
    #[command(flatten)]
    journey: JourneyArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn status(args: &StatusArgs, out: &mut dyn Write) -> Result<()> {
    let campaign = store::read(&args.file)?;
    let (turn, play) = (campaign.look(), &campaign.play);
    if args.json {
        return say_json(out, &status::json(&turn));
    }
    let weather = turn.weather().map(|weather| format!(" {}. {}", weather.name, capitalised(&weather.effects())));
    say(out, format!("Day {}, {}.{}", play.day, turn.date(), weather.unwrap_or_default()).trim_end())?;
    let terrain = turn.map().terrain(turn.here()).map_or("off the map", |terrain| &terrain.name);
    let lost = play.lost.as_ref().map(|lost| format!(", lost since {}", lost.last_known)).unwrap_or_default();
    say(
        out,
        format_args!(
            "{} of {}: {terrain}, {}{lost}.",
            turn.here(),
            turn.map().info.title,
            turn.map().danger(turn.here())
        ),
    )?;
    say(out, format_args!("{}, {}; {}.", status::time_used(&turn), play.mode.phrase(), status::food(&turn)))?;
    for (at, character) in play.party.iter().enumerate() {
        let leads = play.acting_leader().is_some_and(|leader| leader.id == character.id).then(|| "leads".to_owned());
        let hp = character.hp.zip(turn.max_hp(character)).map(|(hp, most)| format!("{hp}/{most} hp"));
        let always =
            [format!("exhaustion {}", character.exhaustion), format!("{} h of downtime", turn.downtime_left(at))];
        let jobs = character.jobs.iter().map(|job| format!("{} {}/{} h", job.title(), job.hours, job.rule.hours));
        let facts: Vec<String> =
            leads.into_iter().chain(hp).chain(always).chain(status::conditions(&turn, character)).chain(jobs).collect();
        say(out, format_args!("  {}: {}", character.name, facts.join(", ")))?;
    }
    if let Some(open) = play.encounters.last() {
        say(out, format_args!("Encounter ({} open): {}", play.encounters.len(), open.name))?;
        open.ways.iter().try_for_each(|(way, text)| say(out, format_args!("  {way}: {text}")))?;
    }
    play.pending.iter().try_for_each(|check| say(out, status::waiting(&turn, check)))
}

pub fn hex(args: &HexArgs, out: &mut dyn Write) -> Result<()> {
    let campaign = store::read(&args.file)?;
    let turn = campaign.look();
    let Some(name) = &args.hex else { return every_hex(&turn, args.json, out) };
    let view = HexView::of(&turn, find_place(&turn, name).map_err(anyhow::Error::msg)?)
        .context("That hex is a hole in the map.")?;
    if args.json {
        return say_json(out, &view);
    }
    say(out, format_args!("{} {}: {}", view.hex, view.own_terrain, view.tags().join(", ")))?;
    let routes = view.routes.iter().map(|(kind, ways)| format!("{}: {}", capitalised(kind.word()), list(ways, "and")));
    let features = view.features.iter().map(|feature| {
        let known = if feature.revealed { "revealed" } else { "not revealed" };
        format!("{} ({}, {known}) {}", feature.name, feature.kind, feature.text)
    });
    let texts =
        [("Read out", view.description), ("Key", view.key), ("Placed encounter", view.encounter.unwrap_or_default())];
    let texts = texts.into_iter().chain(view.marks.iter().map(|mark| ("Marker", mark.as_str())));
    let texts = texts.filter(|(_, text)| !text.is_empty()).map(|(label, text)| format!("{label}: {text}"));
    routes.chain(features).chain(texts).try_for_each(|line| say(out, line.trim_end()))
}

fn every_hex(turn: &Turn, json: bool, out: &mut dyn Write) -> Result<()> {
    let mut views = turn.map().hexes().filter_map(|hex| HexView::of(turn, turn.play.place.beside(hex)));
    if json {
        return say_json_list(out, views);
    }
    views.try_for_each(|view| {
        let names: Vec<&str> = view.features.iter().map(|feature| feature.name).collect();
        say(out, format!("{} {}  {}", view.hex, view.own_terrain, names.join("; ")).trim_end())
    })
}

pub fn log_line(out: &mut dyn Write, line: &Line) -> Result<()> {
    let (event, mark) = (&line.event, if line.event.overridden { " [GM]" } else { "" });
    say(out, format_args!("{:>4}  day {:<3} {:>5}  {}{mark}", line.number, event.day, event.at, event.text))
}

pub fn log(args: &LogArgs, out: &mut dyn Write) -> Result<()> {
    let campaign = store::read(&args.file)?;
    let wanted = |day, session| {
        args.day.is_none_or(|wanted| wanted == day) && args.session.is_none_or(|wanted| wanted == session)
    };
    let lines = campaign.history.log_in_order();
    if args.players {
        let mut lines = lines.filter_map(PlayerLine::of).zip(1..).filter(|(line, _)| wanted(line.day, line.session));
        let row = |(PlayerLine { day, session, text, .. }, line): (_, u32)| json!({"line": line, "day": day, "session": session, "text": text});
        return if args.json {
            say_json_list(out, lines.map(row))
        } else {
            lines.try_for_each(|(line, _)| say(out, format_args!("day {:<3} {}", line.day, line.text)))
        };
    }
    let mut lines = lines.filter(|line| wanted(line.event.day, line.session));
    let row = |Line { number, session, event }| json!({"line": number, "day": event.day, "session": session, "at": event.at, "text": event.text, "overridden": event.overridden});
    if args.json { say_json_list(out, lines.map(row)) } else { lines.try_for_each(|line| log_line(out, &line)) }
}

pub fn route(args: &RouteArgs, out: &mut dyn Write) -> Result<()> {
    let campaign = store::read(&args.file)?;
    let turn = campaign.look();
    let plan = turn.plan(&args.journey.journey(&turn)?)?;
    if args.json {
        let (tally, date) = (plan.tally, turn.customs().calendar.date(plan.arrival_day.into(), turn.play.calendar));
        let route = json!({
            "path": plan.path, "cost": status::number(plan.cost), "unit": turn.system().unit, "days": plan.days,
            "arrival": {"day": plan.arrival_day, "date": date.to_string(), "spent": status::number(plan.arrival_spent)},
            "navigation_checks": tally.navigation_checks, "marching_checks": tally.marching_checks, "rations": tally.meals,
        });
        return say_json(out, &route);
    }
    say(out, plan.path.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))?;
    say(out, format_args!("{}.", status::plan_phrases(&turn, &plan).join("; ")))
}
