//! The core, as the page's workers call it.

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    /// The worker's. Takes progress as JSON, and says whether to go on.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(progress: &str) -> bool;

    /// Without this, a panic would look to the worker just as a lack of memory does.
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);

    #[wasm_bindgen(js_name = fetchWords)]
    fn fetch_words() -> String;
}

#[wasm_bindgen(start)]
fn start() {
    #[cfg(target_family = "wasm")]
    antgolf::FETCH_WORDS.get_or_init(|| fetch_words);
    std::panic::set_hook(Box::new(|panic| {
        report_panic(panic.payload_as_str().unwrap_or_default());
    }));
}

/// Answers a request. Both are JSON.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    match cfg!(feature = "search") {
        true => antgolf::playground(request, &report_progress),
        false => antgolf::playground_without_search(request, &report_progress),
    }
}
