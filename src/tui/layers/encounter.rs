//! The open encounter in full, and the keys that close or change it.

use super::{CommandLine, Flow, Layer};
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::frame::Frame;
use crate::tui::game::Game;
use crate::tui::paint::{Edges, Row, centred, popup, put_rows, span, wrap};
use crate::tui::panels::bar::{Hint, hints};
use crate::tui::panels::encounter;

pub struct EncounterView;

impl Layer for EncounterView {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Encounter, Context::Everywhere]
    }

    fn act(&mut self, action: Action, game: &mut Game) -> Flow {
        let line = match action {
            Action::Played => "encounter done",
            Action::Drop => "encounter drop",
            Action::Reroll => "encounter reroll",
            Action::Call => "encounter now",
            Action::Tell => {
                game.open(CommandLine::new("encounter done "));
                return Flow::Close;
            }
            Action::Close => return Flow::Close,
            _ => return Flow::Ignored,
        };
        game.run(line);
        if game.campaign().play.encounters.is_empty() { Flow::Close } else { Flow::Done }
    }

    fn hints(&self, game: &Game) -> Vec<Hint> {
        use Action::{Call, Close, Drop, Played, Reroll, Tell};
        hints(if game.campaign().play.encounters.is_empty() {
            &[Call, Close]
        } else {
            &[Played, Tell, Drop, Reroll, Close, Call]
        })
    }

    fn draw(&mut self, frame: &mut Frame, game: &mut Game, areas: &Areas) {
        const WIDTH: usize = 84;
        let (theme, open) = (&game.theme, &game.campaign().play.encounters);
        let (title, paragraphs) = match open.last() {
            Some(newest) => {
                let others = if open.len() > 1 { format!(", and {} more open", open.len() - 1) } else { String::new() };
                (format!("Encounter of day {}{others}", newest.day), encounter::paragraphs(newest, theme))
            }
            None => {
                let none = format!("None is open. This hex's table is {}.", game.campaign().look().table_here());
                ("Encounter".to_owned(), vec![vec![span(none, theme.faint)]])
            }
        };
        let (columns, room) = (Edges::All.inside(centred(areas.body, WIDTH, 3)).width, usize::from(areas.body.height));
        let wrapped: Vec<Vec<Row>> = paragraphs.iter().map(|paragraph| wrap(paragraph, columns, room)).collect();
        let rows =
            Some(wrapped.join(&Row::new())).filter(|rows| rows.len() + 2 <= room).unwrap_or_else(|| wrapped.concat());
        let area = popup(frame.buffer_mut(), centred(areas.body, WIDTH, rows.len() + 2), Edges::All, theme, &title);
        put_rows(frame.buffer_mut(), area, &rows);
    }
}
