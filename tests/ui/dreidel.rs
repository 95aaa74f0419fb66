//! Dreidel, played through the real UI.
