//! The core, as the page's workers call it.
