//! Rows as CSV, with a column for each plain field.

use serde_json::Value;
use tickwire_wire::Shape;

/// What a spreadsheet takes for the start of a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// The keys that lead to each column, from a row. A list, and an enum that holds values, is one column of JSON.
pub fn add_columns(shape: &Shape, path: Vec<String>, columns: &mut Vec<Vec<String>>) {
    let within = |key: &str| [&path[..], &[key.into()]].concat();
    match shape {
        Shape::Vector(axes) => columns.extend(Shape::AXES[..*axes].iter().map(|axis| within(axis))),
        Shape::Quat => columns.extend(Shape::AXES.map(within)),
        Shape::Option(item) => add_columns(item, path, columns),
        Shape::Struct(members) if !members.is_empty() => {
            for (name, member) in members {
                add_columns(member, within(name), columns);
            }
        }
        _ => columns.push(path),
    }
}

pub fn as_text(text: &str) -> String {
    let is_formula = text.starts_with(FORMULA_STARTS) || text.trim_start().starts_with(FORMULA_STARTS);
    if is_formula { format!("'{text}") } else { text.into() }
}

pub fn cell(row: &Value, path: &[String]) -> String {
    match path.iter().fold(row, |value, key| &value[key]) {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        other => other.to_string(),
    }
}
