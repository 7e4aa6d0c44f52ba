//! The table: where the party is moved, and every other screen is opened from.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::calendar::MonthView;
use super::camp::Camp;
use super::edit::Edit;
use super::encounter::EncounterView;
use super::log::LogView;
use super::players::Flipped;
use super::{CommandLine, Flow, Layer, PartyForm, on_map};
use crate::map::Side;
use crate::rules::book::Unit;
use crate::rules::play::Mode;
use crate::text::quoted;
use crate::tui::action::{Action, Context};
use crate::tui::answering::ANSWER_FIRST;
use crate::tui::areas::Areas;
use crate::tui::game::{Game, Request};
use crate::tui::panels::bar::{Hint, hints};

pub struct Table;

fn step(game: &mut Game, side: Side) {
    if !game.campaign().play.pending.is_empty() {
        return game.complain(ANSWER_FIRST);
    }
    let way = game.campaign().look().map().layout().direction(side);
    game.run(&format!("go {way}"));
}

fn next_pace(game: &Game) -> String {
    let turn = game.campaign().look();
    let mut paces = turn.system().paces.iter().cycle().skip_while(|&pace| Some(pace) != turn.pace());
    paces.nth(1).map(|pace| pace.name.clone()).unwrap_or_default()
}

impl Layer for Table {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Table, Context::Moving, Context::Everywhere]
    }

    fn answers_checks(&self) -> bool {
        true
    }

    fn act(&mut self, action: Action, game: &mut Game) -> Flow {
        let play = &game.campaign().play;
        if let Some(way) = action.movement() {
            step(game, way.side(game.campaign().world.map(play.place.map).layout(), play.place.hex));
            return Flow::Done;
        }
        match action {
            Action::Search => drop(game.run("search")),
            Action::Spend => drop(game.run("spend 1")),
            Action::Camp => drop(game.run("camp usual")),
            Action::GoOn if play.journey.is_some() => drop(game.run("go")),
            Action::Mount => drop(game.run(if play.mode == Mode::Foot { "travel horse" } else { "travel foot" })),
            Action::Pace => drop(game.run(&format!("pace {}", quoted(&next_pace(game))))),
            Action::Enter => drop(game.run("enter")),
            Action::Leave => drop(game.run("leave")),
            Action::Look | Action::GoOn => game.cursor = Some(play.place),
            Action::CampScreen => game.open(Camp::default()),
            Action::Encounter => game.open(EncounterView),
            Action::Party => game.open(PartyForm::new(game)),
            Action::Calendar => game.open(MonthView::new(game)),
            Action::Log => game.open(LogView::default()),
            Action::Edit => game.open(Edit::default()),
            Action::PlayersView => game.open(Flipped::new(game)),
            Action::Session => drop(game.run("session")),
            Action::Note => game.open(CommandLine::new("note ")),
            Action::Campaigns => game.request = Some(Request::Open(None)),
            _ => return Flow::Ignored,
        }
        Flow::Done
    }

    /// A click on a neighbour steps; on any other hex, or with the right button, it looks.
    fn mouse(&mut self, mouse: MouseEvent, game: &mut Game, areas: &Areas) -> Flow {
        let (position, here) = ((mouse.column, mouse.row).into(), game.campaign().play.place);
        let (layout, ways) = (game.campaign().world.map(here.map).layout(), areas.edges.inside(areas.ways));
        match (mouse.kind, on_map(mouse, game)) {
            (MouseEventKind::Down(button), Some(place)) => {
                game.message = None;
                match layout.side_towards(here.hex, place.hex).filter(|_| button == MouseButton::Left) {
                    Some(side) => step(game, side),
                    None => game.cursor = Some(place),
                }
            }
            (MouseEventKind::Down(MouseButton::Left), _)
                if ways.contains(position) && ways.height >= 6 && mouse.row + 6 >= ways.bottom() =>
            {
                game.message = None;
                step(game, Side::ALL[usize::from(mouse.row + 6 - ways.bottom())]);
            }
            (MouseEventKind::Down(_) | MouseEventKind::ScrollUp, _) if areas.log.contains(position) => {
                game.open(LogView::default())
            }
            _ => {}
        }
        Flow::Done
    }

    fn hints(&self, game: &Game) -> Vec<Hint> {
        use Action::*;
        let play = &game.campaign().play;
        let region = game.campaign().world.region(play.place.map);
        let timely = [
            play.journey.is_some().then_some(GoOn),
            (!play.encounters.is_empty()).then_some(Encounter),
            region.map.details(play.place.hex).opens.is_some().then_some(Enter),
            (!play.left_at.is_empty() && region.rules.unit != Unit::Days).then_some(Leave),
            (!region.rules.paces.is_empty()).then_some(Pace),
        ];
        let usual = hints(&[
            Search,
            Spend,
            Camp,
            Undo,
            Look,
            CampScreen,
            Party,
            Log,
            PlayersView,
            Quit,
            Edit,
            Calendar,
            WholeMap,
            Find,
        ]);
        [Hint::Keys(&[Left, Up, Down, Right], "step")]
            .into_iter()
            .chain(timely.into_iter().flatten().map(Hint::from))
            .chain(usual)
            .collect()
    }
}
