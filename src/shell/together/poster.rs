//! The way into a room, as a screen shows it: a QR code, and the same in words.

use qrcodegen::{QrCode, QrCodeEcc};
use relay::{Address, Code};
use serde::{Deserialize, Serialize};
use slint::{Image, Rgb8Pixel, SharedPixelBuffer, SharedString};

use crate::shell::Shell;
use crate::ui::InviteAdapter;

/// The white border that a scanner needs, in modules.
const QUIET_ZONE: i32 = 4;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Poster {
    pub(super) address: Address,
    pub(super) code: Code,
}

impl Poster {
    pub(crate) fn show(poster: Option<&Self>, shell: &Shell) {
        let adapter = shell.global::<InviteAdapter>();
        let Some(Self { address, code }) = poster else {
            return adapter.set_code(SharedString::new());
        };
        let (typed, digits) =
            (left_to_right(&typed(address.join_page())), left_to_right(&format!("{code:#}")));
        if (adapter.get_address(), adapter.get_code()) != (typed.clone(), digits.clone()) {
            adapter.set_qr(qr(&address.link(*code)).unwrap_or_default());
            adapter.set_address(typed);
            adapter.set_code(digits);
        }
    }
}

/// An address without its scheme, where it means the same without.
pub(super) fn typed(address: String) -> String {
    let bare = address.split_once("://").map_or("", |(_, bare)| bare);
    if bare.parse::<Address>() == address.parse() { bare.to_owned() } else { address }
}

/// In Hebrew, the two halves of a code would otherwise change places.
pub(super) fn left_to_right(text: &str) -> SharedString {
    slint::format!("\u{2066}{text}\u{2069}")
}

fn qr(link: &str) -> Option<Image> {
    let code = QrCode::encode_text(link, QrCodeEcc::Medium).ok()?;
    let side = code.size() + 2 * QUIET_ZONE;
    let mut pixels = SharedPixelBuffer::<Rgb8Pixel>::new(side as u32, side as u32);
    for (at, pixel) in (0..).zip(pixels.make_mut_slice()) {
        let shade =
            if code.get_module(at % side - QUIET_ZONE, at / side - QUIET_ZONE) { 0 } else { 255 };
        *pixel = Rgb8Pixel::new(shade, shade, shade);
    }
    Some(Image::from_rgb8(pixels))
}
