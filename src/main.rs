//! Starts Parlor on a desktop.

fn main() {}
