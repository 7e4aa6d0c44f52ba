mod generate;
mod history;
mod support;
mod table_program;
