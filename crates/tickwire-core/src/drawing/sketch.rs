//! Shapes that a game describes once, and that the stock page and the window both draw.

use super::mesh::Mesh;
use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};

/// One shape, in the world's units, with y up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Figure {
    /// A disc of this radius.
    Disc(f32),
    /// A rectangle.
    Block {
        /// Half of its size.
        half: Vec2,
        /// How far it is turned, in radians.
        angle: f32,
    },
    /// A line from its place.
    Line {
        /// Its other end.
        to: Vec2,
        /// How thick it is.
        width: f32,
    },
    /// Text, centred.
    Label(String),
}

/// A mesh at a place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Model {
    /// What to draw.
    pub mesh: Mesh,
    /// Where its origin is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// How much it is stretched along each of its own axes.
    pub scale: Vec3,
    /// As `0xRRGGBBAA`. It multiplies the mesh's own colours.
    pub colour: u32,
}

/// Where a picture in three dimensions is seen from. Unturned, it looks along -z, with y up.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where it is.
    pub position: Vec3,
    /// How it is turned.
    pub rotation: Quat,
    /// The angle across the screen's shorter side, in radians.
    pub field_of_view: f32,
}

impl Camera {
    /// `look` is a turn to the left and a tilt upwards, in radians, as [`Binding::Look`](crate::Binding) gives.
    pub fn new(position: Vec3, look: Vec2) -> Self {
        Self { position, rotation: Quat::from_euler(EulerRot::YXZ, look.x, look.y, 0.0), field_of_view: 1.2 }
    }

    /// The way that it looks.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::NEG_Z
    }
}

/// One frame's picture. A client makes it only for a renderer that asks.
///
/// ```
/// use tickwire::prelude::*;
///
/// fn draw(frame: &mut Frame) {
///     if let Some(sketch) = &mut frame.sketch {
///         sketch.draw(Vec2::ZERO, 0xffe066ff, Figure::Disc(2.0));
///     }
/// }
///
/// Game::new("sun").present(draw).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sketch {
    /// Back to front: each one's place, its colour as `0xRRGGBBAA`, and its shape.
    pub figures: Vec<(Vec2, u32, Figure)>,
    /// The point in the middle of the screen.
    pub centre: Vec2,
    /// How much of the world fits across the screen's shorter side.
    pub span: f32,
    /// The point that [`Binding::Pointer`](crate::Binding) aims from.
    pub origin: Vec2,
    /// Lines of text for a corner, such as scores.
    pub notes: Vec<String>,
    /// With one, the picture is in three dimensions: it shows the models, and the figures in front of them.
    pub camera: Option<Camera>,
    /// What the camera shows.
    pub models: Vec<Model>,
    /// Where [`Binding::Look`](crate::Binding) has turned to, as of this frame. It lasts, so setting it turns the player.
    pub look: Vec2,
}

impl Default for Sketch {
    fn default() -> Self {
        Self {
            figures: Vec::new(),
            centre: Vec2::ZERO,
            span: 40.0,
            origin: Vec2::ZERO,
            notes: Vec::new(),
            camera: None,
            models: Vec::new(),
            look: Vec2::ZERO,
        }
    }
}

impl Sketch {
    /// Adds a figure in front of the others.
    pub fn draw(&mut self, at: Vec2, colour: u32, figure: Figure) {
        self.figures.push((at, colour, figure));
    }

    /// Adds a model.
    pub fn place(&mut self, mesh: &Mesh, position: Vec3, rotation: Quat, scale: Vec3, colour: u32) {
        self.models.push(Model { mesh: mesh.clone(), position, rotation, scale, colour });
    }

    /// Where to draw a figure so that it covers a point, if the camera faces that.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let camera = self.camera?;
        let local = camera.rotation.inverse() * (point - camera.position);
        let half = Vec2::from_angle(camera.field_of_view / 2.0);
        (local.z < 0.0).then(|| self.centre + local.xy() / -local.z * half.x / half.y * self.span / 2.0)
    }

    /// Centres the screen, and the pointer's aim, on a point.
    pub fn follow(&mut self, point: Vec2) {
        self.centre = point;
        self.origin = point;
    }

    /// Pixels to one of the world's units, on a screen of this size.
    pub fn scale(&self, screen: Vec2) -> f32 {
        screen.min_element() / self.span
    }
}
