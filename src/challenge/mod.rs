//! Test tables, challenge folders, entries and scores.
