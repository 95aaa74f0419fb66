//! Writes the JavaScript that goes with a WebAssembly module: `parlor-bindgen MODULE FOLDER`.
//!
//! This is `wasm-bindgen --target web`, without the test runner and its server, which would be most of
//! the time that `cargo install wasm-bindgen-cli` takes.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        return Err("usage: parlor-bindgen MODULE FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}
