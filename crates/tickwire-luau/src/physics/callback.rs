//! A script's function, called from the middle of Rust that cannot fail.

use crate::call::Call;
use crate::vm::{Datum, FunctionId, Outcome};
use std::cell::RefCell;
use tickwire_wire::NetId;

/// Keeps the first error for afterwards, and calls nothing more once there is one.
pub struct Callbacks<'c, 'a, 'f> {
    call: &'c Call<'a, 'f>,
    error: RefCell<Option<String>>,
}

impl<'c, 'a, 'f> Callbacks<'c, 'a, 'f> {
    pub fn new(call: &'c Call<'a, 'f>) -> Self {
        Self { call, error: RefCell::default() }
    }

    pub fn ask<T>(
        &self,
        function: FunctionId,
        argument: Datum,
        read: impl FnOnce(Datum) -> Outcome<T>,
    ) -> Option<T> {
        if self.error.borrow().is_some() {
            return None;
        }
        let answer = self.call.call_back(function, vec![argument]).and_then(read);
        answer.map_err(|error| self.error.replace(Some(error))).ok()
    }

    /// With no function, everything is kept.
    pub fn keeps(&self, function: Option<FunctionId>, id: NetId) -> bool {
        let is_true = |answer| Ok(!matches!(answer, Datum::Nil | Datum::Bool(false)));
        function.is_none_or(|function| self.ask(function, id.into(), is_true) == Some(true))
    }

    pub fn finish<R>(&self, result: R) -> Outcome<R> {
        self.error.take().map_or(Ok(result), Err)
    }
}
