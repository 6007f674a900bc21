use tickwire::prelude::*;

#[derive(Wire)]
struct Unknown(#[wire(stp = 0.1)] f32);

#[derive(Wire)]
struct Negative(#[wire(step = -0.1)] f32);

#[derive(Wire)]
struct Open(#[wire(range = 0..10)] u8);

#[derive(Wire)]
struct Both(#[wire(range = 0.0..=1.0, angle)] f32);

#[derive(Wire)]
struct NoSuchRate {
    #[wire(rate = speed)]
    position: f32,
}

#[derive(Wire)]
#[wire(step = 0.1)]
struct Misplaced(f32);

fn main() {}
