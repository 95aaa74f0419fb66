//! The relay, through real sockets on loopback.

mod driver;
mod limits;
mod line;
mod nginx;
mod pages;
mod program;
mod rooms;
