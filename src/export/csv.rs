//! A map as a spreadsheet that imports back to the same map. `docs/importing.md` describes the columns.

use std::fmt::{Display, Write};

use crate::import::maps::Reading;
use crate::import::maps::csv_key::{Column, ROW_FIRST, Record, needs_guard};
use crate::map::{Hex, Map, Perils, RouteKind, Terrain};

/// A row or more for each hex, then rows for the map as a whole, its areas and its routes.
pub fn csv(map: &Map) -> String {
    let mut sheet =
        Sheet { out: ::csv::Writer::from_writer(Vec::new()), row: vec![String::new(); Column::exported().len()] };
    Column::exported().iter().for_each(|&column| sheet.set(column, column));
    sheet.end_row();
    for (hex, terrain) in map.hexes().filter_map(|hex| Some((hex, map.terrain(hex)?))) {
        sheet.hex(map, hex, terrain);
    }
    let layout = map.layout();
    let order = if layout.row_first { ROW_FIRST } else { "" };
    sheet.set(Column::Feature, &map.info.title);
    sheet.set(Column::Layout, format!("{} {} {order}", layout.orientation, layout.shifted).trim_end());
    sheet.set_some(Column::Miles, map.info.hex_miles);
    sheet.set_hexes(&[map.bounds().first(), map.bounds().last()]);
    sheet.perils(Record::Map, "", &map.info.perils);
    map.areas.iter().for_each(|area| sheet.perils(Record::Area, &area.name, &area.perils));
    for route in map.routes() {
        sheet.set(Column::Record, Record::Route);
        sheet.set(Column::Routes, route.kind);
        sheet.set(Column::Feature, &route.name);
        sheet.set_flag(Column::Secret, route.secret);
        sheet.set_hexes(&route.hexes);
        sheet.end_row();
    }
    String::from_utf8_lossy(&sheet.out.into_inner().expect("writing to memory cannot fail")).into_owned()
}

struct Sheet {
    out: ::csv::Writer<Vec<u8>>,
    row: Vec<String>,
}

impl Sheet {
    fn set(&mut self, column: Column, value: impl Display) {
        let cell = &mut self.row[column as usize];
        write!(cell, "{value}").expect("writing to memory cannot fail");
        if needs_guard(cell) {
            cell.insert(0, '\'');
        }
    }

    fn set_some(&mut self, column: Column, value: Option<impl Display>) {
        value.into_iter().for_each(|value| self.set(column, value));
    }

    /// A plain number, which a spreadsheet may treat as one.
    fn set_number(&mut self, column: Column, number: Option<u8>) {
        self.row[column as usize] = number.map(|number| number.to_string()).unwrap_or_default();
    }

    fn set_flag(&mut self, column: Column, flag: bool) {
        self.set_some(column, flag.then_some("yes"));
    }

    fn set_hexes(&mut self, hexes: &[Hex]) {
        self.set(Column::Hexes, hexes.iter().map(Hex::to_string).collect::<Vec<_>>().join(" "));
    }

    fn end_row(&mut self) {
        self.out.write_record(&self.row).expect("every row has the same columns");
        self.row.iter_mut().for_each(String::clear);
    }

    fn hex(&mut self, map: &Map, hex: Hex, terrain: &Terrain) {
        let details = map.details(hex);
        let crosses = |kind: &&RouteKind| map.links(hex).sides(**kind).next().is_some();
        self.set(
            Column::Routes,
            RouteKind::ALL.iter().filter(crosses).map(|kind| kind.word()).collect::<Vec<_>>().join(", "),
        );
        self.set(Column::Terrain, &terrain.name);
        self.set(Column::CountsAs, Reading::of(terrain));
        self.set(Column::ReadAloud, &details.description);
        self.set(Column::Key, &details.key);
        self.set_some(Column::Danger, details.danger);
        self.set_some(Column::Table, details.table.as_ref());
        self.set_number(Column::Dc, details.dc);
        self.set_some(Column::Encounter, details.encounter.as_ref());
        self.set_flag(Column::Haven, details.haven);
        self.set_flag(Column::Holy, details.holy);
        self.set_some(Column::Opens, details.opens.as_ref());
        let mut areas: Vec<&str> = map.areas.over(hex).map(|area| area.name.as_str()).collect();
        areas.reverse();
        // 03-04 would read as column 3, row 4 in a key where every hex has the dash.
        let name = if hex.row < 0 { format!("{:02}.{:03}", hex.col, hex.row) } else { hex.to_string() };
        for at in 0..details.features.len().max(details.marks.len()).max(areas.len()).max(1) {
            self.set(Column::Hex, &name);
            self.set_some(Column::Mark, details.marks.get(at));
            self.set_some(Column::Area, areas.get(at));
            if let Some(feature) = details.features.get(at) {
                self.set(Column::Feature, &feature.name);
                self.set(Column::Kind, feature.kind);
                self.set(Column::Icon, feature.icon);
                self.set_number(Column::Range, feature.range);
                self.set(Column::FeatureText, &feature.text);
            }
            self.end_row();
        }
    }

    fn perils(&mut self, record: Record, area: &str, perils: &Perils) {
        self.set_some(Column::Danger, perils.danger);
        let by_terrain = perils.terrain_tables.iter().map(|(terrain, table)| (terrain.as_str(), Some(table)));
        for (terrain, table) in [("", perils.table.as_ref())].into_iter().chain(by_terrain) {
            self.set(Column::Record, record);
            self.set(Column::Area, area);
            self.set(Column::Terrain, terrain);
            self.set_some(Column::Table, table);
            self.end_row();
        }
    }
}
