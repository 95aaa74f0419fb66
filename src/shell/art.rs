//! Turns the vector art into pixels, once for each size.
//!
//! Left to Slint, the software renderer would do that for every picture in every frame, and in a browser
//! pictures would come late, with their half-transparent parts opaque.

use std::collections::HashMap;

use resvg::tiny_skia::{PixmapMut, Transform};
use resvg::usvg::{Options, Tree};
use slint::{Image, Rgba8Pixel, SharedPixelBuffer};

use super::Shell;
use crate::ui::Bitmaps;

/// Resizing the window asks for ever new sizes, so the cache starts again when it holds this many.
const MOST_KEPT: usize = 400;
/// Wider than any picture on any screen.
const WIDEST: i32 = 4096;

macro_rules! drawings {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($((
            concat!($folder, $name),
            include_str!(concat!("../../assets/art/", $folder, $name, ".svg")),
        ),)*)*]
    };
}

/// Every SVG file of assets/art, by the name that ui/art.slint gives it.
const DRAWINGS: &[(&str, &str)] = drawings! {
    "": "candle" "card-back" "coin" "epaulette" "flame" "logo" "menorah";
    "courts/": "jack" "king" "queen" "robe";
    "effects/": "all" "half" "nothing" "pay";
    "emblems/": "candle" "crown" "dove" "fish" "flower" "heart" "jug" "leaf" "lion" "moon" "star" "sun";
    "faces/": "boris" "grisha" "ivan" "masha" "olga" "vera" "you"
        "person-1" "person-2" "person-3" "person-4" "person-5" "person-6" "person-7";
    "icons/": "back" "book" "bulb" "cap" "chart" "check" "close" "copy" "cross" "dash" "down" "edit"
        "enlarge" "eye" "first" "flag" "folder" "fool" "forward" "fraction" "grip" "hand" "home" "info"
        "list" "menu" "minus" "paste" "pause" "people" "person-add" "picture" "play" "plus" "puzzle"
        "redo" "refresh" "robot" "root" "save" "search" "settings" "shield" "skip" "sword" "timer" "trash"
        "trophy" "undo" "up" "warning";
    "letters/": "gimel" "hey" "nun" "pe" "shin";
    "suits/": "clubs" "diamonds" "hearts" "spades";
};

pub(super) fn connect(shell: &Shell) {
    let mut cache = HashMap::new();
    shell.global::<Bitmaps>().on_draw(move |name, width| {
        if cache.len() >= MOST_KEPT {
            cache.clear();
        }
        let drawn = || draw(&name, width).unwrap_or_default();
        cache.entry((name.clone(), width)).or_insert_with(drawn).clone()
    });
}

fn draw(name: &str, width: i32) -> Option<Image> {
    draw_svg(svg_of(name)?, width)
}

/// The source of the drawing that ui/art.slint names so.
pub(crate) fn svg_of(name: &str) -> Option<&'static str> {
    DRAWINGS.iter().find(|(own, _)| *own == name).map(|&(_, source)| source)
}

/// A drawing, this many pixels wide.
pub(crate) fn draw_svg(source: &str, width: i32) -> Option<Image> {
    let tree = Tree::from_str(source, &Options::default()).ok()?;
    let size = tree.size().to_int_size().scale_to_width(width.min(WIDEST).try_into().ok()?)?;
    let scale = size.width() as f32 / tree.size().width();
    let (width, height) = (size.width(), (tree.size().height() * scale).round() as u32);
    let mut pixels = SharedPixelBuffer::<Rgba8Pixel>::new(width, height);
    let mut canvas = PixmapMut::from_bytes(pixels.make_mut_bytes(), width, height)?;
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut canvas);
    Some(Image::from_rgba8_premultiplied(pixels))
}

#[cfg(test)]
mod tests {
    use super::{DRAWINGS, draw};

    #[test]
    fn every_name_in_the_ui_is_a_drawing_and_every_drawing_is_named() {
        let mut named: Vec<_> =
            include_str!("../../ui/art.slint").split('"').skip(1).step_by(2).collect();
        named.retain(|name| !name.is_empty());
        let mut drawn: Vec<_> = DRAWINGS.iter().map(|&(name, _)| name).collect();
        named.sort_unstable();
        named.dedup();
        drawn.sort_unstable();
        assert_eq!(named, drawn);
    }

    #[test]
    fn every_drawing_comes_out_at_the_width_asked_for_and_in_its_own_shape() {
        for (name, _) in DRAWINGS {
            let height = match *name {
                "card-back" => 84,
                "menorah" => 50,
                "candle" | "flame" => 90,
                court if court.starts_with("courts/") => 90,
                _ => 60,
            };
            let pixels = draw(name, 60).unwrap().to_rgba8_premultiplied().unwrap();
            assert_eq!((pixels.width(), pixels.height()), (60, height), "{name}");
            assert!(pixels.as_slice().iter().filter(|pixel| pixel.a == 255).count() > 40, "{name}");
        }
        assert!(draw("coin", 0).is_none() && draw("coin", -3).is_none());
    }
}
