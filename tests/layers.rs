//! Imports in src/ point one way, and only the platform asks what system it is on.

use std::fs;
use std::path::{Path, PathBuf};

/// From the bottom. A module may name those of earlier layers, but no other of its own.
const LAYERS: [&[&str]; 5] =
    [&["sound"], &["platform"], &["storage"], &["shell"], &["dreidel", "durak", "quiz"]];

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files_under(entry.unwrap().path())).collect(),
        Err(_) => vec![path],
    }
}

/// The name and the text of each file in a module's folder.
fn sources(module: &str) -> Vec<(PathBuf, String)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    let read = |file: PathBuf| (file.clone(), fs::read_to_string(file).unwrap());
    files_under(folder).into_iter().map(read).collect()
}

#[test]
fn imports_point_one_way() {
    for (level, layer) in LAYERS.iter().enumerate() {
        for &module in *layer {
            let allowed = [&LAYERS[..level].concat()[..], &[module, "ui"]].concat();
            for (file, text) in sources(module) {
                for path in text.split("crate::").skip(1) {
                    let named = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                    assert!(allowed.contains(&named), "{} names crate::{named}", file.display());
                }
            }
        }
    }
}

#[test]
fn only_the_platform_asks_for_the_system() {
    for module in LAYERS.concat().into_iter().filter(|&module| module != "platform") {
        for (file, text) in sources(module) {
            let is_test = file.to_string_lossy().ends_with("tests.rs");
            let mut conditions = text.lines().filter(|line| line.contains("cfg"));
            assert!(
                is_test || conditions.all(|line| line.contains("(test)")),
                "{}",
                file.display()
            );
        }
    }
}
