//! Turns the cards' and portraits' vector art into pixels, once for each size. The software renderer
//! would do that again for every picture in every frame, which is far too slow for a deal.

use std::collections::HashMap;

use slint::Image;

use crate::shell::{Shell, index};
use crate::ui::{Artwork, Bitmaps};

/// Resizing the window asks for ever new sizes, so the cache starts again when it holds this many.
const MOST_KEPT: usize = 200;

macro_rules! drawings {
    ($($name:literal),*) => {
        &[$(include_str!(concat!("../../assets/art/", $name, ".svg"))),*]
    };
}

/// The drawings of one kind, and their height over their width.
fn drawings(kind: Artwork) -> (&'static [&'static str], f32) {
    match kind {
        Artwork::Back => (drawings!("card-back"), 1.4),
        Artwork::Suit => {
            (drawings!("suits/clubs", "suits/diamonds", "suits/hearts", "suits/spades"), 1.0)
        }
        Artwork::Court => (drawings!("courts/jack", "courts/queen", "courts/king"), 1.5),
        Artwork::Robe => (drawings!("courts/robe"), 1.5),
        Artwork::Portrait => {
            let faces = drawings!(
                "faces/masha",
                "faces/boris",
                "faces/olga",
                "faces/ivan",
                "faces/vera",
                "faces/grisha",
                "faces/you"
            );
            (faces, 1.0)
        }
    }
}

pub(super) fn connect(shell: &Shell) {
    let mut cache = HashMap::new();
    shell.global::<Bitmaps>().on_draw(move |kind, index, width| {
        if cache.len() >= MOST_KEPT {
            cache.clear();
        }
        let drawn = || draw(kind, index, width).unwrap_or_default();
        cache.entry((kind as u8, index, width)).or_insert_with(drawn).clone()
    });
}

fn draw(kind: Artwork, which: i32, width: i32) -> Option<Image> {
    let (sources, aspect) = drawings(kind);
    // Slint turns an SVG into pixels only at its own size, so it gets the size that is wanted.
    let (_, drawing) = sources.get(index(which))?.split_once("viewBox")?;
    let height = (width as f32 * aspect).round();
    let sized = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox{drawing}"#
    );
    let pixels = Image::load_from_svg_data(sized.as_bytes()).ok()?.to_rgba8_premultiplied()?;
    Some(Image::from_rgba8_premultiplied(pixels))
}

#[cfg(test)]
mod tests {
    use super::Artwork::*;
    use super::{draw, drawings};

    #[test]
    fn every_drawing_comes_out_at_the_size_asked_for() {
        for (kind, height) in [(Back, 56), (Suit, 40), (Court, 60), (Robe, 60), (Portrait, 40)] {
            for (index, _) in (0..).zip(drawings(kind).0) {
                let pixels = draw(kind, index, 40).and_then(|image| image.to_rgba8()).unwrap();
                assert_eq!((pixels.width(), pixels.height()), (40, height));
                assert!(pixels.as_slice().iter().filter(|pixel| pixel.a == 255).count() > 200);
            }
        }
    }
}
