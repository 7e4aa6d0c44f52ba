//! Ways on: each neighbour's keys, cost and checks, before any key is pressed.

use ratatui::buffer::Buffer;
use ratatui::style::Style;
use ratatui::text::Span;
use unicode_width::UnicodeWidthStr;

use crate::amount::Amount;
use crate::map::Side;
use crate::rules::Turn;
use crate::rules::book::{NavigationTime, Overrun, Unit};
use crate::rules::travel::Outlook;
use crate::text::count;
use crate::tui::action::{Action, Context, Move};
use crate::tui::areas::Areas;
use crate::tui::game::Game;
use crate::tui::paint::{Edges, Row, fitted, panel, plain, put_right, put_rows, span};
use crate::tui::theme::Theme;

const ARROWS: [Action; 8] = [
    Action::Up,
    Action::Down,
    Action::Left,
    Action::Right,
    Action::OtherLeft,
    Action::OtherRight,
    Action::OtherUp,
    Action::OtherDown,
];

/// The cost, the navigation, and what it does to the day.
fn cells(turn: &Turn, outlook: &Outlook, theme: &Theme) -> [Span<'static>; 3] {
    let nothing = || span("-", theme.border);
    let cost = if outlook.cost == Amount::ZERO {
        span("free", theme.good)
    } else {
        plain(turn.system().unit.short(outlook.cost))
    };
    let navigation = match outlook.navigation_dc {
        Some(dc) => plain(format!("DC {dc}")),
        None if outlook.blazed => span("blazed", theme.faint),
        None => nothing(),
    };
    let day = match (&outlook.span, outlook.marching_dc) {
        (Err(_), _) => span("camp", theme.bad),
        (_, Some(dc)) => span(format!("DC {dc}"), theme.bad),
        (Ok(long), _) if long.nights > 0 && turn.system().unit != Unit::Days => {
            span(count(long.nights + 1, "day"), theme.key)
        }
        _ => nothing(),
    };
    [cost, navigation, day]
}

pub fn draw(buffer: &mut Buffer, areas: &Areas, game: &Game, turn: &Turn) {
    let (theme, rules, map, here) = (&game.theme, turn.system(), turn.map(), turn.here());
    let area = panel(buffer, areas.ways, areas.edges, theme, &[span("Ways on", theme.strong)]);
    let headings = [
        Some(if matches!(rules.unit, Unit::Hours | Unit::Days) { "Time" } else { "Cost" }),
        (rules.navigation.when != NavigationTime::Never).then_some("Nav."),
        (rules.day.overrun != Overrun::NextDay).then_some(if rules.day.overrun == Overrun::March {
            "March"
        } else {
            "Today"
        }),
    ];
    let ways = Side::ALL.map(|side| turn.outlook(side).ok().map(|outlook| cells(turn, &outlook, theme)));
    let widths: [usize; 3] = std::array::from_fn(|column| {
        let widest = ways.iter().flatten().map(|cells| cells[column].width()).max().unwrap_or(0);
        headings[column].map_or(0, |heading| 1 + widest.max(heading.width()).max([4, 6, 5][column]))
    });
    let key_of = |action| game.keymap.name(&[Context::Table, Context::Moving], action);
    let name_width = usize::from(area.width).saturating_sub(8 + widths.iter().sum::<usize>()).min(22);
    let header: String = headings
        .iter()
        .zip(widths)
        .map(|(heading, width)| fitted(&format!(" {}", heading.unwrap_or("")), width))
        .collect();
    let mut rows = Vec::new();
    if areas.edges == Edges::All {
        rows.push(vec![span(format!("{:1$}{header}", "", 8 + name_width), theme.faint)]);
    } else {
        put_right(buffer, areas.ways, &[span(header, theme.faint)]);
    }
    for ((side, way), letter) in Side::ALL.into_iter().zip(ways).zip(Action::SIDES) {
        let leads_there =
            |arrow: &Action| arrow.movement().is_some_and(|arrow: Move| arrow.side(map.layout(), here) == side);
        let arrow = ARROWS.into_iter().find(leads_there).map(key_of).unwrap_or_default();
        let (to, is_open) = (map.layout().neighbour(here, side), way.is_some());
        let known = map.details(to).features.iter().find(|feature| turn.is_revealed(turn.play.place.map, feature));
        let terrain = map.terrain(to).map_or("off the map", |terrain| {
            if terrain.spoken().width() > name_width { terrain.counts_as.word() } else { terrain.spoken() }
        });
        let mut row: Row = vec![
            span(format!("{} {arrow:>2} ", fitted(&key_of(letter), 1)), if is_open { theme.key } else { theme.faint }),
            span(
                format!("{:3}", map.layout().direction(side).word().to_uppercase()),
                if is_open { Style::new() } else { theme.faint },
            ),
        ];
        match way {
            Some(cells) => {
                row.push(span(
                    fitted(known.map_or(terrain, |feature| &feature.name), name_width),
                    known.map_or(Style::new(), |_| theme.strong),
                ));
                row.extend(
                    cells
                        .into_iter()
                        .zip(widths)
                        .map(|(cell, width)| span(fitted(&format!(" {}", cell.content), width), cell.style)),
                );
            }
            None => row.push(span(
                if map.contains(to) { format!("{terrain}, closed") } else { terrain.to_owned() },
                theme.faint,
            )),
        }
        rows.push(row);
    }
    put_rows(buffer, area, &rows);
}
