//! The rules as data: a travel system for each map, and customs for the whole campaign.

mod checking;
mod customs;
mod file;
mod system;

pub use customs::*;
pub use file::{BUILT_IN, RuleBook, built_in_text};
pub use system::*;
