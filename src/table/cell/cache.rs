//! Caches facts about cells. A table has hundreds of readings, which share most of their cells.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashMap;

/// Bounds the text that is kept.
const MAX_BYTES: usize = 1 << 18;

#[derive(Default)]
pub struct CellCache<T> {
    known: RefCell<FxHashMap<String, T>>,
    bytes: Cell<usize>,
}

impl<T: Copy> CellCache<T> {
    pub fn get(&self, text: &str, find: impl FnOnce(&str) -> T) -> T {
        if let Some(found) = self.known.borrow().get(text) {
            return *found;
        }
        let found = find(text);
        let mut known = self.known.borrow_mut();
        if self.bytes.get() > MAX_BYTES {
            known.clear();
            self.bytes.set(0);
        }
        if text.len() < MAX_BYTES / 16 {
            self.bytes.set(self.bytes.get() + text.len() + 32);
            known.insert(text.to_owned(), found);
        }
        found
    }
}
