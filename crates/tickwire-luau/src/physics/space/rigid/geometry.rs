//! The forms of bodies and levels.

use super::super::super::only;
use super::super::engine::Vector;
use super::super::engine::rigid::{Face, Geometry, Part};
use super::super::shapes;
use crate::arguments::{Options, expect};
use crate::call::Call;
use crate::vm::{Class, Datum, Methods, Outcome, Table, Tag};

/// The work that one face costs to load, which bounds how many a game can have.
const WORK_A_FACE: usize = 10;
/// As a ball is drawn.
const FACES_A_SHAPE: usize = 256;

pub static GEOMETRY: Class = Class {
    name: "geometry",
    methods: &[
        &[("distance_along", |call, arguments| {
            let geometry = &call.state.object::<ScriptGeometry>(arguments.this)?.geometry;
            Ok(geometry.distance_along(arguments.take()?, arguments.take()?, arguments.take()?).into())
        })],
        only::GEOMETRY_METHODS,
    ],
};

pub const FUNCTIONS: Methods = &[("geometry", |call, arguments| {
    call.loader(arguments)?;
    Ok(geometry(call, arguments.take()?)?.into_object(call))
})];

#[derive(Clone)]
pub struct ScriptGeometry {
    pub geometry: Geometry,
    pub faces: usize,
}

impl ScriptGeometry {
    pub fn charged(self, call: &Call<'_, '_>) -> Outcome<Self> {
        call.state.vm.charge(self.faces * WORK_A_FACE).map(|()| self)
    }

    pub fn into_object(self, call: &Call<'_, '_>) -> Datum {
        let markers = Datum::list(self.geometry.markers().iter().map(|marker| {
            Datum::record([
                ("name", marker.name.as_str().into()),
                ("position", marker.position.into()),
                ("rotation", shapes::rotation_datum(marker.rotation)),
            ])
        }));
        Datum::tagged(Tag::Object(&GEOMETRY, call.state.add_object(self) as f64), [("markers", markers)])
    }
}

/// From geometry, a shape, a part, or a list of those.
pub fn geometry(call: &Call<'_, '_>, given: Datum) -> Outcome<ScriptGeometry> {
    if let Some(id) = GEOMETRY.id_of(&given) {
        return Ok(ScriptGeometry::clone(&*call.state.object(id)?));
    }
    let table: Table = expect(given, "geometry")?;
    let items = if table.fields.is_empty() { table.items } else { vec![table.into()] };
    let mut parts = Vec::new();
    let mut faces = 0;
    for item in items {
        let whole = if GEOMETRY.id_of(&item).is_some() { geometry(call, item) } else { part(call, item) };
        let whole = whole?.charged(call)?;
        parts.extend_from_slice(whole.geometry.parts());
        faces += whole.faces;
    }
    Ok(ScriptGeometry { geometry: parts.into_iter().collect(), faces })
}

fn points(given: Table) -> Outcome<Vec<Vector>> {
    given.items.iter().map(|point| shapes::vector(point, "point")).collect()
}

/// A script counts points from 1.
fn face(given: Datum) -> Outcome<Face> {
    let corners = expect::<Table>(given, "a face")?.items.into_iter();
    let corners = corners.map(|corner| expect::<u32>(corner, "a face's point").map(|at| at.wrapping_sub(1)));
    let corners = corners.collect::<Outcome<Vec<_>>>()?;
    corners.try_into().map_err(|_| format!("a face has {} points", Face::default().len()))
}

fn form(options: &mut Options) -> Outcome<(Part, usize)> {
    let shape: Datum = options.take("shape")?;
    let hull = options.take::<Option<Table>>("hull")?;
    let mesh = options.take::<Option<Table>>("points")?.zip(options.take::<Option<Table>>("faces")?);
    let (part, faces) = match (shape, hull, mesh, options.take::<Option<Table>>("heights")?) {
        (shape @ Datum::Table(_), None, None, None) => (Ok(shapes::shape(&shape)?.into()), FACES_A_SHAPE),
        (Datum::Nil, Some(hull), None, None) => {
            let points = points(hull)?;
            (Part::hull(&points), 2 * points.len())
        }
        (Datum::Nil, None, Some((corners, faces)), None) => {
            let count = faces.items.len();
            (Part::mesh(points(corners)?, faces.items.into_iter().map(face).collect::<Outcome<_>>()?), count)
        }
        (Datum::Nil, None, None, Some(heights)) => {
            let heights = heights.items.into_iter().map(|height| expect(height, "a height"));
            let heights = heights.collect::<Outcome<Vec<f32>>>()?;
            (only::height_field(&heights, options)?, 2 * heights.len())
        }
        _ => return Err("a part has one of `shape`, `hull`, `points` with `faces`, and `heights`".into()),
    };
    Ok((part.map_err(|error| error.to_string())?, faces))
}

fn part(call: &Call<'_, '_>, given: Datum) -> Outcome<ScriptGeometry> {
    let mut table: Table = expect(given, "a part")?;
    if !matches!(table.get("kind"), Datum::Nil) {
        table = Table { fields: vec![("shape".into(), table.into())], ..Table::default() };
    }
    let mut options = Options::new("a part", table);
    let (mut part, faces) = form(&mut options)?;
    let position = options.take::<Option<Datum>>("position")?.map(|it| shapes::vector(&it, "position"));
    let rotation = options.take::<Option<Datum>>("rotation")?.map(|it| shapes::rotation(&it));
    part = part.moved(position.transpose()?.unwrap_or_default(), rotation.transpose()?.unwrap_or_default());
    if let Some(name) = options.take::<Option<String>>("name")? {
        part = part.named(call.state.name(&name)?);
    }
    if let Some(colour) = options.take("colour")? {
        part = part.coloured(colour);
    }
    if options.take::<Option<bool>>("decoration")? == Some(true) {
        part = part.decoration();
    }
    options.finish()?;
    Ok(ScriptGeometry { geometry: part.into(), faces })
}
