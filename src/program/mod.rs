//! Source in any spelling, made runnable.
