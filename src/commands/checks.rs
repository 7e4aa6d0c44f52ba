//! Commands that answer or change the checks that wait.

use super::values::adjusted;
use super::{Args, Command, Family, Run, command, run_on, travel};
use crate::rules::answer::Answer;
use crate::rules::character::CharacterId;
use crate::rules::check::Edge;
use crate::rules::formula::Formula;
use crate::rules::{Done, Turn};
use crate::text::{same, unknown};

pub const FAMILY: Family = Family {
    title: "Checks",
    commands: &[
        command(
            &[
                ("roll [NAME] [TOTAL]", "Roll the first waiting check or a character's, or give its total"),
                ("roll all", "Roll every check that waits, if any, and those that the results bring"),
            ],
            roll,
        ),
        command(&[("pass [NAME...]", "Decide that the first check, or each of these, succeeds")], pass),
        command(
            &[
                ("fail [DIRECTION]", "Decide that the first check fails, and which way the party strays"),
                ("fail NAME... [only]", "These fail and the rest pass or, with only, go on waiting"),
            ],
            fail,
        ),
        command(&[("skip", "Waive the checks that wait, as if passed")], |turn, _| {
            turn.answer_each(|_, _| Answer::Pass)
        }),
        command(&[("dc NUMBER", "Set the DC of every check that waits, or change it with +2 or -2")], dc),
        command(
            &[("edge advantage|disadvantage|none [NAME]", "Change the edge of the first check, or of a character's")],
            edge,
        ),
        command(&[("skill SKILL", "Roll the first check with another skill or ability")], skill),
        Command {
            forms: &[("reroll", "Do the last command that rolled again, with new dice, and any play since")],
            run: Run::History(|campaign, args| {
                args.finish()?;
                campaign.reroll(run_on)
            }),
        },
    ],
};

/// A named character, who has a check waiting.
fn roller(turn: &Turn, args: &mut Args) -> Done<(CharacterId, usize)> {
    let character = &turn.play.party[args.character(turn)?];
    Ok((
        character.id,
        turn.check_of(character.id).ok_or_else(|| format!("No check is waiting for {}.", character.name))?,
    ))
}

fn roll(turn: &mut Turn, args: &mut Args) -> Done {
    if let Some(formula) = args.remainder().parse::<Formula>().ok().filter(Formula::has_dice) {
        args.text();
        return super::tables::dice(turn, &formula);
    }
    if args.take("all") {
        return turn.roll_all();
    }
    let mut at = turn.first_check()?;
    let total = |args: &mut Args| args.maybe_number("a total", -99..=999);
    let mut given = total(args)?;
    if !args.is_empty() {
        at = roller(turn, args)?.1;
        given = if given.is_some() { given } else { total(args)? };
    }
    turn.answer(at, given.map_or(Answer::Roll, Answer::Total))
}

fn pass(turn: &mut Turn, args: &mut Args) -> Done {
    let first = turn.first_check()?;
    if args.is_empty() {
        return turn.answer(first, Answer::Pass);
    }
    while !args.is_empty() {
        let (_, at) = roller(turn, args)?;
        turn.answer(at, Answer::Pass)?;
    }
    Ok(())
}

fn fail(turn: &mut Turn, args: &mut Args) -> Done {
    let first = turn.first_check()?;
    let is_name = args.next_is(|word| turn.play.party.iter().any(|character| same(&character.name, word)));
    let stray = if is_name { None } else { travel::side(turn, args)? };
    if args.is_empty() {
        return turn.answer(first, Answer::Fail(stray));
    }
    let mut failing = Vec::new();
    while !args.is_empty() {
        failing.push(roller(turn, args)?.0);
        if args.take("only") {
            return failing
                .into_iter()
                .try_for_each(|who| turn.check_of(who).map_or(Ok(()), |at| turn.answer(at, Answer::Fail(stray))));
        }
    }
    turn.answer_each(|turn, check| {
        if turn.odds(check).roller.is_some_and(|roller| failing.contains(&roller.id)) {
            Answer::Fail(stray)
        } else {
            Answer::Pass
        }
    })
}

/// The first waiting check that is passed or failed, as dawn's dice are not.
fn first_test(turn: &Turn) -> Done<usize> {
    let first = turn.play.pending[turn.first_check()?].kind.word();
    let at = turn.play.pending.iter().position(|check| check.kind.test().is_some());
    Ok(at.ok_or_else(|| format!("The {first} die has no DC, edge or skill: `roll` it, or give its number."))?)
}

fn dc(turn: &mut Turn, args: &mut Args) -> Done {
    let (first, word) = (first_test(turn)?, args.word("a DC")?);
    let before = turn.play.pending[first].dc;
    for check in turn.play.pending.iter_mut().filter(|check| check.kind.test().is_some()) {
        check.dc = adjusted(&word, "the DC", check.dc.max(0).unsigned_abs(), 99)? as i32;
    }
    turn.correct(format!("The DC is {} (was {before}).", turn.play.pending[first].dc));
    Ok(())
}

fn edge(turn: &mut Turn, args: &mut Args) -> Done {
    let (first, edge): (_, Edge) = (first_test(turn)?, args.parse("an edge")?);
    let at = if args.is_empty() { first } else { roller(turn, args)?.1 };
    turn.play.pending[at].edge = Some(edge);
    let edge = if edge == Edge::None { "neither advantage nor disadvantage" } else { edge.word() };
    turn.correct(format!("{} has {edge}.", name_of_check(turn, at)));
    Ok(())
}

fn skill(turn: &mut Turn, args: &mut Args) -> Done {
    let (first, skill) = (first_test(turn)?, find_skill(turn, &args.some_text("a skill")?)?);
    turn.correct(format!("{} uses {skill}.", name_of_check(turn, first)));
    turn.play.pending[first].skill = Some(skill);
    Ok(())
}

fn name_of_check(turn: &Turn, at: usize) -> String {
    let check = &turn.play.pending[at];
    format!("The {} check for {}", check.kind.word(), turn.odds(check).who())
}

pub(super) fn find_skill(turn: &Turn, word: &str) -> Result<String, String> {
    let found = turn.customs().skills().find(|skill| same(skill, &word.replace(' ', "-")));
    found.map(str::to_owned).ok_or_else(|| unknown("skill or ability", word, turn.customs().skills()))
}
