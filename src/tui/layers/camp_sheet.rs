//! What the camp screen shows: each character's evening, their work, the stores, and what the night gave.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use crate::campaign::history::Line;
use crate::rules::Turn;
use crate::rules::character::{Meal, Rest};
use crate::rules::day::Night;
use crate::text::{count, counts, list};
use crate::tui::action::{Action, Context};
use crate::tui::game::Game;
use crate::tui::paint::{Edges, Row, bar, centred, fitted, plain, popup, put_rows, row_of, span, split_bottom, wrap};
use crate::tui::panels::{log, party};
use crate::view::status;

/// The columns that do not stretch: hours, meal, watch, hit points, hit dice and rest.
const FIXED: usize = 4 + 8 + 6 + 8 + 5 + 13;

pub struct Sheet<'a> {
    pub game: &'a Game,
    pub turn: Turn<'a>,
    pub at: usize,
    pub hours: Option<u8>,
    pub morning: Option<&'a [Line]>,
}

impl Sheet<'_> {
    pub fn draw(&self, buffer: &mut Buffer, room: Rect) {
        let (theme, play) = (&self.game.theme, &self.turn.play);
        let is_haven = self.turn.in_haven();
        let title = match self.morning {
            Some(_) => format!("Morning of day {}", play.day),
            None => {
                format!("Camp in {}, day {}{}", self.turn.here(), play.day, if is_haven { " · safe haven" } else { "" })
            }
        };
        let area = popup(buffer, centred(room, 124, play.party.len() + 17), Edges::All, theme, &title);
        let name_width = (usize::from(area.width).saturating_sub(FIXED) / 3).min(16);
        let plan_width = usize::from(area.width).saturating_sub(FIXED + name_width + 2);
        let header = format!(
            "  {:name_width$}Hrs {:plan_width$}Eats    Watch HP      Dice {}",
            "",
            "Downtime",
            if self.morning.is_some() { "Rested" } else { "Tonight" }
        );
        let listed = (usize::from(area.height) / 3).max(1);
        let first = (self.at + 1).saturating_sub(listed);
        let mut rows = vec![vec![span(header, theme.faint)]];
        rows.extend((first..play.party.len()).take(listed).map(|at| self.character(at, name_width, plan_width)));
        if !play.party.is_empty() {
            buffer.set_style(row_of(area, 1 + self.at - first), theme.selected);
        }
        rows.push(Row::new());
        rows.extend(
            self.work().into_iter().chain([self.stores()]).flat_map(|paragraph| wrap(&paragraph, area.width, 2)),
        );
        rows.push(Row::new());
        let keys = wrap(&self.keys(), area.width, 3);
        let (above, foot) = split_bottom(area, keys.len());
        let lines =
            self.morning.into_iter().flatten().chain(self.game.last_lines.iter().filter(|line| self.is_news(line)));
        let told: Vec<Row> = lines.flat_map(|line| log::rows(&line.event, theme, area.width, 2)).collect();
        let spare = usize::from(above.height).saturating_sub(rows.len());
        rows.extend_from_slice(&told[told.len().saturating_sub(spare)..]);
        put_rows(buffer, above, &rows);
        put_rows(buffer, foot, &keys);
    }

    /// Whether a line of the last command is about camp, and not already among the night's.
    fn is_news(&self, line: &Line) -> bool {
        use crate::rules::event::Kind::{Camp, Check, News, Party, Time};
        matches!(line.event.kind, Camp | Check | News | Party | Time)
            && self.morning.is_none_or(|night| !night.contains(line))
    }

    fn character(&self, at: usize, name_width: usize, plan_width: usize) -> Row {
        let (theme, turn, character) = (&self.game.theme, &self.turn, &self.turn.play.party[at]);
        let chores = list(&character.routine, "and");
        let plan = match (character.busy, chores.is_empty()) {
            _ if !character.is_present() => span(if character.dead { "dead" } else { "away" }, theme.faint),
            (0, true) => span("-", theme.faint),
            (0, false) => span(format!("usual: {chores}"), theme.faint),
            _ => span(chores, theme.good),
        };
        let night = Night::default();
        let rest = match (self.morning, turn.rest_tonight(at, night)) {
            _ if character.dead => plain(""),
            (Some(_), _) => character.rested.map_or(span("no rest", theme.bad), |rest| span(rest.word(), theme.good)),
            (None, Ok(Rest::Good)) => span("good rest", theme.good),
            (None, Ok(Rest::Night)) => {
                plain(format!("night {} of {}", turn.nights_here(at, night), turn.customs().rest.good_nights))
            }
            (None, Err(_)) => span("no rest", theme.bad),
        };
        let (hp, hp_style) = party::hit_points(character.hp, turn.max_hp(character), theme);
        let dice = character
            .dice_left()
            .zip(character.hit_dice)
            .map_or("-".to_owned(), |(left, all)| format!("{left}/{}", all.count));
        vec![
            span(if at == self.at { "▸ " } else { "  " }, theme.key),
            span(
                fitted(&character.name, name_width.saturating_sub(1)) + " ",
                if at == self.at { theme.strong } else { Style::new() },
            ),
            plain(format!("{:>2}  ", turn.downtime_left(at))),
            span(fitted(&plan.content, plan_width.saturating_sub(1)) + " ", plan.style),
            span(
                format!("{:8}", character.eats),
                if character.eats == Meal::Nothing { theme.bad } else { Style::new() },
            ),
            plain(format!("{:6}", if character.watch > 0 { format!("{} h", character.watch) } else { "-".to_owned() })),
            span(format!("{hp:8}"), hp_style),
            plain(format!("{dice:5}")),
            rest,
        ]
    }

    /// The chosen character's jobs, injuries, and why tonight would be no rest.
    fn work(&self) -> Vec<Row> {
        let (theme, turn) = (&self.game.theme, &self.turn);
        let Some(character) = turn.play.party.get(self.at) else {
            return vec![vec![span("The party has no characters yet.", theme.faint)]];
        };
        let jobs = character.jobs.iter().rev().take(4).map(|job| {
            let state = if job.is_done() {
                format!("done: {}", job.rule.reward)
            } else if job.paused {
                format!("needs {}", job.rule.needs)
            } else {
                String::new()
            };
            let words = [
                plain(format!(" {}/{} h ", job.hours, job.rule.hours)),
                span(job.title(), theme.strong),
                span(format!(" {state}"), theme.faint),
            ];
            bar(job.hours.into(), job.rule.hours.into(), 16, theme.good, theme.border)
                .into_iter()
                .chain(words)
                .collect()
        });
        let injuries = turn
            .injuries_of(character)
            .map(|injury| vec![span(&injury.name, theme.bad), plain(format!(": {}", injury.effect))]);
        let restless = turn.rest_tonight(self.at, Night::default()).err().filter(|_| self.morning.is_none());
        let plan = (character.routine.len() > 1)
            .then(|| vec![span("Downtime ", theme.faint), plain(list(&character.routine, "and"))]);
        plan.into_iter()
            .chain(jobs)
            .chain(injuries)
            .chain(restless.map(|why| vec![span(format!("No rest for {}: {why}.", character.name), theme.bad)]))
            .collect()
    }

    fn stores(&self) -> Row {
        let (stores, today) = (&self.turn.play.stores, &self.turn.play.today);
        let counted =
            [(stores.herbs, "herb"), (stores.potions, "potion"), (today.interruptions.into(), "interruption")];
        let items = stores.items.iter().map(|item| {
            if item.most > 0 { format!("{} {}/{}", item.name, item.charges, item.most) } else { item.name.clone() }
        });
        let all: Vec<String> = [status::food(&self.turn), format!("{} gp", stores.gold)]
            .into_iter()
            .chain(counts(counted))
            .chain(items)
            .collect();
        vec![span("Stores ", self.game.theme.faint), plain(all.join(" · "))]
    }

    fn keys(&self) -> Row {
        use Action::*;
        let (theme, name) = (&self.game.theme, |action| self.game.keymap.name(&[Context::Camp], action));
        let entry = |key: String, label: &str| {
            [span(format!("{key}\u{a0}"), theme.key), span(format!("{}  ", label.replace(' ', "\u{a0}")), theme.faint)]
        };
        let hours = self.hours.map_or("usual hours".to_owned(), |hours| count(hours, "hour"));
        let activities = [Forage, Herbs, Potion, Relax, Job, Craft, Other, Idle]
            .into_iter()
            .flat_map(|action| entry(name(action), action.label()));
        let night =
            [Meal, Watch, Haven, Interrupt, Wait].into_iter().flat_map(|action| entry(name(action), action.label()));
        activities.chain(entry(name(FewerHours) + &name(MoreHours), &hours)).chain(night).collect()
    }
}
