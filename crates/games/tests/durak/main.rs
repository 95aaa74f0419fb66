//! Durak through its public interface.

#[path = "../laws/mod.rs"]
mod laws;

mod endings;
mod faults;
mod players;
mod reference;
mod rules;
mod tables;
mod teams;
