//! A program's inputs, which cycle, and may be read only when needed.

use crate::value::{Fault, Result, Value};

type InputReader = Box<dyn FnMut() -> Result<Option<Value>>>;

#[derive(Default)]
pub struct Inputs {
    known: Vec<Value>,
    /// This becomes `None` once every input has been read.
    reader: Option<InputReader>,
    /// With no inputs at all, taking one is this error instead of `""`.
    error_if_none: Option<&'static str>,
}

impl Inputs {
    pub fn given(known: Vec<Value>) -> Self {
        Self {
            known,
            ..Self::default()
        }
    }

    pub fn lazy(reader: impl FnMut() -> Result<Option<Value>> + 'static) -> Self {
        Self {
            reader: Some(Box::new(reader)),
            ..Self::default()
        }
    }

    pub fn or_fail_with(mut self, error_if_none: &'static str) -> Self {
        self.error_if_none = Some(error_if_none);
        self
    }

    /// The input at a position, if finding it needs no reading.
    #[inline(always)]
    pub(super) fn peek(&self, position: usize) -> Option<&Value> {
        match (self.known.get(position), &self.reader) {
            (known @ Some(_), _) | (known, Some(_)) => known,
            (None, None) if self.known.len() == 1 => self.known.first(),
            (None, None) => self.known.get(position.checked_rem(self.known.len())?),
        }
    }

    /// How many there are, if all have been read.
    pub(super) fn known_count(&self) -> Option<usize> {
        self.reader.is_none().then_some(self.known.len())
    }

    /// Reads up to a position, and gives the index of the input that the position cycles to.
    pub(super) fn locate(&mut self, position: usize) -> Result<usize> {
        while let Some(reader) = self
            .reader
            .as_mut()
            .filter(|_| self.known.len() <= position)
        {
            match reader()? {
                Some(value) => self.known.push(value),
                None => self.reader = None,
            }
        }
        Ok(position.checked_rem(self.known.len()).unwrap_or(0))
    }

    /// Reads all the inputs, and counts them.
    pub fn count(&mut self) -> Result<usize> {
        self.locate(usize::MAX).map(|_| self.known.len())
    }

    pub(super) fn get(&mut self, position: usize) -> Result<Value> {
        let index = self.locate(position)?;
        match (self.known.get(index), self.error_if_none) {
            (Some(value), _) => Ok(value.clone()),
            (None, Some(error_if_none)) => Err(Fault::invalid(error_if_none)),
            (None, None) => Ok(Value::from("")),
        }
    }
}
