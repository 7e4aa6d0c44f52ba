//! The rules of play. Pure: no terminal, file, clock or global randomness.
//!
//! A [`Turn`] is a draft of the campaign, and each file here adds one subject's rules to it.

pub mod answer;
pub mod book;
pub mod calendar;
pub mod character;
pub mod check;
pub mod clock;
pub mod day;
pub mod dice;
pub mod downtime;
pub mod encounters;
pub mod event;
pub mod formula;
mod health;
mod itinerary;
pub mod jobs;
pub mod journey;
pub mod knowledge;
mod marching;
mod navigation;
mod placing;
pub mod play;
pub mod price;
mod rest;
pub mod route;
pub mod sight;
pub mod stores;
pub mod table;
pub mod travel;
mod turn;
pub mod weather;
pub mod world;

pub use turn::{Done, Refusal, Tally, Turn, Voice};
