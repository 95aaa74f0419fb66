//! Durak through its public interface.

#[path = "../laws/mod.rs"]
mod laws;

mod faults;
mod players;
mod reference;
mod rules;
mod tables;
