//! Durak, played through the real UI.
