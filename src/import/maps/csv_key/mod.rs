//! A hex key from a spreadsheet, other people's or our own export.

mod columns;
mod names;
mod places;
mod plan;
mod quotes;
mod records;
mod table;

use anyhow::{Context, Error, Result, bail, ensure};

pub use self::columns::{Column, needs_guard};
use self::places::Places;
use self::plan::Plan;
pub use self::records::{ROW_FIRST, Record};
use self::table::{Row, Table};
use super::draft::{Draft, add_paragraph, kind_of, tidy_name, tidy_prose};
use super::report::{describe_layout, how_to_set_layout};
use super::words::{Reading, WORDS};
use crate::map::{Details, Feature, FeatureKind, Hex, Icon, RouteKind};
use crate::text::{nearest, same, shortened};

pub fn has_key_headings(text: &str) -> bool {
    Table::has_key_headings(text)
}

pub fn read(text: &str, title: &str, draft: &mut Draft) -> Result<()> {
    let table = Table::parse(text)?;
    let plan = Plan::new(&table, draft)?;
    let rows = || table.data().map(|row| Fields { row, plan: &plan, headings: table.headings() });
    let records: Vec<(Record, Fields)> = rows().filter_map(|fields| Some((fields.record()?, fields))).collect();
    let whole_map =
        records.iter().find(|(record, fields)| *record == Record::Map && !fields.get(Column::Layout).is_empty());
    let stated =
        whole_map.map(|(_, map)| records::layout(map.get(Column::Layout)).with_context(|| map.place())).transpose()?;
    let (options, layout) = (draft.options, draft.options.layout(stated));
    if stated.or(options.beneath).is_none() && options.orientation.is_none() && options.offset.is_none() {
        let (taken, advice) = (describe_layout(layout), how_to_set_layout());
        draft.notes.say(&format!("A key does not say how its hexes lie; they are taken to be {taken}. {advice}"));
    }
    let own_title = whole_map.map(|(_, map)| map.get(Column::Feature)).filter(|title| !title.is_empty());
    draft.begin(own_title.unwrap_or(title), layout)?;
    for &(record, fields) in &records {
        records::read(record, fields, draft).with_context(|| fields.place())?;
    }
    table.above_headings().for_each(|row| note_skipped(row, draft));
    for (_, heading) in
        table.headings().iter().flat_map(|row| row.cells()).filter(|&(at, _)| plan.0[at] == Column::Skip)
    {
        draft.notes.add("Columns that are not read", heading);
    }
    let places = Places::new(&table, &plan, layout, draft)?;
    let mut above = None;
    for fields in rows().filter(|fields| fields.record().is_none()) {
        if let Some(at) = table.overrun(fields.row) {
            let remark =
                "A cell lacks its closing quote, so the rows below it, up to the next quote, are read as its text";
            ensure!(matches!(plan.0[at], Column::Key | Column::Other), "{}: {remark}", fields.place());
            draft.notes.add(&format!("{remark} and are in its hex's key. Mend the file at"), fields.place());
        }
        let hex = places.hex(fields.row).map_or_else(|| stray(fields, &places, above, draft), |hex| Ok(Some(hex)));
        above = hex.with_context(|| fields.place())?;
        if let Some(hex) = above {
            read_hex(hex, fields, draft).with_context(|| fields.place())?;
        }
    }
    Ok(())
}

/// A row, by what its columns hold.
#[derive(Clone, Copy)]
struct Fields<'a> {
    row: Row<'a>,
    plan: &'a Plan,
    headings: Option<Row<'a>>,
}

impl<'a> Fields<'a> {
    fn get(self, column: Column) -> &'a str {
        self.row.cells().find(|&(at, _)| self.plan.0[at] == column).map_or("", |(_, cell)| cell)
    }

    fn record(self) -> Option<Record> {
        let cell = self.get(Column::Record);
        (!cell.is_empty() && self.get(Column::Hex).is_empty()).then(|| cell.parse().ok())?
    }

    fn place(self) -> String {
        format!("line {}", self.row.line)
    }
}

