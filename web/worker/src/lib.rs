//! The jobs, for a browser's Worker. It holds the computer players and the readers of files, and no UI.

use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Does the job that `request` describes, and returns its reply.
#[wasm_bindgen]
pub fn perform(request: &[u8]) -> Result<Vec<u8>, JsError> {
    Ok(parlor_jobs::perform(request)?)
}
