use tickwire::prelude::*;

#[derive(Wire)]
struct PressedFloat(#[wire(press)] f32);

#[derive(Wire)]
struct BitsOfAFloat(#[wire(bits = 9)] f32);

#[derive(Wire)]
struct OtherRate {
    #[wire(rate = speed)]
    position: Vec2,
    speed: f32,
}

fn main() {}
