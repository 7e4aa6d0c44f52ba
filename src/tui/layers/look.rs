//! The cursor: looking at any hex, seeing how far it is, forecasting the way, and setting out.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};

use super::edit::Edit;
use super::forecast::Forecasts;
use super::{Flow, Layer, move_cursor, on_map};
use crate::forecast::Question;
use crate::map::{Hex, MapId, Place};
use crate::rules::journey::{Journey, MAX_WAYPOINTS, Plan, USUAL_MARCH_HOURS};
use crate::rules::play::Mode;
use crate::rules::{Done, Turn};
use crate::text::{capitalised, list};
use crate::tui::action::{Action, Context};
use crate::tui::areas::Areas;
use crate::tui::frame::Frame;
use crate::tui::game::Game;
use crate::tui::map::Overlay;
use crate::tui::paint::{Row, clear, panel, plain, put_rows, span, wrap};
use crate::tui::panels::bar::{Hint, hints};
use crate::view::status;

#[derive(Default)]
pub struct Look {
    waypoints: Vec<Hex>,
    known: bool,
    march: bool,
    /// Plan for horseback if the party is on foot, and for foot if not.
    other_mode: bool,
    /// A position in the calendar's months.
    month: Option<usize>,
    /// The route, and the revision and question that it answers.
    planned: Option<((u64, Question), Done<Plan>)>,
    forecasts: Forecasts,
}

impl Look {
    /// None where the cursor is on another map, or on the party with no waypoint.
    fn question(&self, game: &Game) -> Option<Question> {
        let (play, goal) = (&game.campaign().play, game.focus());
        let mut stops = self.waypoints.clone();
        stops.extend((stops.last() != Some(&goal.hex)).then_some(goal.hex));
        let journey = Journey { stops, known: self.known, march: self.march.then_some(USUAL_MARCH_HOURS), camp: true };
        let travel = self.other_mode.then(|| if play.mode == Mode::Foot { "horse" } else { "foot" }.to_owned());
        let month = self
            .month
            .and_then(|at| game.campaign().world.customs.calendar.months.get(at))
            .map(|month| month.name.clone());
        (goal.map == play.place.map && journey.stops != [play.place.hex]).then(|| Question {
            travel,
            month,
            ..Question::about(journey)
        })
    }

    fn set_out(&self, game: &mut Game) -> Flow {
        let Some(Question { journey, travel, .. }) = self.question(game) else { return leave(game) };
        let Some((goal, via)) = journey.stops.split_last() else { return Flow::Done };
        let via: String = via.iter().map(|hex| format!(" via {hex}")).collect();
        let line = format!(
            "go {goal}{via}{}{} camp",
            if self.known { " known" } else { "" },
            if self.march { " march" } else { "" }
        );
        if let Some((_, Err(refusal))) = &self.planned {
            game.complain(refusal.clone());
            return Flow::Done;
        }
        if travel.is_none_or(|mode| game.run(&format!("travel {mode}"))) {
            game.run(&line);
        }
        leave(game)
    }
}

fn leave(game: &mut Game) -> Flow {
    (game.cursor, game.overlay) = Default::default();
    Flow::Close
}

fn plan(mut turn: Turn, question: &Question) -> Done<Plan> {
    question.travel.iter().try_for_each(|mode| turn.set_mode(mode))?;
    turn.plan(&question.journey)
}

