//! Refuses declarations that cannot work, each with its cure.

use super::declarations::Declarations;
use crate::model::{
    Channel, ChannelKind, ComponentSet, ComponentType, DescribedComponents, GameError, Owner, Reach, Show,
};
use std::any::TypeId;
use tickwire_wire::Kind;

/// Tickwire declares four components of its own.
const MOST_COMPONENTS: usize = ComponentSet::CAPACITY - 4;
/// Lanes over all components, which keeps the largest entity within the largest fragmented datagram.
const MOST_LANES: usize = 4_096;
/// Lanes of an input and the claims that ride with it, which keeps one tick's within a datagram.
const MOST_INPUT_LANES: usize = 128;

fn require(holds: bool, cure: impl FnOnce() -> String) -> Result<(), GameError> {
    if holds { Ok(()) } else { Err(GameError::Declaration(cure())) }
}

pub(crate) fn check_components(declared: &Declarations, input: &ComponentType) -> Result<(), GameError> {
    let components = &declared.components;
    require(components.len() <= MOST_COMPONENTS, || {
        format!(
            "it replicates {} components and the limit is {MOST_COMPONENTS}; merge some",
            components.len()
        )
    })?;
    let storages: Vec<_> = components
        .iter()
        .chain([input])
        .map(|it| it.key)
        .filter(|key| key.storage != TypeId::of::<DescribedComponents>())
        .collect();
    for (at, key) in storages.iter().enumerate() {
        let rival = storages[..at].iter().find(|other| other.storage == key.storage && *other != key);
        require(rival.is_none(), || {
            format!("`{}` is from another `Types` than its other components; use one", key.name)
        })?;
    }
    for component_type @ ComponentType { key, schema, .. } in components {
        let name = key.name;
        require(![TypeId::of::<Owner>(), TypeId::of::<Show>()].contains(&key.storage), || {
            format!("Tickwire replicates `{name}` itself; remove its declaration")
        })?;
        require(*key != input.key, || {
            format!("`{name}` is the input; to send it to other players, use `.forward_input()` instead")
        })?;
        let ComponentType { claimed, interpolated, own, nearby, restricted, period, .. } = *component_type;
        require(schema.is_fixed() || !(claimed || interpolated), || {
            format!(
                "`{name}` holds text or a collection, so it cannot be claimed or interpolated; \
                 move that field to a component of its own"
            )
        })?;
        let is_smooth = component_type.is_stepped() || interpolated;
        require(!restricted || !(is_smooth || own || nearby), || {
            format!(
                "`{name}` has an audience, so it cannot be predicted, claimed, interpolated, nearby, global or \
                 `own`; keep one"
            )
        })?;
        require(period == 1 || period > 1 && !is_smooth, || {
            format!(
                "`send_every` takes at least 1, and `{name}` must not be predicted, claimed or interpolated"
            )
        })?;
        require(!schema.fields.iter().any(|field| field.press), || {
            format!("`{name}` has a `press` field, which only an input can; remove the attribute")
        })?;
        require(!(component_type.own && component_type.interpolated), || {
            format!("`{name}` is `own`, so it is predicted or shown as last received; remove `.interpolate`")
        })?;
        require(!(component_type.claimed && component_type.predicted), || {
            format!("`{name}` is both claimed and predicted; keep one")
        })?;
        require(
            !component_type.claimed || schema.fields.iter().any(|field| matches!(field.kind, Kind::Cut)),
            || {
                format!(
                    "`{name}` is claimed, so the server needs a way to overrule it; give it a `Cut` field"
                )
            },
        )?;
    }
    let lanes = |test: fn(&&ComponentType) -> bool| {
        components.iter().filter(test).map(|one| one.schema.lanes).sum::<usize>()
    };
    require(lanes(|component_type| !component_type.is_rich()) <= MOST_LANES, || {
        format!("its components hold over {MOST_LANES} numbers in all; put long arrays in a `Vec`")
    })?;
    let small = input.schema.lanes + lanes(|component_type| component_type.claimed) <= MOST_INPUT_LANES;
    require(small && input.schema.is_fixed(), || {
        format!(
            "the input `{}` must hold no text or collection, and with any claimed components at most \
             {MOST_INPUT_LANES} numbers; send the rest as a command",
            input.key.name
        )
    })?;
    require(declared.sample.as_ref().is_none_or(|sample| sample.0 == input.key), || {
        "`sample` must return the input; declare its type with `.input::<...>()`".into()
    })?;
    require(declared.actions.is_empty() || declared.sample.is_some(), || {
        "it has actions but nothing reads them; add `.sample(|actions| ...)`".into()
    })?;
    require(declared.reach.as_ref().is_none_or(Reach::is_valid), || {
        "each radius of interest must be finite, above zero and wider than the last, with `every` at least 1"
            .into()
    })
}

/// Applies `perceived` and `rate_limit` to their commands, and returns whether the input is perceived.
pub(crate) fn mark_channels(declared: &mut Declarations, input: &ComponentType) -> Result<bool, GameError> {
    let Declarations { channels, perceived, rate_limits, .. } = declared;
    let command = |channels: &[Channel], key| {
        channels.iter().position(|channel| channel.key == key && channel.kind == ChannelKind::Command)
    };
    for &key in perceived.iter().filter(|key| **key != input.key) {
        let name = key.name;
        let cure = || format!("`{name}` is perceived, so declare it as the input or as a command");
        let at = command(channels, key).ok_or_else(|| GameError::Declaration(cure()))?;
        channels[at].perceived = true;
    }
    for &(key, rate) in rate_limits.iter() {
        let name = key.name;
        let cure =
            || format!("`{name}` has a rate limit, so declare it as a command, with a rate above zero");
        let at =
            command(channels, key).filter(|_| rate > 0.0).ok_or_else(|| GameError::Declaration(cure()))?;
        channels[at].rate = Some(channels[at].rate.map_or(rate, |earlier| earlier.min(rate)));
    }
    Ok(perceived.contains(&input.key))
}
