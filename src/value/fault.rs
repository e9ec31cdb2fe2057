//! Why a program stopped.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::Range;
use std::time::Duration;

use super::ByteSize;

pub type Result<T> = std::result::Result<T, Fault>;

/// A fault is boxed, so that a result is no larger than a value.
#[derive(Debug, Clone, PartialEq)]
pub struct Fault(Box<Details>);

#[derive(Debug, Clone, PartialEq)]
struct Details {
    cause: Cause,
    site: Option<Site>,
}

#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Cause {
    #[error("no meaning for these types")]
    Types,
    #[error("{0}")]
    Invalid(Cow<'static, str>),
    #[error("{0}")]
    Limit(Limit),
    #[error("interrupted")]
    Interrupted,
    /// Not an error: unwinds to the innermost loop, or ends the program.
    #[error("break")]
    Break,
}

#[derive(Debug, Clone, Copy, PartialEq, thiserror::Error)]
pub enum Limit {
    #[error("over the step limit of {0} (--max-steps)")]
    Steps(u64),
    #[error("over the time limit of {} s", .0.as_secs_f64())]
    Time(Duration),
    #[error("over the memory limit of {} (--max-memory)", ByteSize(*.0))]
    Memory(usize),
    #[error("over the output limit of {} (--max-output)", ByteSize(*.0))]
    Output(usize),
    #[error("over the integer size limit of {0} bits")]
    IntegerSize(usize),
    #[error("over the call depth limit of {0}")]
    CallDepth(usize),
    #[error("over the limit of {0} `run`s within one another")]
    RunDepth(usize),
    #[error("over the value nesting limit of {0} lists")]
    ValueNesting(usize),
}

/// The command at which a program stopped.
#[derive(Debug, Clone, PartialEq)]
pub struct Site {
    pub command: &'static str,
    pub span: Range<usize>,
    /// Short descriptions of the command's arguments.
    pub arguments: Vec<String>,
}

thread_local! {
    static SPARE: Cell<Option<Fault>> = const { Cell::new(None) };
}

impl Fault {
    pub fn invalid(message: impl Into<Cow<'static, str>>) -> Self {
        Cause::Invalid(message.into()).into()
    }

    pub fn no_items() -> Self {
        Self::invalid("there are no items")
    }

    pub fn cause(&self) -> &Cause {
        &self.0.cause
    }

    /// Whether the run was cut off, rather than ended by the program.
    pub fn is_limit(&self) -> bool {
        matches!(self.cause(), Cause::Limit(_) | Cause::Interrupted)
    }

    /// Keeps this fault's box for the next fault, because most of a search's candidates fail.
    #[inline]
    pub fn recycle(self) {
        SPARE.set(Some(self));
    }

    pub fn site(&self) -> Option<&Site> {
        self.0.site.as_ref()
    }

    /// Records where the fault happened, unless an inner command has done so already.
    #[cold]
    pub fn at(mut self, site: impl FnOnce() -> Site) -> Self {
        if self.0.cause != Cause::Break {
            self.0.site.get_or_insert_with(site);
        }
        self
    }
}

impl From<Cause> for Fault {
    #[cold]
    fn from(cause: Cause) -> Self {
        match SPARE.take() {
            Some(mut spare) => {
                *spare.0 = Details { cause, site: None };
                spare
            }
            None => Self(Box::new(Details { cause, site: None })),
        }
    }
}

impl From<Limit> for Fault {
    fn from(limit: Limit) -> Self {
        Cause::Limit(limit).into()
    }
}

impl std::fmt::Display for Fault {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.cause().fmt(formatter)
    }
}

impl std::error::Error for Fault {}
