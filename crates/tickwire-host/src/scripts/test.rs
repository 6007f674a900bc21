//! The `test` command.

use crate::failure::Failure;
use crate::{Chosen, arguments, output};
use serde::Serialize;
use std::fmt;
use tickwire_luau::TestOutcome;

#[derive(Serialize)]
struct Report {
    passed: usize,
    failed: usize,
    tests: Vec<TestOutcome>,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for TestOutcome { name, place, failure } in &self.tests {
            let name = name.replace(char::is_control, " ");
            match failure {
                Some(failure) => writeln!(f, "FAILED  {name} ({place})\n        {failure}")?,
                None => writeln!(f, "ok      {name}")?,
            }
        }
        writeln!(f, "\n{} passed, {} failed", self.passed, self.failed)
    }
}

pub fn test(Chosen { game, folder }: Chosen, arguments: &arguments::Test) -> Result<(), Failure> {
    let mut folder = folder
        .ok_or_else(|| Failure::Usage("`test` is for a Luau game; a Rust game has `cargo test`".into()))?;
    let tests = tickwire_luau::run_tests(&mut folder, &game, &arguments.filter)?;
    if tests.is_empty() {
        return Err(Failure::Usage(match &*arguments.filter {
            "" => "the game has no tests; call `tw.test` in a file in tests/, or in one named *.test.luau"
                .into(),
            filter => format!("no test's name has {filter:?} in it"),
        }));
    }
    let failed = tests.iter().filter(|test| test.failure.is_some()).count();
    output::print(&Report { passed: tests.len() - failed, failed, tests }, arguments.common.json)?;
    if failed == 0 { Ok(()) } else { Err(Failure::Run(format!("{failed} of the tests failed"))) }
}
