//! The numbers in a glTF file. The library parses it, and panics on some indices, so each is checked here.

use super::{Face, Vector};
use crate::geometry_error::{GeometryError, require};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use gltf::json::accessor::{ComponentType, Type};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index, Root};

pub(super) const MOST_BYTES: usize = 128 << 20;
/// A binary file's header, which begins with its length.
const HEADER_BYTES: u32 = 12;

pub(super) struct GltfFile {
    pub root: Root,
    buffers: Vec<Vec<u8>>,
}

/// One item of one of the file's lists.
pub(super) fn item<'a, T>(list: &'a [T], index: Index<T>, what: &str) -> Result<&'a T, GeometryError> {
    let missing = || GeometryError(format!("it names {what} {}, and has only {}", index.value(), list.len()));
    list.get(index.value()).ok_or_else(missing)
}

impl GltfFile {
    pub fn parse(bytes: &[u8]) -> Result<Self, GeometryError> {
        require(bytes.len() <= MOST_BYTES, || {
            format!("it has {} bytes, and the limit is 128 MiB", bytes.len())
        })?;
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let stated_length = bytes.get(8..).and_then(<[u8]>::first_chunk).map(|it| u32::from_le_bytes(*it));
        let is_cut_short = |length: u32| length < HEADER_BYTES || length as usize > bytes.len();
        require(!bytes.starts_with(b"glTF") || !stated_length.is_none_or(is_cut_short), || {
            "it is cut short".into()
        })?;
        let parsed = gltf::Gltf::from_slice_without_validation(bytes)
            .map_err(|error| GeometryError(format!("it is not glTF 2: {error}")))?;
        let root = parsed.document.into_json();
        let changes_form = |name: &&String| !name.starts_with("KHR_materials") && !name.contains("_texture_");
        if let Some(name) = root.extensions_required.iter().find(changes_form) {
            return Err(GeometryError(format!("it needs the extension {name:?}; export it without")));
        }
        let mut blob = parsed.blob;
        let buffers = root.buffers.iter().map(|buffer| match &buffer.uri {
            None => blob.take().ok_or_else(|| GeometryError("a buffer has no data".into())),
            Some(uri) => embedded(uri),
        });
        Ok(Self { buffers: buffers.collect::<Result<_, _>>()?, root })
    }

    /// How many elements an accessor says that it has.
    pub fn count(&self, index: Index<Accessor>) -> Result<u64, GeometryError> {
        Ok(item(&self.root.accessors, index, "accessor")?.count.0)
    }

    pub fn points(&self, index: Index<Accessor>) -> Result<Vec<Vector>, GeometryError> {
        let elements = self.elements(index, Type::Vec3, &[ComponentType::F32])?;
        let point = |bytes: &[u8]| {
            let numbers = bytes.as_chunks().0;
            Vector::from_array(std::array::from_fn(|axis| f32::from_le_bytes(numbers[axis])))
        };
        Ok(elements.map(point).collect())
    }

    pub fn indices(&self, index: Index<Accessor>) -> Result<Vec<u32>, GeometryError> {
        let elements =
            self.elements(index, Type::Scalar, &[ComponentType::U8, ComponentType::U16, ComponentType::U32])?;
        Ok(elements
            .map(|bytes| bytes.iter().rfold(0, |number, byte| number << 8 | u32::from(*byte)))
            .collect())
    }

    fn elements(
        &self,
        index: Index<Accessor>,
        shape: Type,
        numbers: &[ComponentType],
    ) -> Result<impl Iterator<Item = &[u8]> + use<'_>, GeometryError> {
        let accessor = item(&self.root.accessors, index, "accessor")?;
        let wrong = |how: &str| GeometryError(format!("its accessor {} {how}", index.value()));
        let size = match (accessor.type_, accessor.component_type) {
            (Checked::Valid(has), Checked::Valid(number)) if has == shape && numbers.contains(&number.0) => {
                shape.multiplicity() * number.0.size()
            }
            _ => return Err(wrong("has the wrong type of number")),
        };
        let view = accessor.buffer_view.filter(|_| accessor.sparse.is_none());
        let view = item(
            &self.root.buffer_views,
            view.ok_or_else(|| wrong("is sparse or compressed"))?,
            "buffer view",
        )?;
        let stride = view.byte_stride.map_or(size, |stride| stride.0).max(size);
        let from = |bytes: &'_ [u8], offset: Option<gltf::json::validation::USize64>| {
            usize::try_from(offset.map_or(0, |offset| offset.0)).ok().filter(|offset| *offset <= bytes.len())
        };
        let data = self.buffers.get(view.buffer.value()).and_then(|buffer| {
            let viewed =
                buffer[from(buffer, view.byte_offset)?..].get(..usize::try_from(view.byte_length.0).ok()?)?;
            let last = usize::try_from(accessor.count.0).ok()?.checked_sub(1)?.checked_mul(stride)?;
            viewed[from(viewed, accessor.byte_offset)?..].get(..last.checked_add(size)?)
        });
        Ok(data
            .ok_or_else(|| wrong("is empty, or runs past its data"))?
            .chunks(stride)
            .map(move |it| &it[..size]))
    }
}

fn embedded(uri: &str) -> Result<Vec<u8>, GeometryError> {
    let Some((_, encoded)) = uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) else {
        let name: String = uri.chars().take(80).collect();
        return Err(GeometryError(format!("it keeps its data in {name:?}; export it as one .glb file")));
    };
    STANDARD.decode(encoded).map_err(|error| GeometryError(format!("a buffer is damaged: {error}")))
}

/// The triangles that a primitive's indices make. Points and lines make none.
pub(super) fn triangles(mode: gltf::mesh::Mode, indices: &[u32]) -> Vec<Face> {
    use gltf::mesh::Mode;
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => indices.array_windows().copied().collect(),
        Mode::TriangleFan => indices.array_windows().skip(1).map(|[a, b]| [indices[0], *a, *b]).collect(),
        _ => Vec::new(),
    }
}
