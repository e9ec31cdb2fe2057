//! Numbers, strings and lists.
