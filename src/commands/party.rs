//! Commands for the characters.

use super::values::{adjusted, checked_name, number, optional, switch};
use super::{Args, Family, command};
use crate::rules::character::Character;
use crate::rules::event::Kind;
use crate::rules::{Done, Turn};
use crate::text::{find_by_name, same, unknown};

const MAX_PARTY: usize = 100;

pub(super) const KEYS: [&str; 13] = [
    "name",
    "level",
    "move",
    "hp",
    "max-hp",
    "drained",
    "hit-dice",
    "dice-left",
    "exhaustion",
    "hungry",
    "dead",
    "eats",
    "watch",
];

pub const FAMILY: Family = Family {
    title: "The party",
    commands: &[
        command(
            &[
                (
                    "party add TEXT [KEY=VALUE...]",
                    "Add a character. Keys: level, con, con-save, survival, any other ability or skill, move, max-hp, hp, hit-dice (3d8)",
                ),
                (
                    "party set NAME KEY=VALUE...",
                    "Change one. Also: name, exhaustion, dice-left, drained (off the maximum until a good rest), hungry, dead, eats (rations, own, nothing), watch (hours)",
                ),
                ("party away|back|remove NAME", "Mark a character as absent or back, or take them out of the party"),
            ],
            party,
        ),
        command(&[("lead NAME", "Choose who navigates")], lead),
        command(&[("damage NAME NUMBER", "Deal damage, with whatever injuries add")], |turn, args| {
            let (at, points) = (args.character(turn)?, args.number("the damage", 0..=9999)?);
            turn.damage(at, points, "");
            Ok(())
        }),
        command(&[("heal NAME NUMBER", "Restore hit points")], heal),
        command(&[("drink NAME [TOTAL]", "Drink a healing potion")], |turn, args| {
            turn.drink_potion(args.character(turn)?, args.maybe_number("the healing", 0..=999)?)
        }),
        command(&[("knockout NAME [HOURS]", "Leave anyone at 1 hit point and unconscious")], |turn, args| {
            turn.knock_out(&args.name("who is knocked out")?, args.maybe_number("the hours", 1..=24)?);
            Ok(())
        }),
        command(
            &[("injure NAME [INJURY]", "Give a permanent injury, chosen or rolled; a dead character lives on with it")],
            |turn, args| {
                let at = args.character(turn)?;
                turn.injure(at, Some(args.text()).filter(|name| !name.is_empty() && !same(name, "roll")).as_deref())
            },
        ),
        command(&[("cure NAME INJURY", "End an injury without the job")], cure),
    ],
};

fn party(turn: &mut Turn, args: &mut Args) -> Done {
    let verb = args.keyword("thing to do with the party", &["add", "set", "away", "back", "remove"])?;
    if verb == "add" {
        return add(turn, args);
    }
    let at = args.character(turn)?;
    let name = turn.play.party[at].name.clone();
    match verb {
        "set" if args.is_empty() => return Err(args.lacks("what to change, as in hp=7").into()),
        "set" => {
            turn.correct(format_args!("{name}: {}.", args.remainder()));
            set_keys(turn, at, args)?;
        }
        "remove" => {
            turn.excuse(at);
            turn.play.party.remove(at);
            turn.announce(Kind::Party, format_args!("{name} leaves the party."));
        }
        "away" if turn.play.party[at].away => return Err(format!("{name} is away already.").into()),
        "back" if !turn.play.party[at].away => return Err(format!("{name} is not away.").into()),
        _ => {
            turn.play.party[at].away = verb == "away";
            turn.excuse(at);
            turn.announce(Kind::Party, format_args!("{name} is {verb}."));
        }
    }
    Ok(())
}

fn unused_name(turn: &Turn, name: &str, own: Option<usize>) -> Result<String, String> {
    let name = checked_name(name)?;
    if turn.play.party.iter().enumerate().any(|(at, other)| Some(at) != own && same(&other.name, &name)) {
        return Err(format!("The party has a {name} already."));
    }
    if name.starts_with(|c: char| c.is_ascii_digit() || "+-".contains(c)) || name.contains('=') {
        return Err(format!("'{name}' would read as a number or a setting, so it cannot be a name."));
    }
    Ok(name)
}

fn add(turn: &mut Turn, args: &mut Args) -> Done {
    if turn.play.party.len() >= MAX_PARTY {
        return Err(format!("A party can have {MAX_PARTY} characters at most.").into());
    }
    let (id, name) = (turn.play.next_character, unused_name(turn, &args.word("a name")?, None)?);
    turn.play.next_character.0 = id.0.saturating_add(1);
    turn.announce(Kind::Party, format_args!("{name} joins the party."));
    turn.play.party.push(Character { id, name, ..Character::default() });
    set_keys(turn, turn.play.party.len() - 1, args)
}

