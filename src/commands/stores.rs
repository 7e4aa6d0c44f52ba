//! Commands for what the party carries.

use super::values::{adjusted, number, switch};
use super::{Args, Family, command};
use crate::rules::event::Kind;
use crate::rules::stores::{Item, Supply};
use crate::rules::{Done, Turn};
use crate::text::{capitalised, count, same, unknown};

const MAX_ITEMS: usize = 500;
const MAX_SUPPLY: u32 = 1_000_000_000;

pub const FAMILY: Family = Family {
    title: "Stores",
    commands: &[
        command(&[("rations NUMBER", "Set the rations, or change them with +4 or -4")], |turn, args| {
            supply(turn, args, Supply::Rations)
        }),
        command(&[("gold NUMBER", "Set or change the gold")], |turn, args| supply(turn, args, Supply::Gold)),
        command(&[("herbs NUMBER", "Set or change the Honeymint herbs")], |turn, args| {
            supply(turn, args, Supply::Herbs)
        }),
        command(&[("potions NUMBER", "Set or change the healing potions")], |turn, args| {
            supply(turn, args, Supply::Potions)
        }),
        command(
            &[
                (
                    "item add TEXT [charges=N] [recharge=DICE] [crumbles=on]",
                    "Add an item; one with recharge regains that many charges at dawn",
                ),
                ("item use ITEM [NUMBER]", "Spend charges"),
                ("item charges ITEM NUMBER", "Set or change its charges"),
                ("item remove ITEM", "Take it away"),
            ],
            item,
        ),
    ],
};

fn supply(turn: &mut Turn, args: &mut Args, supply: Supply) -> Done {
    let have = turn.play.stores.supply(supply);
    let (before, after) = (*have, adjusted(&args.word("a number")?, supply.word(), *have, MAX_SUPPLY)?);
    *have = after;
    turn.correct(format_args!("{}: {after} (was {before}).", capitalised(supply.word())));
    Ok(())
}

fn item(turn: &mut Turn, args: &mut Args) -> Done {
    let verb = args.keyword("thing to do with an item", &["add", "use", "charges", "remove"])?;
    let name = args.name("the item's name")?;
    if verb == "add" {
        return add_item(turn, name, args);
    }
    let at = turn.play.stores.find_item(&name)?;
    let item = &mut turn.play.stores.items[at];
    match verb {
        "use" => return turn.use_charges(at, args.maybe_number("the charges", 1..=255)?.unwrap_or(1)),
        "charges" => {
            item.charges = adjusted(&args.word("a number")?, "charges", item.charges.into(), 255)? as u8;
            item.most = item.most.max(item.charges);
            let line = format!("{} has {}.", item.name, count(item.charges, "charge"));
            turn.correct(line);
        }
        _ => {
            let gone = turn.play.stores.items.remove(at);
            turn.announce(Kind::Party, format_args!("The party parts with {}.", gone.name));
        }
    }
    Ok(())
}

fn add_item(turn: &mut Turn, name: String, args: &mut Args) -> Done {
    let symbol = &turn.customs().rest.symbol;
    let mut item = if same(&name, &symbol.name) {
        Item { name: symbol.name.clone(), most: symbol.charges, crumbles: true, ..Item::default() }
    } else {
        Item { name, ..Item::default() }
    };
    while let Some((key, value)) = args.option()? {
        match key.as_str() {
            "charges" => item.most = number(&value, "charges", 0..=255)?,
            "recharge" => item.recharge = Some(value.parse()?),
            "crumbles" => item.crumbles = switch(&value)?,
            _ => return Err(unknown("key for an item", &key, ["charges", "recharge", "crumbles"]).into()),
        }
    }
    if turn.play.stores.items.len() >= MAX_ITEMS {
        return Err(format!("The party can carry {MAX_ITEMS} items at most.").into());
    }
    turn.announce(Kind::Party, format_args!("The party gains {}.", item.name));
    turn.play.stores.items.push(Item { charges: item.most, ..item });
    Ok(())
}
