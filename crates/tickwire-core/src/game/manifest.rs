//! A game's declarations in words, so that a difference between two games can be named.

use super::rules::Rules;
use crate::model::{Channel, ComponentType};

fn marks(marks: &[(bool, &str)]) -> String {
    marks.iter().filter(|mark| mark.0).map(|mark| format!(", {}", mark.1)).collect()
}

impl Rules {
    /// What a server's own ticks depend on. Recordings hold these lines, so their words never change.
    pub fn recorded_manifest(&self) -> Vec<String> {
        let mut lines = vec![format!("game {}", self.name)];
        for component_type in &self.components[..self.owner] {
            let name = component_type.key.name;
            let ComponentType { predicted, interpolated, own, claimed, .. } = *component_type;
            let ways = [
                (predicted, "predicted"),
                (interpolated, "interpolated"),
                (own, "own"),
                (claimed, "claimed"),
            ];
            lines.push(format!("component {name}{}", marks(&ways)));
            lines.extend(component_type.schema.lines());
        }
        let input = &self.components[self.input];
        let ways = [(self.forward_input, "forwarded"), (self.input_perceived, "perceived")];
        lines.push(format!("input {}{}", input.key.name, marks(&ways)));
        lines.extend(input.schema.lines());
        for Channel { kind, schema, reliable, perceived, reply, .. } in &self.channels {
            let ways = [(!reliable, "unreliable"), (*perceived, "perceived"), (reply.is_some(), "answered")];
            lines.push(format!("{} {}{}", format!("{kind:?}").to_lowercase(), schema.name, marks(&ways)));
            lines.extend(schema.lines());
        }
        lines.extend(self.assets.iter().map(|(name, hash)| format!("{name}, version {hash:016x}")));
        lines
    }

    /// All that the fingerprint covers. The last line tells apart whatever has no words of its own.
    pub fn manifest(&self) -> Vec<String> {
        let mut lines = self.recorded_manifest();
        let input = &self.components[self.input].schema;
        for field in &input.fields {
            let default = input.show(field, &self.neutral_input);
            lines.push(format!("{}.{} defaults to {default}", input.name, field.path));
        }
        for component_type in &self.components {
            lines.push(format!(
                "component {}{}",
                component_type.key.name,
                marks(&[(component_type.nearby, "nearby"), (component_type.restricted, "with an audience")])
            ));
        }
        for channel in &self.channels {
            let reply = channel.reply.and_then(|reply| self.channels.get(reply));
            let answer =
                reply.map(|reply| format!(", answered with {}", reply.schema.name)).unwrap_or_default();
            let name = &channel.schema.name;
            lines.push(format!("{name}{}{answer}", marks(&[(channel.confirmed_only, "confirmed")])));
        }
        let components = self.components.iter().map(|component_type| &component_type.schema);
        for schema in components.chain(self.channels.iter().map(|channel| &channel.schema)) {
            let points: String = schema.finer_points().iter().map(|point| format!(", {point}")).collect();
            lines.push(format!("{}{points}", schema.name));
        }
        lines.push(format!("fingerprint {:016x}", self.fingerprint));
        lines
    }
}
