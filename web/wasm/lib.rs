//! The core, as the page's workers call it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker's. Takes a search's progress as JSON, and says whether to go on.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(progress: &str) -> bool;
}

/// Answers a request. Both are JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    antgolf::playground(request, &report_progress)
}
