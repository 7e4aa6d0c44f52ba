mod generate;
mod history;
mod support;
