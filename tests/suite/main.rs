mod generate;
mod history;
mod import_maps;
mod journeys;
mod random_commands;
mod saves;
mod support;
mod table_program;
