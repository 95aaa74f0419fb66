//! The code that Slint generates from the files of this folder, in a crate of its own so that a change
//! to the app does not compile it again. It serves the app alone, and may change in any release.

slint::include_modules!();
