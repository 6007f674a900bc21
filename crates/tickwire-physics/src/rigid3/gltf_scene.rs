//! Geometry from a glTF file's scene.

use super::super::rigid::part::MOST_FACES;
use super::super::rigid::{Geometry, GeometryError, Marker, Part};
use super::gltf_buffers::{GltfFile, item, triangles};
use super::{Rotation, Vector};
use crate::geometry_error::require;
use glam::Mat4;
use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Node, Root};
use tickwire_core::physics_access::intern;

const MOST_PARTS: usize = 100_000;
/// Characters of a name that are kept.
const LONGEST_NAME: usize = 64;
/// A node whose name has this, and all below it, is drawn and meets nothing.
const DECORATION: &str = "-decor";

impl Geometry {
    /// Reads a `.glb` file, or a `.gltf` with its data inside. Each mesh of its scene becomes parts, with its node's
    /// name and its materials' base colours. Textures, skins and animations are left out.
    pub fn from_gltf(bytes: &[u8]) -> Result<Self, GeometryError> {
        let read = GltfFile::parse(bytes).and_then(|file| SceneReader::new(&file).read());
        read.map_err(|error| GeometryError(format!("the glTF file cannot be used: {error}")))
    }
}

struct SceneReader<'a> {
    file: &'a GltfFile,
    parts: Vec<Part>,
    markers: Vec<Marker>,
    /// Each use of a mesh counts.
    primitives: usize,
    points: u64,
    corners: u64,
}

fn transform_of(node: &Node) -> Mat4 {
    let rotation = node.rotation.map_or(Rotation::IDENTITY, |rotation| Rotation::from_array(rotation.0));
    let from_parts = Mat4::from_scale_rotation_translation(
        node.scale.map_or(Vector::ONE, Vector::from),
        super::super::pose(Vector::ZERO, rotation).rotation,
        node.translation.map_or(Vector::ZERO, Vector::from),
    );
    node.matrix.map_or(from_parts, |matrix| Mat4::from_cols_array(&matrix))
}

/// glTF's colours are linear, and a sketch's are as a screen has them.
fn colour_of(root: &Root, primitive: &Primitive) -> Option<u32> {
    let [red, green, blue, _] =
        root.materials.get(primitive.material?.value())?.pbr_metallic_roughness.base_color_factor.0;
    let shown = (Vector::new(red, green, blue).powf(1.0 / 2.2) * 255.0).round();
    Some(u32::from_be_bytes([shown.x as u8, shown.y as u8, shown.z as u8, u8::MAX]))
}

impl<'a> SceneReader<'a> {
    fn new(file: &'a GltfFile) -> Self {
        Self { file, parts: Vec::new(), markers: Vec::new(), primitives: 0, points: 0, corners: 0 }
    }

    fn read(mut self) -> Result<Geometry, GeometryError> {
        let root = &self.file.root;
        let scene = item(&root.scenes, root.scene.unwrap_or(gltf::json::Index::new(0)), "scene")?;
        let mut waiting: Vec<_> =
            scene.nodes.iter().rev().map(|node| (*node, Mat4::IDENTITY, false)).collect();
        let mut is_read = vec![false; root.nodes.len()];
        while let Some((index, above, is_decoration)) = waiting.pop() {
            let node = item(&root.nodes, index, "node")?;
            let is_repeat = std::mem::replace(&mut is_read[index.value()], true);
            require(!is_repeat, || format!("its node {} has two parents, or is its own", index.value()))?;
            let transform = above * transform_of(node);
            let is_decoration =
                is_decoration || node.name.as_ref().is_some_and(|name| name.contains(DECORATION));
            let name: Option<String> =
                node.name.as_ref().map(|name| name.chars().take(LONGEST_NAME).collect());
            let children = node.children.as_deref().unwrap_or_default();
            waiting.extend(children.iter().rev().map(|child| (*child, transform, is_decoration)));
            let in_node = |error| {
                GeometryError(format!(
                    "in its node {:?}, {error}",
                    name.clone().unwrap_or(index.value().to_string())
                ))
            };
            require(transform.is_finite(), || "a number is out of range".into()).map_err(in_node)?;
            if let Some(mesh) = node.mesh {
                for primitive in &item(&root.meshes, mesh, "mesh").map_err(in_node)?.primitives {
                    let Some(mut part) = self.part(primitive, transform).map_err(in_node)? else { continue };
                    part.name = name.as_deref().map_or(part.name, intern);
                    part.colour = colour_of(root, primitive).unwrap_or(part.colour);
                    part.is_solid = !is_decoration;
                    self.parts.push(part);
                }
            } else if let Some(name) = name.filter(|_| children.is_empty()) {
                let (_, rotation, position) = transform.to_scale_rotation_translation();
                let rotation = super::super::pose(position, rotation).rotation;
                self.markers.push(Marker { name, position, rotation });
            }
        }
        require(!self.parts.is_empty(), || "its scene has no triangles".into())?;
        Ok(Geometry::new(self.parts, self.markers))
    }

    /// `None` for points, lines, and triangles of no size.
    fn part(&mut self, primitive: &Primitive, transform: Mat4) -> Result<Option<Part>, GeometryError> {
        self.primitives += 1;
        require(self.primitives <= MOST_PARTS, || {
            format!("the scene passes the limit of {MOST_PARTS} parts")
        })?;
        let positions = primitive.attributes.get(&Checked::Valid(Semantic::Positions));
        let (Some(&positions), Checked::Valid(mode)) = (positions, primitive.mode) else { return Ok(None) };
        let corners = self.file.count(primitive.indices.unwrap_or(positions))?;
        let is_list = mode == gltf::mesh::Mode::Triangles;
        self.corners = self.corners.saturating_add(corners.saturating_mul(if is_list { 1 } else { 3 }));
        self.points = self.points.saturating_add(self.file.count(positions)?);
        require(self.corners.max(self.points) <= 3 * MOST_FACES as u64, || {
            format!("the scene passes the limit of {MOST_FACES} triangles, or three times as many points")
        })?;
        let points: Vec<_> =
            self.file.points(positions)?.into_iter().map(|it| transform.transform_point3(it)).collect();
        let indices = match primitive.indices {
            Some(indices) => self.file.indices(indices)?,
            None => (0..points.len() as u32).collect(),
        };
        let faces = triangles(mode, &indices);
        let has_no_size = |face: &super::Face| match face.map(|at| points.get(at as usize)) {
            [Some(a), Some(b), Some(c)] => !super::has_size([*a, *b, *c]) && (*a + *b + *c).is_finite(),
            _ => false,
        };
        if faces.iter().all(has_no_size) { Ok(None) } else { Part::mesh(points, faces).map(Some) }
    }
}
