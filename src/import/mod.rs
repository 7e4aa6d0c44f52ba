//! Other tools' maps and tables, read as data.

pub mod maps;
pub mod rules;
pub mod source;
pub mod tables;
