//! Quiz, played through the real UI.
