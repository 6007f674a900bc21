//! `step:random()` and `bot:random()`, which draw from the stream of `math.random`.

use crate::vm::{Class, Datum, Table};
use std::f64::consts::TAU;

static RANDOM: Class = Class {
    name: "a random stream",
    methods: &[&[
        ("range", |call, arguments| {
            let low: f64 = arguments.take()?;
            let high: f64 = arguments.take()?;
            Ok((low + (high - low) * call.state.vm.draw()).into())
        }),
        ("chance", |call, arguments| Ok((call.state.vm.draw() < arguments.take()?).into())),
        ("direction", |call, _| {
            let (sine, cosine) = libm::sincos(call.state.vm.draw() * TAU);
            Ok(glam::vec2(cosine as f32, sine as f32).into())
        }),
        ("pick", |call, arguments| {
            let choices = arguments.take::<Table>()?.items;
            let at = (call.state.vm.draw() * choices.len() as f64) as usize;
            Ok(choices.into_iter().nth(at).unwrap_or_default())
        }),
    ]],
};

pub fn object() -> Datum {
    Datum::object(&RANDOM, 0)
}
