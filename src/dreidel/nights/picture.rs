//! The picture of a season's champion: composed as SVG, drawn, and saved as PNG.

use std::fmt::Write;

use parlor_jobs::picture::{Encode, Pixels};
use parlor_jobs::print::{Letter, Lettering};
use slint::{Color, Model, SharedString};

use super::Nights;
use crate::dreidel::data::calendar::NIGHTS;
use crate::shell::{draw_svg, index, svg_of};
use crate::ui::{Art, DreidelNightWords, Paint, Theme};

/// The picture is a square of this many pixels.
const SIDE: i32 = 1080;
/// The most emblems that stand side by side.
const MOST_EMBLEMS: usize = 5;
const GOLD: &str = "#f6cb57";
const CREAM: &str = "#fbf3e2";
/// The baseline, size and colour of the season, the title, the names and the figures.
const LINES: [(f32, f32, &str); 4] =
    [(490.0, 48.0, CREAM), (570.0, 60.0, GOLD), (900.0, 100.0, GOLD), (980.0, 36.0, CREAM)];

impl Nights {
    pub(super) fn save_picture(&mut self, at: usize) {
        let Some(season) = self.seasons().get(at).map(|season| self.row(season)) else { return };
        let champions = Vec::from_iter(season.scores.iter().take(index(season.champions)));
        let Some(first) = champions.first() else { return };
        let words = self.shell.global::<DreidelNightWords>();
        let name = format!(
            "{}.png",
            words.invoke_file_name(self.shell.date().date_naive().to_string().into())
        );
        let lines = [
            season.title,
            words.invoke_champion(season.champions),
            season.leaders,
            words.invoke_feats(first.figures.clone()),
        ];
        let (drawings, paints) =
            (self.shell.global::<Art>().get_emblems(), self.shell.global::<Paint>().get_players());
        let emblem = |emblem| drawings.row_data(emblem).zip(paints.row_data(emblem));
        let emblems = Vec::from_iter(
            champions.iter().take(MOST_EMBLEMS).filter_map(|score| emblem(index(score.emblem))),
        );
        let lettered = self.this.call1(move |nights, lines: Option<Vec<Lettering>>| {
            if let Some(pixels) = lines.and_then(|lines| draw(&compose(&emblems, &lines))) {
                nights.save_png(name.clone(), pixels);
            }
        });
        let job = Letter {
            lines: lines.map(String::from).into(),
            rtl: self.shell.global::<Theme>().get_rtl(),
        };
        self.picture = Some(self.shell.run(&job, lettered));
    }

    fn save_png(&mut self, name: String, pixels: Pixels) {
        let encoded =
            self.this.call1(move |nights, png: Option<Result<parlor_jobs::ByteBuf, _>>| {
                if let Some(Ok(png)) = png {
                    nights.shell.save_file(&name, png.into_vec());
                }
            });
        self.picture = Some(self.shell.run(&Encode(pixels), encoded));
    }
}

/// The picture is opaque, so premultiplying has changed no pixel.
fn draw(svg: &str) -> Option<Pixels> {
    let pixels = draw_svg(svg, SIDE)?.to_rgba8_premultiplied()?;
    Some(Pixels {
        width: pixels.width(),
        height: pixels.height(),
        rgba: pixels.as_bytes().to_vec().into(),
    })
}

/// People's names reach it only as outlines, so nothing has to be escaped.
fn compose(emblems: &[(SharedString, Color)], lines: &[Lettering]) -> String {
    let place = |name: &str, x: f32, y: f32, scale: f32| {
        format!(
            r#"<g transform="translate({x} {y}) scale({scale})">{}</g>"#,
            svg_of(name).unwrap_or_default()
        )
    };
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{SIDE}" height="{SIDE}">
        <radialGradient id="night" cy="0.25" r="0.9"><stop stop-color="#2f49a5"/><stop offset="1" stop-color="#080c24"/></radialGradient>
        <rect width="100%" height="100%" fill="url(#night)"/>
        <rect x="24" y="24" width="1032" height="1032" rx="36" fill="none" stroke="{GOLD}" stroke-width="4"/>"##
    );
    let cups = (0..=NIGHTS).filter(|&cup| cup != NIGHTS / 2).map(|cup| 2.0 + 24.0 * f32::from(cup));
    let candles: String =
        cups.flat_map(|x| ["candle", "flame"].map(|name| place(name, x, 12.0, 1.0))).collect();
    let mut add = |part: std::fmt::Arguments| svg.write_fmt(part).expect("a string takes any text");
    add(format_args!(
        r#"<g transform="translate(324 50) scale(1.8)">{}{candles}</g>"#,
        place("menorah", 0.0, 0.0, 1.0)
    ));
    for (x, y, scale) in
        [(90.0, 330.0, 0.8), (160.0, 300.0, 1.1), (910.0, 330.0, 0.8), (810.0, 300.0, 1.1)]
    {
        add(format_args!("{}", place("coin", x, y, scale)));
    }
    for (at, (name, paint)) in emblems.iter().enumerate() {
        let x = 540.0 + 200.0 * (at as f32 - (emblems.len() - 1) as f32 / 2.0);
        let fill = format!("rgb({},{},{})", paint.red(), paint.green(), paint.blue());
        add(format_args!(
            r#"<circle cx="{x}" cy="700" r="90" fill="{fill}"/>{}"#,
            place(name, x - 60.0, 640.0, 5.0)
        ));
    }
    for (Lettering { path, width }, (y, size, ink)) in lines.iter().zip(LINES) {
        let size = size.min(940.0 / width);
        let x = 540.0 - size * width / 2.0;
        add(format_args!(
            r#"<path transform="translate({x} {y}) scale({size})" d="{path}" fill="{ink}" stroke="{ink}" stroke-width="0.025"/>"#
        ));
    }
    svg + "</svg>"
}
