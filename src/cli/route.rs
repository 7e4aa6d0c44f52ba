//! `hexcrawl route`, and the options of a journey that `forecast` shares.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use super::{say, say_json};
use crate::commands;
use crate::rules::Turn;
use crate::rules::journey::{Journey, MAX_WAYPOINTS, USUAL_MARCH_HOURS};
use crate::store;
use crate::text::quoted;
use crate::view::status;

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
pub struct Args {
    file: PathBuf,
    #[command(flatten)]
    journey: JourneyArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut dyn Write) -> Result<()> {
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
