//! Commands for downtime, jobs and crafting.

use super::checks::find_skill;
use super::values::{adjusted, checked_name, number, optional};
use super::{Args, Family, command};
use crate::rules::book::JobRule;
use crate::rules::downtime::{Activity, Chore};
use crate::rules::event::Kind;
use crate::rules::jobs::Job;
use crate::rules::{Done, Turn};
use crate::text::{find_by_name, same, unknown};

const MOST_HOURS: u32 = 100_000;

pub const FAMILY: Family = Family {
    title: "Downtime",
    commands: &[
        command(
            &[
                (
                    "downtime NAME forage|herbs|potion|relax [HOURS]",
                    "Forage for food or for Honeymint, grind a healing potion, or relax",
                ),
                (
                    "downtime NAME job|craft [HOURS] [JOB]",
                    "Work on a job or an item, for all the hours left if not given",
                ),
                ("downtime NAME other [HOURS] [TEXT]", "Anything else, such as scouting or setting bells"),
                ("downtime NAME none", "Forget their last downtime, so that it is not repeated"),
            ],
            downtime,
        ),
        command(
            &[
                (
                    "job NAME JOB [about=TEXT] [ability=SKILL] [cost=N]",
                    "Start a job, confirming its prerequisite and paying its cost in gold",
                ),
                ("job NAME TEXT hours=N [dc=N] [needs=TEXT] [reward=TEXT]", "Start a job of your own"),
                ("job NAME pause|resume|drop [JOB]", "Mark its prerequisite as unmet or met again, or give it up"),
                ("job NAME progress HOURS [JOB]", "Correct the hours done"),
            ],
            job,
        ),
        command(
            &[("craft NAME TEXT HOURS [cost=N]", "Start on a magic or mundane item that takes this many hours")],
            craft,
        ),
    ],
};

fn downtime(turn: &mut Turn, args: &mut Args) -> Done {
    let at = args.character(turn)?;
    if args.take("none") {
        turn.play.party[at].routine.clear();
        turn.log(Kind::Party, |turn, line| {
            line.gm(format_args!("{} has no usual downtime.", turn.play.party[at].name))
        });
        return Ok(());
    }
    let activity: Activity =
        if args.take("honeymint") || args.take("herb") { Activity::Herbs } else { args.parse("an activity")? };
    let usual = turn.lengths_of(activity).first().copied();
    let hours = args.maybe_number("the hours", 1..=24)?.or(usual).unwrap_or_else(|| turn.downtime_left(at));
    let about = if usual.is_none() { args.text() } else { String::new() };
    turn.take_downtime(at, Chore { activity, hours, about })
}

fn own_rule(name: String) -> JobRule {
    JobRule { name, hours: 0, needs: String::new(), dc: None, cost: 0, reward: String::new(), cures: false }
}

fn job(turn: &mut Turn, args: &mut Args) -> Done {
    let at = args.character(turn)?;
    if let Some(verb) = ["pause", "resume", "drop", "progress"].into_iter().find(|verb| args.take(verb)) {
        return change_job(turn, at, verb, args);
    }
    let name =
        if args.remainder().contains('=') { args.name("a job")? } else { checked_name(&args.some_text("a job")?)? };
    // Jobs that the GM has made up can be given to another character by name.
    let made_up =
        turn.play.party.iter().flat_map(|character| &character.jobs).filter(|job| !job.craft).map(|job| &job.rule);
    let mut known: Vec<&JobRule> = turn.customs().jobs.iter().collect();
    made_up.for_each(|rule| known.extend(known.iter().all(|other| other.name != rule.name).then_some(rule)));
    let is_own =
        args.remainder().to_lowercase().contains("hours=") && !known.iter().any(|rule| same(&rule.name, &name));
    let rule = if is_own {
        own_rule(name)
    } else {
        let found = find_by_name("job", &name, known.iter().map(|rule| rule.name.as_str()));
        known[found.map_err(|problem| format!("{problem} A job of your own needs hours=N."))?].clone()
    };
    let job = with_options(turn, Job::new(rule), args)?;
    turn.start_job(at, job)
}

fn with_options(turn: &Turn, mut job: Job, args: &mut Args) -> Done<Job> {
    while let Some((key, value)) = args.option()? {
        match key.as_str() {
            "about" => job.about = checked_name(&value)?,
            "ability" => job.ability = Some(find_skill(turn, &value)?),
            "hours" => job.rule.hours = number(&value, "the hours", 1..=MOST_HOURS)?,
            "dc" => job.rule.dc = optional(&value, |value| number(value, "a DC", 0..=99))?,
            "cost" => job.rule.cost = number(&value, "the cost", 0..=1_000_000_000)?,
            "needs" => job.rule.needs = value,
            "reward" => job.rule.reward = value,
            _ => {
                return Err(unknown(
                    "key for a job",
                    &key,
                    ["about", "ability", "hours", "dc", "cost", "needs", "reward"],
                )
                .into());
            }
        }
    }
    if job.rule.hours == 0 { Err(args.lacks("the hours that it takes, as in hours=40").into()) } else { Ok(job) }
}

fn change_job(turn: &mut Turn, at: usize, verb: &str, args: &mut Args) -> Done {
    let progress = if verb == "progress" { args.word("the hours done")? } else { "+0".to_owned() };
    let which = turn.find_job(at, None, &args.text())?;
    let hours = adjusted(&progress, "the hours done", turn.play.party[at].jobs[which].hours, u32::MAX)?;
    let character = &mut turn.play.party[at];
    let (job, name) = (&mut character.jobs[which], &character.name);
    let (title, needed) = (format!("{name}: {}", job.title()), job.rule.hours);
    match verb {
        "progress" if hours >= needed => {
            return Err(format!("{title} takes {needed} hours; give fewer, and work the last one.").into());
        }
        "progress" => job.hours = hours,
        "drop" => drop(character.jobs.remove(which)),
        _ => job.paused = verb == "pause",
    }
    turn.drop_finished_chores(at);
    turn.correct(match verb {
        "progress" => format!("{title} stands at {hours} of {needed} hours."),
        "drop" => format!("{title} is given up."),
        "pause" => format!("{title} waits for its prerequisite."),
        _ => format!("{title} can go on."),
    });
    Ok(())
}

fn craft(turn: &mut Turn, args: &mut Args) -> Done {
    let (at, name) = (args.character(turn)?, args.name("the item's name")?);
    let rule = JobRule {
        hours: args.maybe_number("its crafting time in hours", 1..=MOST_HOURS)?.unwrap_or(0),
        ..own_rule(name)
    };
    let job = with_options(turn, Job { craft: true, ..Job::new(rule) }, args)?;
    turn.start_job(at, job)
}