fn yes_or_no(cell: &str) -> Option<bool> {
    match cell.to_lowercase().as_str() {
        "yes" | "y" | "true" | "x" | "1" | "✓" | "✔" | "wahr" | "vrai" => Some(true),
        "" | "no" | "n" | "false" | "0" | "falsch" | "faux" => Some(false),
        other => WORDS.is_placeholder(other).then_some(false),
    }
}

fn note_skipped(row: Row, draft: &mut Draft) {
    let opening = row.cells().next().map_or("", |(_, cell)| cell);
    draft.notes.add("Rows about no hex are left out", format!("line {} '{}'", row.line, shortened(opening, 24)));
}

/// A row that names no hex: more about the one above, as under merged cells; a title or total; or a mistake.
fn stray(fields: Fields, places: &Places, above: Option<Hex>, draft: &mut Draft) -> Result<Option<Hex>> {
    let (written, terrain) = (places.written(fields.row), fields.get(Column::Terrain));
    let is_mistake = match written.as_str() {
        "" => above.is_some() && draft.reading(terrain).is_some(),
        written => {
            let alone = fields.row.cells().nth(1).is_none();
            !alone && (written.starts_with(|c: char| c.is_ascii_digit()) || draft.reading(terrain).is_some())
        }
    };
    if is_mistake {
        bail!("'{}' is not a hex. Give the column, then the row: 0304, or 104.07 past 99", shortened(&written, 40));
    }
    if written.is_empty() && terrain.is_empty() && above.is_some() {
        draft.notes.add("Rows with no hex are added to the hex above", fields.place());
        return Ok(above);
    }
    note_skipped(fields.row, draft);
    Ok(None)
}

fn read_terrain(hex: Hex, name: &str, counts_as: &str, draft: &mut Draft) -> Result<()> {
    let stated: Option<Reading> = (!counts_as.is_empty()).then(|| counts_as.parse()).transpose().map_err(Error::msg)?;
    if name.is_empty() || stated.is_none() && WORDS.is_placeholder(name) {
        return draft.include(hex);
    }
    let name = if stated.is_none() { name.trim_end_matches('.') } else { name };
    // In "Plains, King's Highway" one part is the ground and the other a road.
    let parts = || name.split([',', ';', '/', '+', '&']).map(str::trim);
    let terrain = draft.terrain(name, |draft| {
        let ground: Vec<&str> = parts().filter(|part| draft.route_in(part).is_none()).collect();
        stated.or_else(|| draft.reading(&ground.join(" ")))
    })?;
    if stated.is_none() && draft.route_kind(name).is_some() {
        for (kind, part) in parts().filter_map(|part| Some((draft.route_in(part)?, part))).collect::<Vec<_>>() {
            draft.mark_route(hex, kind, part);
        }
    }
    match draft.painted(hex) {
        None => draft.paint(hex, terrain),
        Some(first) if first == terrain => Ok(()),
        Some(_) => {
            draft.notes.add("Hexes with two terrains keep the first, with the other in the key", hex.to_string());
            draft.add_key(hex, &format!("Terrain: {name}"))
        }
    }
}

fn read_hex(hex: Hex, fields: Fields, draft: &mut Draft) -> Result<()> {
    read_terrain(hex, fields.get(Column::Terrain), fields.get(Column::CountsAs), draft)?;
    let has_feature = read_features(hex, fields, draft)?;
    let (mut prose, mut remarks) = (String::new(), Vec::new());
    for (at, cell) in fields.row.cells() {
        let column = fields.plan.0[at];
        let used = match column {
            Column::Hex | Column::X | Column::Y | Column::Q | Column::R | Column::Skip => true,
            Column::S => fields.plan.position(Column::Q).is_some(),
            Column::Feature | Column::CountsAs => true,
            Column::Terrain => cell == fields.get(Column::Terrain),
            Column::Kind => has_feature && kind(cell).is_some(),
            Column::Icon => has_feature && cell.parse::<Icon>().is_ok(),
            Column::Range => has_feature && cell.parse::<u8>().is_ok(),
            Column::FeatureText => has_feature,
            Column::Secret => yes_or_no(cell).is_some(),
            Column::Key => {
                add_paragraph(&mut prose, cell);
                true
            }
            Column::Area if WORDS.is_placeholder(cell) => true,
            Column::Area => {
                draft.area(cell)?.hexes.insert(hex);
                true
            }
            Column::Routes | Column::Road | Column::Trail | Column::River | Column::Rail => {
                mark_routes(hex, column, cell, draft)
            }
            Column::Other | Column::Record | Column::Hexes | Column::Layout | Column::Miles => false,
            _ => {
                let mut used = false;
                draft.map().edit_details(hex, |details| used = set_detail(details, column, cell).is_some());
                used
            }
        };
        if !used && !WORDS.is_placeholder(cell) {
            let heading = fields.headings.map_or("", |row| row.get(at));
            let name = if heading.is_empty() { format!("column {}", at + 1) } else { heading.to_owned() };
            draft.notes.add("Cells that fit nowhere else are kept in the key", name);
            remarks.push(if heading.is_empty() { cell.to_owned() } else { format!("{heading}: {cell}") });
        }
    }
    add_paragraph(&mut prose, &remarks.join("\n"));
    if prose.is_empty() { Ok(()) } else { draft.add_key(hex, &prose) }
}

