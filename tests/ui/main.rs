//! Whole games played through the real UI, without a display. One binary, so that it links once.

mod backup;
mod double_clicks;
mod dreidel;
mod driver;
mod durak;
mod joining;
mod limits;
mod monkey;
mod quiz;
mod released;
mod shell;
mod soft_keyboard;
