//! Text and pictures from the desktop's clipboard.

use std::io;

use arboard::{Clipboard, Error, ImageData};
use parlor_jobs::picture::{Add, MOST_BYTES, Pixels};

use super::dialogs;
use crate::platform::Paste;

pub(super) fn text() -> Result<String, Error> {
    Ok(if_any(Clipboard::new()?.get_text())?.unwrap_or_default())
}

pub(super) fn picture(paste: Paste) -> io::Result<Option<Add>> {
    let mut clipboard = Clipboard::new().map_err(io::Error::other)?;
    if paste == Paste::Keys && clipboard.get_text().is_ok_and(|text| !text.is_empty()) {
        return Ok(None);
    }
    // A file that was copied in a file manager may come with a picture of its icon, so it goes first.
    let files = clipboard.get().file_list().unwrap_or_default();
    if let Some(path) = files.iter().find(|path| path.is_file()) {
        return Ok(Some(Add::File(dialogs::read(path, MOST_BYTES)?.bytes.into())));
    }
    let pixels = |ImageData { width, height, bytes }: ImageData| {
        let [width, height] = [width, height].map(|side| side.try_into().unwrap_or(u32::MAX));
        Add::Pixels(Pixels { width, height, rgba: bytes.into_owned().into() })
    };
    Ok(if_any(clipboard.get_image()).map_err(io::Error::other)?.map(pixels))
}

fn if_any<T>(content: Result<T, Error>) -> Result<Option<T>, Error> {
    match content {
        Err(Error::ContentNotAvailable) => Ok(None),
        content => content.map(Some),
    }
}
