//! Flat shapes that a game describes once, and that the sample page and the window both draw.

use glam::Vec2;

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
}

impl Default for Sketch {
    fn default() -> Self {
        Self { figures: Vec::new(), centre: Vec2::ZERO, span: 40.0, origin: Vec2::ZERO, notes: Vec::new() }
    }
}

impl Sketch {
    /// Adds a figure in front of the others.
    pub fn draw(&mut self, at: Vec2, colour: u32, figure: Figure) {
        self.figures.push((at, colour, figure));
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