/// A word that only resembles "hidden" still hides, so that a slip tells the players nothing.
fn kind(cell: &str) -> Option<FeatureKind> {
    if cell.is_empty() {
        return None;
    }
    let hides = || WORDS.is_gm_only(&cell.replace([' ', '-'], "")) || nearest(cell, ["hidden", "secret"]).is_some();
    cell.parse().ok().or_else(|| hides().then_some(FeatureKind::Hidden))
}

/// Returns whether the row names any feature.
fn read_features(hex: Hex, fields: Fields, draft: &mut Draft) -> Result<bool> {
    let mut any = false;
    for (_, name) in fields.row.cells().filter(|&(at, _)| fields.plan.0[at] == Column::Feature) {
        let stated = kind(fields.get(Column::Kind));
        if stated.is_none() && WORDS.is_placeholder(name) {
            continue;
        }
        any = true;
        let kind = if yes_or_no(fields.get(Column::Secret)) == Some(true) {
            kind_of(true)
        } else {
            stated.unwrap_or(kind_of(false))
        };
        let repeats = |feature: &Feature| feature.kind == kind && same(&feature.name, name);
        if stated.is_none() && draft.map().details(hex).features.iter().any(repeats) {
            continue;
        }
        let icon = WORDS.icon(fields.get(Column::Icon)).or_else(|| WORDS.icon(name)).unwrap_or_default();
        let (range, text) = (fields.get(Column::Range).parse().ok(), tidy_prose(fields.get(Column::FeatureText)));
        draft.add_feature(hex, Feature { range, text, ..Feature::new(name, kind, icon) })?;
    }
    Ok(any)
}

/// Returns whether the cell says no more than that the hex has these routes.
fn mark_routes(hex: Hex, column: Column, cell: &str, draft: &mut Draft) -> bool {
    if let Some(&kind) = RouteKind::ALL.iter().find(|kind| kind.word() == column.word()) {
        let answer = yes_or_no(cell);
        if answer != Some(false) {
            draft.mark_route(hex, kind, "");
        }
        return answer.is_some();
    }
    cell.split([',', ';', '/']).map(str::trim).fold(true, |all, name| {
        let kind = draft.route_kind(name);
        kind.inspect(|&kind| draft.mark_route(hex, kind, name)).is_some() && all
    })
}

/// None if the cell is no value for its column.
fn set_detail(details: &mut Details, column: Column, cell: &str) -> Option<()> {
    match column {
        Column::ReadAloud => add_paragraph(&mut details.description, &tidy_prose(cell)),
        Column::Mark => details.marks.push(tidy_name(cell)),
        Column::Danger => details.danger = Some(cell.parse().ok()?),
        Column::Table => details.table = Some(tidy_name(cell)),
        Column::Dc => details.dc = Some(names::whole_number(cell)?.try_into().ok()?),
        Column::Encounter => details.encounter = Some(tidy_prose(cell)),
        Column::Haven => details.haven |= yes_or_no(cell)?,
        Column::Holy => details.holy |= yes_or_no(cell)?,
        Column::Opens => details.opens = Some(tidy_name(cell)),
        _ => return None,
    }
    Some(())
}