/// `1204 via 1105, by horse, marching`.
pub fn describe(question: &Question) -> String {
    let Journey { stops, known, march, .. } = &question.journey;
    let (goal, via) = stops.split_last().map_or((String::new(), &[][..]), |(goal, via)| (goal.to_string(), via));
    let parts = [
        Some(if via.is_empty() { goal } else { format!("{goal} via {}", list(via, "and")) }),
        question.travel.clone(),
        march.map(|hours| format!("{hours}-hour days")),
        known.then(|| "known ways".to_owned()),
        question.month.clone(),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

impl Layer for Look {
    fn contexts(&self) -> &'static [Context] {
        &[Context::Look, Context::Moving, Context::Everywhere]
    }

    fn act(&mut self, action: Action, game: &mut Game) -> Flow {
        let (focus, world) = (game.focus(), &game.campaign().world);
        match action {
            Action::Travel => return self.set_out(game),
            Action::Waypoint if self.waypoints.contains(&focus.hex) => self.waypoints.retain(|&hex| hex != focus.hex),
            Action::Waypoint if self.waypoints.len() < MAX_WAYPOINTS && self.question(game).is_some() => {
                self.waypoints.push(focus.hex)
            }
            Action::Known => self.known = !self.known,
            Action::March => self.march = !self.march,
            Action::Mount => self.other_mode = !self.other_mode,
            Action::Month => {
                let months = &world.customs.calendar.months;
                let now = months.iter().position(|month| month == game.campaign().look().date().month).unwrap_or(0);
                self.month = (self.month != Some(now)).then(|| (self.month.unwrap_or(now) + 1) % months.len());
                self.forecasts.is_open = true;
            }
            Action::Forecast => self.forecasts.is_open = !self.forecasts.is_open,
            Action::Pin => self.forecasts.pin(),
            Action::Place if game.run(&format!("place {}", game.name_of(focus))) => return leave(game),
            Action::NextMap => {
                let map = MapId(((usize::from(focus.map.0) + 1) % game.campaign().world.regions.len()) as u16);
                let (party, middle) = (game.campaign().play.place, game.campaign().world.map(map).bounds().middle());
                game.cursor = Some(if party.map == map { party } else { Place { map, hex: middle } });
            }
            Action::Edit => {
                game.open(Edit::default());
                return Flow::Close;
            }
            Action::Close if self.forecasts.is_open => self.forecasts.is_open = false,
            Action::Close => return leave(game),
            _ => return move_cursor(action, game),
        }
        Flow::Done
    }

    /// A second click on the cursor sets out for it.
    fn mouse(&mut self, mouse: MouseEvent, game: &mut Game, _: &Areas) -> Flow {
        match (mouse.kind, on_map(mouse, game)) {
            (MouseEventKind::Down(MouseButton::Left), Some(place)) if game.cursor == Some(place) => {
                return self.set_out(game);
            }
            (MouseEventKind::Down(_), Some(place)) => game.cursor = Some(place),
            _ => {}
        }
        Flow::Done
    }

    fn refresh(&mut self, game: &mut Game) {
        let asked = self.question(game).map(|question| (game.revision, question));
        if self.planned.as_ref().map(|(answered, _)| answered) != asked.as_ref() {
            self.planned = asked.as_ref().map(|asked| (asked.clone(), plan(game.campaign().look(), &asked.1)));
            let route = self.planned.as_ref().and_then(|(_, plan)| plan.as_ref().ok()).map(|plan| plan.path.clone());
            game.overlay = Overlay { route: route.unwrap_or_default(), ..Overlay::default() };
        }
        game.overlay.waypoints = if asked.is_some() { self.waypoints.clone() } else { Vec::new() };
        self.forecasts.follow(game.campaign(), asked);
    }

    fn is_busy(&self) -> bool {
        self.forecasts.is_running()
    }

    fn log_rows(&self) -> usize {
        self.forecasts.labels().len()
    }

    fn hints(&self, game: &Game) -> Vec<Hint> {
        use Action::*;
        let more_maps = (game.campaign().world.regions.len() > 1).then_some(NextMap.into());
        let own = if self.forecasts.is_open {
            hints(&[Pin, Mount, March, Month, Waypoint, Close, Travel])
        } else {
            hints(&[Travel, Close, Forecast, Waypoint, Find])
        };
        [
            vec![Hint::Keys(&[Left, Up, Down, Right], "move")],
            own,
            Vec::from_iter(more_maps),
            hints(&[Place, Edit, Key, WholeMap]),
        ]
        .concat()
    }

    fn draw(&mut self, frame: &mut Frame, game: &mut Game, areas: &Areas) {
        let (theme, buffer) = (&game.theme, frame.buffer_mut());
        clear(buffer, areas.ways, theme.base);
        let title =
            self.planned.as_ref().map(|((_, question), _)| format!(" to {}", describe(question))).unwrap_or_default();
        let area = panel(buffer, areas.ways, areas.edges, theme, &[span(format!("Route{title}"), theme.key)]);
        let paragraphs: Vec<Row> = match &self.planned {
            Some((_, Ok(plan))) => {
                let phrases = status::plan_phrases(&game.campaign().look(), plan).into_iter().enumerate();
                phrases
                    .map(|(at, phrase)| {
                        vec![if at == 0 { span(phrase, theme.strong) } else { plain(capitalised(&phrase)) }]
                    })
                    .collect()
            }
            Some((_, Err(refusal))) => vec![vec![span(&refusal.message, theme.bad)]],
            None if game.focus().map != game.campaign().play.place.map => {
                vec![vec![span("The party is on another map.", theme.faint)]]
            }
            None => vec![vec![span("Move the cursor to see how far a hex is.", theme.faint)]],
        };
        let switches = [(Action::Mount, self.other_mode), (Action::March, self.march), (Action::Known, self.known)]
            .into_iter()
            .flat_map(|(action, on)| {
                let label = if action == Action::Mount && game.campaign().play.mode != Mode::Foot {
                    "foot"
                } else {
                    action.label()
                };
                [
                    span(game.keymap.name(self.contexts(), action) + " ", theme.key),
                    span(format!("{}{label}", if on { "✓" } else { "" }), if on { theme.good } else { theme.faint }),
                    plain("  "),
                ]
            });
        let mut rows: Vec<Row> = paragraphs.iter().flat_map(|paragraph| wrap(paragraph, area.width, 4)).collect();
        rows.resize(usize::from(area.height).saturating_sub(1), Row::new());
        rows.push(switches.collect());
        put_rows(buffer, area, &rows);
        self.forecasts.draw(buffer, areas, theme);
    }
}
