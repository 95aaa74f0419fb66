//! Whole games played through the real UI, without a display. One binary, so that it links once.

mod backup;
mod dreidel;
mod driver;
mod durak;
mod monkey;
mod quiz;
mod shell;
mod soft_keyboard;
