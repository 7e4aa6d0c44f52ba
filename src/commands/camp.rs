//! Commands for resting.

use super::{Args, Family, command};
use crate::rules::{Done, Turn};

pub const FAMILY: Family = Family {
    title: "Resting",
    commands: &[
        command(
            &[("hit-die NAME [NUMBER]", "Spend one hit die after a rest, rolled or with the face that came up")],
            |turn, args| turn.spend_hit_die(args.character(turn)?, args.maybe_number("the die's face", 1..=255)?),
        ),
        command(
            &[("interrupt [TEXT]", "Interrupt the coming night's rest, which makes it end later")],
            |turn, args| {
                turn.interrupt_rest(&args.text());
                Ok(())
            },
        ),
        command(&[("rest", "Sleep by day, for those who missed their last rest")], |turn, _| turn.rest_now()),
        command(
            &[("sanctuary [NAME...]", "Make an offering at a holy site, for a night's rest at once")],
            |turn, args| turn.take_sanctuary(&args.characters(turn)?),
        ),
        command(
            &[(
                "symbol quick|greater [NAME...]",
                "Use a Symbol of God: a night's rest at once, or a good rest tonight",
            )],
            symbol,
        ),
        command(&[("cold [NAME...]", "Deal the damage of a bitter night"), ("cold none", "Waive it")], |turn, args| {
            turn.deal_cold(&if args.take("none") { Vec::new() } else { args.characters(turn)? })
        }),
    ],
};

fn symbol(turn: &mut Turn, args: &mut Args) -> Done {
    let greater = args.keyword("use of the symbol", &["quick", "greater"])? == "greater";
    turn.use_symbol(greater, &args.characters(turn)?)
}
