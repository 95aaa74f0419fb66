//! What a desktop and Android have in common: threads, sockets, a data folder, a sound device and fonts.

mod device;
mod folder;
mod sockets;
mod speaker;
mod threads;

use std::sync::Arc;

use slint::fontique_011::fontique::Blob;

pub(super) use self::device::{Device, Host, read_limited};
pub use self::folder::Folder;
pub use self::sockets::Sockets;
pub use self::threads::Threads;

/// Gives Slint the app's own fonts. Inter has no Hebrew, and older Androids have no font for it or for
/// the suits that Slint can find. The site has the same ones, cut up by web/tools/fonts.js.
pub fn bundle_fonts() {
    use dejavu::{sans, sans_mono};
    let inter = damascene_fonts_inter::INTER_VARIABLE;
    for font in [inter, sans::regular(), sans::bold(), sans_mono::regular()] {
        super::fonts::add(Blob::new(Arc::new(font)), None);
    }
}
