//! Drawing a frame's flat picture.

use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::vm::{Class, Datum, Outcome};
use glam::Vec2;
use tickwire_core::{Figure, Sketch};

const LONGEST_TEXT: usize = 1_000;

static SKETCH: Class = Class {
    name: "a sketch",
    methods: &[&[
        ("disc", |call, arguments| draw(call, arguments, |arguments| arguments.take().map(Figure::Disc))),
        ("block", |call, arguments| {
            draw(call, arguments, |arguments| {
                Ok(Figure::Block {
                    half: arguments.take()?,
                    angle: arguments.take::<Option<_>>()?.unwrap_or(0.0),
                })
            })
        }),
        ("line", |call, arguments| {
            draw(call, arguments, |arguments| {
                Ok(Figure::Line { to: arguments.take()?, width: arguments.take()? })
            })
        }),
        ("label", |call, arguments| draw(call, arguments, |arguments| text(arguments).map(Figure::Label))),
        ("note", |call, arguments| {
            let note = text(arguments)?;
            edit(call, |sketch| sketch.notes.push(note))
        }),
        ("follow", |call, arguments| point(call, arguments, Sketch::follow)),
        ("set_centre", |call, arguments| point(call, arguments, |sketch, centre| sketch.centre = centre)),
        ("set_origin", |call, arguments| point(call, arguments, |sketch, origin| sketch.origin = origin)),
        ("set_span", |call, arguments| {
            let span: f32 = arguments.take()?;
            if !(1e-3..=1e9).contains(&span) {
                return Err("a span is from 0.001 to 1,000,000,000".into());
            }
            edit(call, |sketch| sketch.span = span)
        }),
    ]],
};

pub fn object() -> Datum {
    Datum::object(&SKETCH, 0)
}

fn edit(call: &Call<'_, '_>, change: impl FnOnce(&mut Sketch)) -> Outcome<Datum> {
    let Context::Frame(frame) = &call.context else { return Err("a sketch lasts only for its frame".into()) };
    if let Some(sketch) = &mut frame.borrow_mut().sketch {
        change(sketch);
    }
    Ok(Datum::Nil)
}

fn text(arguments: &mut Arguments) -> Outcome<String> {
    let mut text: String = arguments.take()?;
    text.truncate(text.floor_char_boundary(LONGEST_TEXT));
    Ok(text)
}

fn draw(
    call: &Call<'_, '_>,
    arguments: &mut Arguments,
    figure: fn(&mut Arguments) -> Outcome<Figure>,
) -> Outcome<Datum> {
    let at = arguments.take()?;
    let colour = arguments.take()?;
    let figure = figure(arguments)?;
    edit(call, |sketch| sketch.draw(at, colour, figure))
}

fn point(call: &Call<'_, '_>, arguments: &mut Arguments, set: fn(&mut Sketch, Vec2)) -> Outcome<Datum> {
    let point = arguments.take()?;
    edit(call, |sketch| set(sketch, point))
}
