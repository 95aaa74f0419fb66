//! The editor, of boards and of banks, and the steps that its tests share.

mod bank;
mod board;
mod form;
mod moves;
mod tour;

use serde_json::Value;

use super::*;

/// The board [`SHEET`], in the editor.
fn editor(size: Size) -> Parlor {
    let app = menu(size);
    keep_and_edit(&app, "Pets", SHEET);
    app
}

/// From the menu to the editor of a file's questions.
fn keep_and_edit(app: &Parlor, name: &str, content: &str) {
    open_file(app, name, content);
    for label in ["Keep for later", name, "Edit"] {
        work(app, label);
    }
}

/// Taps, and waits for the jobs and writes that follow.
#[track_caller]
fn work(app: &Parlor, label: &str) {
    app.tap(label);
    rest(app);
}

/// Long enough for a search to start, and for one job to lead to the next.
fn rest(app: &Parlor) {
    for _ in 0..3 {
        app.settle();
        app.wait(100);
    }
    app.settle();
}

/// The only file of a folder.
fn stored(app: &Parlor, folder: &str) -> Value {
    let file = app.device.files().into_iter().find(|name| name.starts_with(folder));
    app.device.json(&file.unwrap())
}

fn board(app: &Parlor) -> Value {
    stored(app, "quiz/boards/")["board"].take()
}

fn tile(app: &Parlor, column: usize, row: usize) -> Value {
    board(app)["topics"][column]["questions"][row].take()
}

fn type_on(app: &Parlor, keys: &str) {
    keys.chars().for_each(|key| _ = app.key(key));
}

/// A PNG of coloured bands. Each `shade` gives another.
fn picture(shade: u8) -> PickedFile {
    let (width, height, mut bytes) = (240, 160, Vec::new());
    let pixel = |at: u32| [shade, (at % width / 30 * 32) as u8, (at / width / 40 * 64) as u8];
    let pixels: Vec<u8> = (0..width * height).flat_map(pixel).collect();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    PickedFile { name: "bands.png".into(), bytes }
}

fn pick_picture(app: &Parlor, file: PickedFile) {
    app.device.file_to_pick.replace(Some(file));
    app.tap("Add a picture");
    work(app, "From a file");
}
