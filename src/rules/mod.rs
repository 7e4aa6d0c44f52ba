//! The rules of play. Pure: no terminal, file, clock or global randomness.

pub mod dice;
pub mod formula;
pub mod table;
