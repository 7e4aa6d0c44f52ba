//! Commands for the day: its end, its dice, the calendar and the log.

use super::values::{checked_name, number};
use super::{Args, Family, command};
use crate::map::Splice;
use crate::rules::clock::MAX_DAYS;
use crate::rules::day::Night;
use crate::rules::event::{Kind, Tone};
use crate::rules::world::{Reminder, WorldEdit};
use crate::rules::{Done, Turn};
use crate::text::{count, same};

pub const FAMILY: Family = Family {
    title: "The day",
    commands: &[
        command(
            &[(
                "camp [haven] [fed] [quiet] [usual]",
                "End the day and start the next: in a safe haven, on others' food, with no encounter roll, repeating each character's last downtime",
            )],
            |turn, args| turn.camp(night(args)?),
        ),
        command(
            &[(
                "wait DAYS [haven] [fed] [quiet]",
                "Stay some days, repeating each character's last downtime, with one summary",
            )],
            wait,
        ),
        command(&[("weather [NUMBER]", "Replace today's weather die, or roll it again")], weather),
        command(
            &[
                ("encounter NUMBER", "Replace today's encounter die"),
                ("encounter done [TEXT]", "Close the newest open encounter as played, telling everyone how it went"),
                ("encounter drop [all]", "Drop the newest open encounter, or every one"),
                ("encounter now [TABLE]", "Call an encounter from this hex's table, or another"),
                ("encounter reroll", "Roll the open encounter again on its table"),
                ("encounter pick NUMBER", "Change the open encounter to a row of its table"),
                ("encounter guard [NUMBER]", "Take faces off tomorrow's chance, for scouting or traps"),
            ],
            encounter,
        ),
        command(
            &[("date NUMBER MONTH [WEEKDAY]", "Set the date; the day count stays, and the weather die is read again")],
            date,
        ),
        command(&[("month MONTH TEXT", "Rename a month")], month),
        command(
            &[
                ("remind DAY TEXT", "Be reminded at the dawn of a day of play (30), or in some days (+3)"),
                ("remind on NUMBER MONTH TEXT", "Be reminded on a date"),
                ("remind drop NUMBER", "Drop a reminder"),
                ("remind", "List the reminders still to come"),
            ],
            remind,
        ),
        command(&[("note TEXT", "Write a log line for the GM")], |turn, args| {
            turn.confide(Kind::Note, args.some_text("the note")?);
            Ok(())
        }),
        command(&[("say TEXT", "Write a log line for everyone")], |turn, args| {
            turn.announce(Kind::Note, args.some_text("what to say")?);
            Ok(())
        }),
        command(&[("session [TEXT]", "Mark the start of a game session, with a title")], |turn, args| {
            turn.start_session(&args.text());
            Ok(())
        }),
    ],
};

fn night(args: &mut Args) -> Result<Night, String> {
    let mut night = Night::default();
    while !args.is_empty() {
        match args.keyword("way to spend a night", &["haven", "fed", "quiet", "usual"])? {
            "haven" => night.haven = true,
            "fed" => night.fed = true,
            "quiet" => night.quiet = true,
            _ => night.usual = true,
        }
    }
    Ok(night)
}

fn wait(turn: &mut Turn, args: &mut Args) -> Done {
    let days = args.number("the days to wait", 1..=MAX_DAYS)?;
    turn.wait(days, night(args)?)
}

fn weather(turn: &mut Turn, args: &mut Args) -> Done {
    let given = args.maybe_number("the weather die", 0..=255)?;
    let die = turn.weather_die().unwrap_or(1);
    let face = given.unwrap_or_else(|| turn.play.dice.roll(die.into()) as i32);
    turn.set_weather(face, true)
}

fn encounter(turn: &mut Turn, args: &mut Args) -> Done {
    if let Some(face) = args.maybe_number("the encounter die", 0..=255)? {
        return turn.set_encounter_die(face, true);
    }
    match args.keyword("thing to do with an encounter", &["done", "drop", "now", "reroll", "pick", "guard"])? {
        "drop" if args.take("all") => {
            let dropped = std::mem::take(&mut turn.play.encounters).len();
            turn.correct(format_args!("Dropped {}.", count(dropped, "open encounter")));
            Ok(())
        }
        "done" => turn.close_encounter(true, &args.text()),
        "drop" => turn.close_encounter(false, ""),
        "now" => turn.call_encounter(Some(args.text()).filter(|table| !table.is_empty()).as_deref()),
        "reroll" => turn.change_encounter(None),
        "pick" => turn.change_encounter(Some(args.number("a row", -9999..=99_999)?)),
        _ => {
            let faces = args.maybe_number("the faces to take off", 0..=100)?.unwrap_or(1);
            turn.play.today.guarding = faces;
            turn.correct(format_args!("Tomorrow's encounter chance is {faces} lower."));
            Ok(())
        }
    }
}

