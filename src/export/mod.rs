//! Maps and campaigns as files for other tools.

pub mod csv;
pub mod text_mapper;