fn set_keys(turn: &mut Turn, at: usize, args: &mut Args) -> Done {
    let mut settings = Vec::new();
    while let Some(setting) = args.option()? {
        settings.push(setting);
    }
    if !args.is_empty() {
        return Err(format!(
            "Give settings as KEY=VALUE, and quote a name with spaces; '{}' is neither.",
            args.word("")?
        )
        .into());
    }
    // These depend on others, in whatever order they were typed.
    settings.sort_by_key(|(key, _)| ["hp", "dice-left"].contains(&key.as_str()));
    settings.iter().try_for_each(|(key, value)| set_key(turn, at, key, value))?;
    turn.heal(at, 0);
    Ok(())
}

fn set_key(turn: &mut Turn, at: usize, key: &str, value: &str) -> Done {
    let (death, most_hp) = (turn.customs().exhaustion.death, turn.max_hp(&turn.play.party[at]));
    let (is_skill, bonus) =
        (turn.customs().skills().any(|skill| skill == key), |value: &str| number::<i8>(value, key, -20..=40));
    let changed =
        |now: u16, most: u16| optional(value, |value| Ok(adjusted(value, key, now.into(), most.into())? as u16));
    let (usual_move, character) = (turn.customs().characters.r#move, &mut turn.play.party[at]);
    match key {
        "name" => turn.play.party[at].name = unused_name(turn, value, Some(at))?,
        "level" => character.level = changed(character.level.unwrap_or(0).into(), 40)?.map(|level| level as u8),
        "con" => character.con = bonus(value)?,
        "con-save" => character.con_save = optional(value, bonus)?,
        "survival" => character.survival = bonus(value)?,
        "move" => character.r#move = changed(character.r#move.unwrap_or(usual_move), 9999)?,
        "max-hp" => {
            let was_whole = character.hp.is_none() || character.hp == character.max_hp;
            character.max_hp = changed(character.max_hp.unwrap_or(0), 9999)?;
            if character.max_hp == Some(0) {
                return Err("max-hp must be 1 or more; `max-hp=none` stops keeping it.".into());
            }
            character.hp = if was_whole { character.max_hp } else { character.hp };
        }
        "hp" => character.hp = changed(character.hp.unwrap_or(0), most_hp.unwrap_or(9999))?,
        "drained" => character.drained = adjusted(value, key, character.drained.into(), 9999)? as u16,
        "hit-dice" => character.hit_dice = optional(value, str::parse)?,
        "dice-left" => {
            let dice = character.hit_dice.ok_or("Set hit-dice first, as in hit-dice=3d8.")?;
            character.spent_dice =
                dice.count - adjusted(value, key, character.dice_left().unwrap_or(0).into(), dice.count.into())? as u8;
        }
        "exhaustion" => {
            let level = adjusted(value, key, character.exhaustion.into(), death.into())?;
            turn.set_exhaustion(at, level as u8);
        }
        "hungry" => character.hungry = adjusted(value, key, character.hungry, 9999)?,
        "dead" if switch(value)? => turn.kill(at),
        "dead" => (character.dead, character.exhaustion) = (false, character.exhaustion.min(death - 1)),
        "eats" => character.eats = value.parse()?,
        "watch" => character.watch = adjusted(value, key, character.watch.into(), 24)? as u8,
        _ if is_skill => drop(character.bonuses.insert(key.to_owned(), bonus(value)?)),
        _ => return Err(unknown("key for a character", key, KEYS.into_iter().chain(turn.customs().skills())).into()),
    }
    Ok(())
}

fn lead(turn: &mut Turn, args: &mut Args) -> Done {
    let character = &turn.play.party[args.character(turn)?];
    let (id, name) = (character.id, character.name.clone());
    if !character.can_act() {
        return Err(format!("{name} cannot lead while away, unconscious or dead.").into());
    }
    turn.play.leader = Some(id);
    turn.announce(Kind::Party, format_args!("{name} leads."));
    Ok(())
}

fn heal(turn: &mut Turn, args: &mut Args) -> Done {
    let (at, points) = (args.character(turn)?, args.number("the healing", 0..=9999)?);
    turn.require_living(at)?;
    turn.heal(at, points);
    turn.log(Kind::Party, |turn, line| {
        line.both(format_args!("{} heals {points}{}.", turn.play.party[at].name, turn.hp_phrase(at)))
    });
    Ok(())
}

fn cure(turn: &mut Turn, args: &mut Args) -> Done {
    let at = args.character(turn)?;
    let character = &mut turn.play.party[at];
    let which = find_by_name(
        "injury of theirs named",
        &args.some_text("the injury")?,
        character.injuries.iter().map(String::as_str),
    )?;
    let line = format!("{} is free of {}.", character.name, character.injuries.remove(which));
    turn.announce(Kind::Party, line);
    Ok(())
}