/// A month's name, which may be several words even without quotes.
fn month_name(turn: &Turn, args: &mut Args) -> Result<String, String> {
    let first = args.word("a month")?;
    let (mut name, mut ahead) = (first.clone(), *args);
    for _ in 0..4 {
        let Ok(Some(word)) = ahead.maybe_word() else { break };
        name = format!("{name} {word}");
        if turn.customs().calendar.months.iter().any(|month| same(&month.name, &name)) {
            *args = ahead;
            return Ok(name);
        }
    }
    Ok(first)
}

fn date(turn: &mut Turn, args: &mut Args) -> Done {
    let (calendar, today) = (&turn.customs().calendar, turn.play.day);
    let day = args.number("the day of the month", 1..=400)?;
    turn.play.calendar = calendar.shift_to(today, turn.play.calendar, day, &month_name(turn, args)?)?;
    if let Some(weekday) = args.maybe_word()? {
        turn.play.calendar = calendar.shift_to_weekday(today, turn.play.calendar, &weekday)?;
    }
    turn.log(Kind::Dawn, |turn, line| {
        turn.tell_weather(line.both(format_args!("The date is {}.", turn.date())).by_gm(true))
    });
    turn.ensure_weather();
    Ok(())
}

fn month(turn: &mut Turn, args: &mut Args) -> Done {
    let mut customs = turn.customs().clone();
    let at = customs.calendar.find_month(&month_name(turn, args)?)?;
    let name = checked_name(&args.some_text("its new name")?)?;
    if customs.calendar.find_month(&name).is_ok_and(|other| other != at) {
        return Err(format!("There is a month named {name} already.").into());
    }
    turn.confide(Kind::Edit, format_args!("{} is now called {name}.", customs.calendar.months[at].name));
    customs.calendar.months[at].name = name;
    turn.edit(WorldEdit::Customs(Box::new(customs)));
    Ok(())
}

fn remind(turn: &mut Turn, args: &mut Args) -> Done {
    let (all, calendar, today, shift) =
        (&turn.world.reminders, &turn.customs().calendar, turn.play.day, turn.play.calendar);
    let past = all.partition_point(|reminder| reminder.day < today);
    let when = |day: u32| format!("day {day}, {}", calendar.date(day.into(), shift));
    if args.is_empty() {
        let lines = all[past..]
            .iter()
            .zip(1..)
            .map(|(reminder, number)| format!("{number}. On {}: {}", when(reminder.day), reminder.text));
        turn.output
            .reply
            .extend(lines.chain((past == all.len()).then(|| "There are no reminders to come.".to_owned())));
        return Ok(());
    }
    if args.take("drop") {
        if past == all.len() {
            return Err("There are no reminders to come.".into());
        }
        let at = past + args.number("a reminder's place in the list", 1..=all.len() - past)? - 1;
        turn.confide(Kind::Edit, format_args!("Reminder dropped: {}", all[at].text));
        turn.edit(WorldEdit::Reminders(Splice { at, remove: 1, insert: Vec::new() }));
        return Ok(());
    }
    let day = if args.take("on") {
        let day = args.number("the day of the month", 1..=400)?;
        today.saturating_add(calendar.days_until(today, shift, day, &month_name(turn, args)?)?)
    } else {
        args.take("day");
        let word = args.word("a day")?;
        number(&word, "a day", 1..=9_999_999_u32)?.saturating_add(if word.starts_with('+') { today } else { 0 })
    };
    if day <= today {
        return Err(format!("The dawn of day {day} is past; today is day {today}.").into());
    }
    let text = args.some_text("what to be reminded of")?;
    turn.log(Kind::Edit, |_, line| line.gm("Reminder for ").toned(Tone::Name, when(day)).gm(format_args!(": {text}")));
    let at = all.partition_point(|reminder| reminder.day <= day);
    turn.edit(WorldEdit::Reminders(Splice { at, remove: 0, insert: vec![Reminder { day, text }] }));
    Ok(())
}
