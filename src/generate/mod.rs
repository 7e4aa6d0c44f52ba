//! New maps, and features for old ones.
