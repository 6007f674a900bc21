//! A sketch as numbers and texts.

use tickwire_core::{Figure, Sketch};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
pub struct Picture {
    /// The centre and the span, then seven for each figure: its kind, colour, place and three of its own.
    pub numbers: Vec<f64>,
    /// Each label's in turn, then the notes.
    pub texts: Vec<String>,
    /// Empty with no camera. Eight for that: its position, rotation and field of view. Then twelve for each model: its
    /// mesh, colour, position, rotation and scale.
    pub models: Vec<f64>,
}

impl Picture {
    pub(crate) fn of(sketch: &Sketch) -> Self {
        let mut numbers = [sketch.centre.x, sketch.centre.y, sketch.span].map(f64::from).to_vec();
        let mut texts = Vec::new();
        for (at, colour, figure) in &sketch.figures {
            let (kind, [a, b, c]) = match figure {
                Figure::Disc(radius) => (0.0, [*radius, 0.0, 0.0]),
                Figure::Block { half, angle } => (1.0, [half.x, half.y, *angle]),
                Figure::Line { to, width } => (2.0, [to.x, to.y, *width]),
                Figure::Label(text) => {
                    texts.push(text.clone());
                    (3.0, [0.0; 3])
                }
                _ => continue,
            };
            numbers
                .extend([kind, f64::from(*colour)].into_iter().chain([at.x, at.y, a, b, c].map(f64::from)));
        }
        texts.extend(sketch.notes.iter().cloned());
        Self { numbers, texts, models: models(sketch) }
    }
}

fn add(numbers: &mut Vec<f64>, groups: [&[f32]; 3]) {
    numbers.extend(groups.into_iter().flatten().copied().map(f64::from));
}

fn models(sketch: &Sketch) -> Vec<f64> {
    let mut numbers = Vec::new();
    let Some(camera) = sketch.camera else { return numbers };
    add(&mut numbers, [&camera.position.to_array(), &camera.rotation.to_array(), &[camera.field_of_view]]);
    for model in &sketch.models {
        numbers.extend([model.mesh.id(), model.colour].map(f64::from));
        add(&mut numbers, [&model.position.to_array(), &model.rotation.to_array(), &model.scale.to_array()]);
    }
    numbers
}

/// Ten for each triangle of one of a sketch's meshes: its corners, and its colour.
pub fn triangles(sketch: &Sketch, mesh: u32) -> Vec<f64> {
    let mut numbers = Vec::new();
    let model = sketch.models.iter().find(|model| model.mesh.id() == mesh);
    for ([a, b, c], colour) in model.map_or(&[][..], |model| model.mesh.triangles()) {
        add(&mut numbers, [&a.to_array(), &b.to_array(), &c.to_array()]);
        numbers.push(f64::from(*colour));
    }
    numbers
}
