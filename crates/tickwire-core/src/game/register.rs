//! Adding one type's use to a game's declarations. The builder's methods and `dynamic` both end here.

use super::declarations::{Declarations, Locator, Sampler};
use crate::model::{Channel, ChannelKind, ComponentType, GameError, Reach};
use crate::systems::Audience;
use tickwire_wire::TypeKey;

fn refuse<T>(cure: String) -> Result<T, GameError> {
    Err(GameError::Declaration(cure))
}

impl Declarations {
    /// The place of a replicated component, which is added if it is new.
    pub fn add_component(&mut self, component: ComponentType) -> usize {
        self.components.iter().position(|other| other.key == component.key).unwrap_or_else(|| {
            self.components.push(component);
            self.components.len() - 1
        })
    }

    /// The same, to be marked.
    pub fn component_mut(&mut self, component: ComponentType) -> &mut ComponentType {
        let place = self.add_component(component);
        &mut self.components[place]
    }

    pub fn add_global(&mut self, component: ComponentType, initial: Vec<i32>) -> Result<(), GameError> {
        let name = component.key.name;
        let place = self.add_component(component);
        if self.globals.iter().any(|earlier| earlier.0 == place && earlier.1 != initial) {
            return refuse(format!(
                "`{name}` has two initial values; keep one `global`, or change it in `on_start`"
            ));
        }
        self.components[place].nearby = true;
        self.globals.push((place, initial));
        Ok(())
    }

    pub fn add_audience(&mut self, component: ComponentType, audience: Audience) -> Result<(), GameError> {
        let name = component.key.name;
        let place = self.add_component(component);
        if std::mem::replace(&mut self.components[place].restricted, true) {
            return refuse(format!("`{name}` has two audiences; join them into one `Audience::when`"));
        }
        self.audiences.push((place, audience));
        Ok(())
    }

    pub fn set_input(&mut self, input: ComponentType, neutral: Vec<i32>) -> Result<(), GameError> {
        if self.input.is_some() {
            return refuse(format!("it has two inputs; make `{}` a field of the first", input.key.name));
        }
        self.input = Some((input, neutral));
        Ok(())
    }

    pub fn set_sample(&mut self, input: TypeKey, sample: Sampler) -> Result<(), GameError> {
        if self.sample.replace((input, sample)).is_some() {
            return refuse("it has two `sample` functions; join them into one".into());
        }
        Ok(())
    }

    /// `name` is that of the component that gives the position.
    pub fn add_locator(&mut self, name: &str, locator: Locator, reach: Reach) -> Result<(), GameError> {
        if self.reach.as_ref().is_some_and(|earlier| *earlier != reach) {
            return refuse("it has two reaches of interest; give each `interest` the same one, and `InterestRadius` to what needs less".into());
        }
        if self.locators.iter().any(|earlier| earlier.source.conflicts_with(locator.source)) {
            return refuse(format!("`{name}` gives two positions; keep one `interest`"));
        }
        self.reach = Some(reach);
        self.locators.push(locator);
        Ok(())
    }

    /// Returns it, to be marked.
    pub fn add_channel(&mut self, channel: Channel) -> Result<&mut Channel, GameError> {
        let Channel { key, kind, .. } = channel;
        if Channel::find(&self.channels, key, kind).is_ok() {
            return refuse(format!(
                "`{}` is declared twice with `{}`; keep one",
                key.name,
                kind.declaration()
            ));
        }
        Ok(self.channels.push_mut(channel))
    }

    /// Several requests may share one type of reply.
    pub fn add_request(&mut self, command: Channel, reply: Channel) -> Result<(), GameError> {
        let known = Channel::find(&self.channels, reply.key, ChannelKind::Reply).map(|found| found.0);
        let place = known.unwrap_or_else(|_| {
            self.channels.push(reply);
            self.channels.len() - 1
        });
        self.add_channel(command)?.reply = Some(place);
        Ok(())
    }
}
