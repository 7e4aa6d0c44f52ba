mod generate;
mod history;
mod import_maps;
mod support;
mod table_program;
