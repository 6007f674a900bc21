//! Naming the game's types, and copying them out of the view.

use crate::error::TickwireResult::{TooSmall, WrongType};
use crate::error::{NOTHING, Outcome, TickwireResult};
use crate::handles::{TickwireClient, with_session};
use crate::memory::{self, Output};
use crate::session::{Column, Session};
use std::ffi::{c_char, c_void};
use tickwire::NetId;
use tickwire_core::untyped::{Role, UntypedClient};
use tickwire_wire::Schema;

/// The entity whose components are the game's world-wide state.
pub const TICKWIRE_GLOBALS: u64 = 0x2000_0000_0000_0000;
const _: () = assert!(TICKWIRE_GLOBALS == tickwire_core::scripting::GLOBALS.to_bits());

fn check_stride(schema: &Schema, value_size: usize) -> Outcome {
    let name = &schema.name;
    let size = schema.lanes * 4;
    if !schema.is_fixed() {
        Err(WrongType.because(format_args!("the size of `{name}` varies, so read it an entity at a time")))
    } else if value_size != size {
        Err(WrongType.because(format_args!("a `{name}` is {size} bytes, not {value_size}")))
    } else {
        Ok(())
    }
}

/// With a `value_size` of 0, only the entities are read.
fn read_column(session: &mut Session, r#type: u32, value_size: usize) -> Outcome<&Column> {
    let Column { entities, ids, lanes } = &mut session.column;
    entities.clear();
    ids.clear();
    lanes.clear();
    let component = session.types.get(r#type)?;
    let place = component.place(Role::Component)?;
    if value_size > 0 {
        check_stride(&component.schema, value_size)?;
    }
    session.client.read_column(place, entities, (value_size > 0).then_some(lanes));
    let net_ids = session.client.view().view::<&NetId>();
    ids.extend(entities.iter().map(|entity| net_ids.get(*entity).map_or(0, |id| id.to_bits())));
    Ok(&session.column)
}

/// Gives the number by which this client's other calls know one of the game's types. `tickwire types` writes its `name`
/// and `shape`. If the game's type has another shape, using it is an error; a null `shape` goes without that check.
///
/// You may name a type before the game has come from the server. Until then, calls that use it return NOTHING.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_type(
    client: *mut TickwireClient,
    name: *const c_char,
    shape: *const c_char,
    r#type: *mut u32,
) -> TickwireResult {
    with_session(client, |session| unsafe {
        let number = Output::new(r#type, "type")?;
        let name = memory::text(name, "name")?;
        let shape = memory::optional_text(shape, "shape")?;
        number.set(session.types.name(name, shape, session.has_game.then_some(&session.client))?);
        Ok(())
    })
}

/// Copies a component of every entity in the view that has it, into two arrays of `capacity` items, and writes how many
/// there are to `count`. With a `value_size` of 0 it gives the entities alone, which suits a type of any size.
///
/// The order may change with each update. An entity that only this client has, made by a `present` system, is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_read_all(
    client: *mut TickwireClient,
    r#type: u32,
    entities: *mut u64,
    values: *mut c_void,
    value_size: usize,
    capacity: usize,
    count: *mut usize,
) -> TickwireResult {
    with_session(client, |session| unsafe {
        let count = Output::new(count, "count")?;
        count.set(0);
        let Column { ids, lanes, .. } = read_column(session, r#type, value_size)?;
        count.set(ids.len());
        if ids.len() > capacity {
            return Err(TooSmall
                .because(format_args!("{} entities have it, and there is room for {capacity}", ids.len())));
        }
        memory::copy(bytemuck::cast_slice(ids), entities.cast(), "entities")?;
        memory::copy(bytemuck::cast_slice(lanes), values, "values")
    })
}

/// Copies one entity's component, or returns NOTHING. `size` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tickwire_read(
    client: *mut TickwireClient,
    entity: u64,
    r#type: u32,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> TickwireResult {
    with_session(client, |session| {
        let place = session.types.get(r#type)?.place(Role::Component)?;
        let lanes = &mut session.column.lanes;
        lanes.clear();
        if !session.client.read_lanes(place, NetId::from_bits(entity), lanes) {
            return Err(NOTHING);
        }
        unsafe { memory::fill(bytemuck::cast_slice(lanes), buffer, capacity, size) }
    })
}
