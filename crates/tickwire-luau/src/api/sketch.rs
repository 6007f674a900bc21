//! Drawing a frame's picture.

use crate::arguments::Arguments;
use crate::call::{Call, Context};
use crate::form::four_numbers;
use crate::vm::{Class, Datum, Outcome, Table};
use glam::{Quat, Vec2, Vec3};
use tickwire_core::{Camera, Figure, Mesh, Sketch};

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
        ("look", |call, _| with_sketch(call, |sketch| sketch.look.into())),
        ("set_look", |call, arguments| point(call, arguments, |sketch, look| sketch.look = look)),
        ("set_camera", |call, arguments| {
            let mut camera = Camera::new(arguments.take()?, arguments.take()?);
            camera.field_of_view = arguments.take::<Option<_>>()?.unwrap_or(camera.field_of_view);
            edit(call, |sketch| sketch.camera = Some(camera))
        }),
        ("place", place),
        ("project", |call, arguments| {
            let point = arguments.take()?;
            with_sketch(call, |sketch| sketch.project(point).into())
        }),
    ]],
};

pub fn object() -> Datum {
    Datum::object(&SKETCH, 0)
}

fn with_sketch(call: &Call<'_, '_>, work: impl FnOnce(&mut Sketch) -> Datum) -> Outcome<Datum> {
    let Context::Frame(frame) = &call.context else { return Err("a sketch lasts only for its frame".into()) };
    Ok(frame.borrow_mut().sketch.as_deref_mut().map(work).unwrap_or_default())
}

fn edit(call: &Call<'_, '_>, change: impl FnOnce(&mut Sketch)) -> Outcome<Datum> {
    with_sketch(call, |sketch| {
        change(sketch);
        Datum::Nil
    })
}

fn place(call: &Call<'_, '_>, arguments: &mut Arguments) -> Outcome<Datum> {
    let mesh = match arguments.take()? {
        Datum::Text(name) if name == "cube" => Mesh::cube(),
        Datum::Text(name) if name == "ball" => Mesh::ball(),
        Datum::Text(name) if name == "cylinder" => Mesh::cylinder(),
        #[cfg(feature = "full-physics")]
        given if let Some(mesh) = crate::physics::mesh_of(call, &given) => mesh,
        _ => {
            return Err(
                "`place` takes \"cube\", \"ball\", \"cylinder\" or geometry of three dimensions".into()
            );
        }
    };
    let position = arguments.take()?;
    let colour = arguments.take()?;
    let scale = arguments.take::<Option<_>>()?.unwrap_or(Vec3::ONE);
    let rotation = match arguments.take::<Option<Table>>()? {
        Some(table) => Quat::from_array(four_numbers(&table).ok_or("a rotation has x, y, z and w")?),
        None => Quat::IDENTITY,
    };
    edit(call, |sketch| sketch.place(&mesh, position, rotation, scale, colour))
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
