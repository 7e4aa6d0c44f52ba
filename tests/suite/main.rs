mod generate;
mod history;
mod import_maps;
mod journeys;
mod support;
mod table_program;
