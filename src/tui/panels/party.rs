//! The party panel: the day's hours, the food, and each character.

use ratatui::buffer::Buffer;
use ratatui::style::Style;

use crate::rules::Turn;
use crate::rules::book::Overrun;
use crate::rules::character::Character;
use crate::text::capitalised;
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::game::Game;
use crate::tui::paint::{Edges, Row, bar, columns_of, fitted, panel, plain, put_rows, span};
use crate::tui::theme::Theme;
use crate::view::status;

/// A character's conditions but for lost speed, which is common and short enough to go beside their name.
fn troubles(turn: &Turn, character: &Character) -> Vec<String> {
    let speed = turn.speed_lost(character);
    status::conditions(turn, character).into_iter().filter(|condition| Some(condition) != speed.as_ref()).collect()
}

/// A roomy panel has a header, and a row under each character who has something amiss.
pub fn height(turn: &Turn, is_roomy: bool) -> usize {
    let party = &turn.play.party;
    let amiss = party.iter().filter(|character| is_roomy && !troubles(turn, character).is_empty()).count();
    2 + party.len().max(1) + usize::from(is_roomy && !party.is_empty()) + amiss
}

pub fn exhaustion_pips(level: u8, death: u8, theme: &Theme) -> Row {
    if death > 6 {
        return vec![span(format!("{level}/{death}"), if level > 0 { theme.bad } else { theme.faint })];
    }
    vec![
        span("●".repeat(level.min(death).into()), theme.bad),
        span("○".repeat(death.saturating_sub(level).into()), theme.border),
    ]
}

pub fn hit_points(hp: Option<u16>, most: Option<u16>, theme: &Theme) -> (String, Style) {
    match (hp, most) {
        (Some(hp), Some(most)) => (format!("{hp}/{most}"), if hp <= most / 2 { theme.bad } else { Style::new() }),
        (Some(hp), None) => (hp.to_string(), Style::new()),
        (None, _) => ("-".to_owned(), theme.faint),
    }
}

fn gauge(turn: &Turn, theme: &Theme, columns: usize) -> Row {
    let tariff = turn.tariff();
    let (spent, budget) = (turn.play.today.spent.approximate(), tariff.budget.approximate());
    let usual = if tariff.overrun() == Overrun::March { columns * 2 / 3 } else { columns };
    let mut row = bar(spent, budget, usual, theme.good, theme.border);
    row.extend(bar(spent - budget, budget / 2.0, columns - usual, theme.bad, theme.border).into_iter().take(1));
    row.push(span(
        format!(" {}", status::time_used(turn)),
        if spent > budget { theme.bad.bold() } else { theme.strong },
    ));
    row
}

pub fn draw(buffer: &mut Buffer, areas: &Areas, game: &Game, turn: &Turn) {
    let (theme, play, is_roomy) = (&game.theme, &turn.play, areas.edges == Edges::All);
    let pace = turn.pace().map(|pace| format!(", {} pace", pace.name)).unwrap_or_default();
    let title = [span("Party", theme.strong), span(format!(" · {}{pace}", play.mode.phrase()), theme.faint)];
    let area = panel(buffer, areas.party, areas.edges, theme, &title);
    let is_short = (play.stores.rations as usize) < play.present().count();
    let gold = if play.stores.gold > 0 { format!(" · {} gp", play.stores.gold) } else { String::new() };
    let food = vec![
        span(capitalised(&status::food(turn)), if is_short { theme.bad } else { Style::new() }),
        span(gold, theme.faint),
    ];
    let mut rows = vec![gauge(turn, theme, (usize::from(area.width) * 2 / 5).min(24) / 3 * 3), food];
    let name_width = usize::from(area.width).saturating_sub(if is_roomy { 26 } else { 15 }).min(24);
    if play.party.is_empty() {
        let key = game.keymap.name(&[Context::Table], Action::Party);
        rows.push(vec![span("No characters yet: press ", theme.faint), span(key, theme.key)]);
    } else if is_roomy {
        rows.push(vec![span(format!("{:name_width$}{:>8} Save Surv  Exh.", "", "HP"), theme.faint)]);
    }
    let has_room_for_conditions = is_roomy && height(turn, true) <= area.height.into();
    for character in &play.party {
        let conditions = troubles(turn, character);
        rows.push(character_row(
            turn,
            game,
            character,
            name_width,
            is_roomy,
            if has_room_for_conditions { &[] } else { &conditions },
        ));
        if has_room_for_conditions && !conditions.is_empty() {
            rows.push(vec![span(format!("  {}", conditions.join(", ")), theme.faint)]);
        }
    }
    if let Some(last) = usize::from(area.height).checked_sub(1).filter(|&last| last + 1 < rows.len()) {
        rows[last] = vec![span(format!("and {} more", rows.len() - last), theme.faint)];
    }
    put_rows(buffer, area, &rows);
}

fn character_row(
    turn: &Turn,
    game: &Game,
    character: &Character,
    name_width: usize,
    is_roomy: bool,
    conditions: &[String],
) -> Row {
    let (theme, play) = (&game.theme, &turn.play);
    let asked =
        play.pending.get(game.answering.check).and_then(|check| turn.odds(check).roller.map(|roller| roller.id));
    let style = match () {
        () if asked == Some(character.id) => theme.key,
        () if !character.is_present() => theme.faint,
        () => Style::new(),
    };
    let leads = play.acting_leader().is_some_and(|leader| leader.id == character.id);
    let name = format!(
        "{}{}",
        fitted(&character.name, name_width.saturating_sub(2)).trim_end(),
        if leads { " ★" } else { "" }
    );
    let speed = turn.speed_lost(character).map(|lost| lost.replace("speed -", "-"));
    let note = conditions.first().or(speed.as_ref()).map(|note| format!(" {note}")).unwrap_or_default();
    let rest = name_width.saturating_sub(columns_of(&name));
    let (hp, hp_style) = hit_points(character.hp, turn.max_hp(character), theme);
    let mut row = vec![span(name, style), span(fitted(&note, rest), theme.faint), span(format!("{hp:>8}"), hp_style)];
    row.push(plain(if is_roomy {
        format!(" {:>+4} {:>+4}  ", character.bonus("con-save"), character.survival)
    } else {
        " ".to_owned()
    }));
    row.extend(exhaustion_pips(character.exhaustion, turn.customs().exhaustion.death, theme));
    row
}
