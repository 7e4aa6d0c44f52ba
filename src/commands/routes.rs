//! Commands that draw roads, rivers and the like.

use std::collections::BTreeSet;

use super::corrections::hexes_phrase;
use super::{Args, Family, command};
use crate::map::{MapEdit, Route, RouteKind, Splice};
use crate::rules::event::Kind;
use crate::rules::{Done, Turn};

const LONGEST_ROUTE: usize = 100_000;

pub const FAMILY: Family = Family {
    title: "Roads and rivers",
    commands: &[
        command(
            &[(
                "path road|trail|river|rail|line HEX... [secret] [TEXT]",
                "Draw a route through these hexes, with a name",
            )],
            path,
        ),
        command(&[("unpath [road|trail|river|rail|line] HEX...", "Take routes out of these hexes")], unpath),
    ],
};

fn path(turn: &mut Turn, args: &mut Args) -> Done {
    let kind: RouteKind = args.parse("a kind of route")?;
    let (id, waypoints) = args.places(turn)?;
    let (map, mut hexes) = (turn.world.map(id), waypoints[..1].to_vec());
    for pair in waypoints.windows(2) {
        hexes.extend(&map.layout().line(pair[0], pair[1])[1..]);
        if hexes.len() > LONGEST_ROUTE {
            return Err(format!("A route can run through {LONGEST_ROUTE} hexes at most.").into());
        }
    }
    if hexes.len() < 2 {
        return Err(args.lacks("at least two hexes").into());
    }
    turn.confide(Kind::Edit, format_args!("Drew a {kind} from {} to {}.", hexes[0], hexes[hexes.len() - 1]));
    let route = Route { secret: args.take("secret"), name: args.text(), kind, hexes };
    turn.edit_map(id, MapEdit::Routes(Splice { at: map.routes().len(), remove: 0, insert: vec![route] }));
    Ok(())
}

fn unpath(turn: &mut Turn, args: &mut Args) -> Done {
    let kind = args.maybe(|word| word.parse::<RouteKind>().ok());
    let (id, hexes) = args.places(turn)?;
    let (old, gone) = (turn.world.map(id).routes(), hexes.iter().collect::<BTreeSet<_>>());
    let cut = |route: &Route| -> Vec<Route> {
        let pieces = route.hexes.split(|hex| kind.is_none_or(|kind| kind == route.kind) && gone.contains(hex));
        pieces
            .filter(|piece| piece.len() > 1 || piece.len() == route.hexes.len())
            .map(|piece| Route { hexes: piece.to_vec(), ..route.clone() })
            .collect()
    };
    let splice =
        Splice::between(old, &old.iter().flat_map(cut).collect::<Vec<_>>()).ok_or("No such route runs there.")?;
    turn.confide(Kind::Edit, format_args!("Took routes out of {}.", hexes_phrase(&hexes)));
    turn.edit_map(id, MapEdit::Routes(splice));
    Ok(())
}
