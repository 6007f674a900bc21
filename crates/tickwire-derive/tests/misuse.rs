//! It is here, where few crates are depended on, since trybuild compiles them all a second time.

#[test]
fn a_misused_attribute_is_a_compile_error_that_points_at_it() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
