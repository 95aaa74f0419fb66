//! A browser. Each file here has its counterpart in web/page, which calls the browser itself.

mod browser;
mod database;
mod line;
mod outline;
mod page;
mod promise;

use std::process::ExitCode;
use std::rc::Rc;

use slint::{ComponentHandle, PlatformError};
use wasm_bindgen::prelude::wasm_bindgen;

use self::browser::Browser;
use self::page::Page;
use super::Program;
use crate::ui::Nav;

#[wasm_bindgen(raw_module = "./curtain.js")]
extern "C" {
    #[wasm_bindgen(js_name = showCrash)]
    fn show_crash(cause: &str);
}

/// Starts the app in the page's canvas, and returns while it goes on running.
pub fn run<P: Program>() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| show_crash(&panic.to_string())));
    match show::<P>() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            show_crash(&error.to_string());
            ExitCode::FAILURE
        }
    }
}

fn show<P: Program>() -> Result<(), PlatformError> {
    let backend = i_slint_backend_winit::Backend::builder().with_spawn_event_loop(true).build()?;
    slint::platform::set_platform(Box::new(backend)).map_err(PlatformError::SetPlatformError)?;
    let app = P::start(Rc::new(Browser::new()))?;
    let window = app.window().clone_strong();
    window.global::<Nav>().set_in_browser(true);
    Page::attach(Box::new(app))?;
    window.show()?;
    slint::run_event_loop_until_quit()
}
