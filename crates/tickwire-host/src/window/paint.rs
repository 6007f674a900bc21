//! Draws a sketch.

use macroquad::prelude::*;
use tickwire_core::{Figure, Model, Sketch, glam};

const GRID: f32 = 5.0;
const SUN: glam::Vec3 = glam::vec3(-0.55, 0.7, 0.45);
/// macroquad draws at most 5,000 corners at once.
const TRIANGLES_AT_ONCE: usize = 1_600;

pub fn paint(sketch: &Sketch, screen: glam::Vec2) {
    let scale = sketch.scale(screen);
    let place = |at: glam::Vec2| (at - sketch.centre) * glam::vec2(scale, -scale) + screen / 2.0;
    match sketch.camera {
        Some(camera) => paint_models(sketch, camera, screen),
        None => paint_grid(place(glam::Vec2::ZERO), GRID * scale * (sketch.span / 60.0).ceil(), screen),
    }
    for (at, colour, figure) in &sketch.figures {
        let glam::Vec2 { x, y } = place(*at);
        let color = colour.to_be_bytes().into();
        match figure {
            Figure::Disc(radius) => draw_poly(x, y, 32, radius * scale, 0.0, color),
            Figure::Block { half, angle } => {
                let turned = DrawRectangleParams { offset: Vec2::splat(0.5), rotation: -angle, color };
                draw_rectangle_ex(x, y, half.x * 2.0 * scale, half.y * 2.0 * scale, turned);
            }
            Figure::Line { to, width } => draw_line(x, y, place(*to).x, place(*to).y, width * scale, color),
            Figure::Label(text) => {
                _ = draw_text(text, x - measure_text(text, None, 16, 1.0).width / 2.0, y + 4.0, 16.0, color)
            }
            _ => {}
        }
    }
    for (row, note) in (1u8..40).zip(&sketch.notes) {
        draw_text(note, 16.0, 8.0 + f32::from(row) * 18.0, 16.0, WHITE);
    }
}

fn paint_grid(origin: glam::Vec2, pitch: f32, screen: glam::Vec2) {
    clear_background(Color::from_hex(0x0d1220));
    for line in 0..=(screen.max_element() / pitch) as u32 {
        let at = origin.rem_euclid(glam::Vec2::splat(pitch)) + line as f32 * pitch;
        draw_line(at.x, 0.0, at.x, screen.y, 1.0, Color::from_hex(0x172036));
        draw_line(0.0, at.y, screen.x, at.y, 1.0, Color::from_hex(0x172036));
    }
}

fn paint_models(sketch: &Sketch, camera: tickwire_core::Camera, screen: glam::Vec2) {
    let converted = |vector: glam::Vec3| Vec3::from(vector.to_array());
    clear_background(Color::from_hex(0x9cc3ea));
    set_camera(&Camera3D {
        position: converted(camera.position),
        target: converted(camera.position + camera.forward()),
        up: converted(camera.rotation * glam::Vec3::Y),
        fovy: 2.0 * ((camera.field_of_view / 2.0).tan() * screen.y / screen.min_element()).atan(),
        z_near: 0.08,
        z_far: 600.0,
        ..Camera3D::default()
    });
    let (opaque, see_through): (Vec<_>, Vec<_>) =
        sketch.models.iter().partition(|it| it.colour as u8 == u8::MAX);
    opaque.into_iter().chain(see_through).for_each(|model| paint_model(model, camera.position));
    set_default_camera();
}

fn paint_model(model: &Model, eye: glam::Vec3) {
    let transform =
        glam::Affine3A::from_scale_rotation_translation(model.scale, model.rotation, model.position);
    let shares = |colour: u32| glam::Vec4::from(colour.to_be_bytes().map(f32::from)) / 255.0;
    let lit = |(corners, colour): &([glam::Vec3; 3], u32)| {
        let [a, b, c] = corners.map(|corner| transform.transform_point3(corner));
        let normal = (b - a).cross(c - a).normalize_or_zero();
        let light = 0.78 + 0.25 * SUN.dot(normal) * normal.dot(eye - a).signum();
        let colour = shares(*colour) * shares(model.colour) * glam::Vec3::splat(light).extend(1.0);
        [a, b, c].map(|it| Vertex::new(it.x, it.y, it.z, 0.0, 0.0, colour.to_array().into()))
    };
    for triangles in model.mesh.triangles().chunks(TRIANGLES_AT_ONCE) {
        let vertices: Vec<_> = triangles.iter().flat_map(lit).collect();
        draw_mesh(&Mesh { indices: (0..vertices.len() as u16).collect(), vertices, texture: None });
    }
}
