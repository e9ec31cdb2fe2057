//! The names that a row may use without importing them.

pub use crate::machine::{
    Command, Form, Gives::*, IntOp::*, Op::*, Overload, Reduction::*, Run::*, Traits,
};
