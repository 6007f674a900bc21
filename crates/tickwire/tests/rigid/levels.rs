//! Levels: glTF files, changing them, and a client that has another.

use crate::kit::*;
use proptest::prelude::*;
use tickwire::Status;

/// One square of 2 m, used as a floor of 20 m and as a banner, and a marker.
const SCENE: &str = r#"{
  "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
  "nodes": [
    {"name": "site", "translation": [0, 2, 0], "children": [1, 2]},
    {"name": "ice", "mesh": 0, "scale": [10, 1, 10]},
    {"name": "start", "translation": [3, 0, 0]},
    {"name": "banner-decor", "mesh": 0, "translation": [0, 4, 0]}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
  "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}}],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
    {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
  "bufferViews": [{"buffer": 0, "byteLength": 48}, {"buffer": 0, "byteOffset": 48, "byteLength": 12}],
  "buffers": [{"byteLength": 60}]}"#;

fn glb(json: &str) -> Vec<u8> {
    let points = [-1.0_f32, 0.0, -1.0, 1.0, 0.0, -1.0, 1.0, 0.0, 1.0, -1.0, 0.0, 1.0].map(f32::to_le_bytes);
    let data = [points.as_flattened(), [0_u16, 2, 1, 0, 3, 2].map(u16::to_le_bytes).as_flattened()].concat();
    let json = format!("{json:width$}", width = json.len().next_multiple_of(4));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let header = [*b"glTF", length(2), length(28 + json.len() + data.len()), length(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &length(data.len()), b"BIN\0", &data].concat()
}

#[test]
fn a_file_gives_its_meshes_names_colours_markers_and_decoration() {
    let level = Geometry::from_gltf(&glb(SCENE)).unwrap();
    let [marker] = level.markers() else { panic!("not one marker") };
    assert_eq!((&*marker.name, marker.position), ("start", vec3(3.0, 2.0, 0.0)));
    assert_eq!(level.mesh().triangles().iter().map(|it| it.1).collect::<Vec<_>>(), [0xff0000ff; 4]);

    let (physics, kinds) = yard_on(level);
    let mut playing = start(game(&physics, kinds), 1);
    playing.put(0, Vec3::Y * 5.0);
    playing.advance(1.0);
    assert_near(playing.walker(0).0.position, Vec3::Y * 2.0, 0.001);
    let touch =
        playing.server().run(|step| physics.scenery(step).ray(vec3(9.0, 9.0, 9.0), -Vec3::Y, 20.0, |_| true));
    assert_eq!(touch.map(|it| (it.body, it.part, it.contact.distance)), Some((None, "ice", 7.0)));
}

#[test]
fn a_damaged_or_oversized_file_gets_an_error_that_names_the_cause() {
    let changed = |from: &str, to: &str| glb(&SCENE.replacen(from, to, 1));
    let whole = glb(SCENE);
    let wrong = [
        (Vec::new(), "not glTF"),
        (b"solid cube".to_vec(), "not glTF"),
        (whole[..whole.len() - 9].to_vec(), "cut short"),
        (b"glTF\x02\0\0\0\x03\0\0\0".to_vec(), "cut short"),
        (vec![b' '; (128 << 20) + 1], "128 MiB"),
        (changed(r#""count": 6"#, r#""count": 18446744073709551615"#), "2000000 triangles"),
        (changed(r#""count": 6"#, r#""count": 9"#), r#"node "ice", its accessor 1 is empty, or runs past"#),
        (changed(r#""count": 4"#, r#""count": 3"#), "names point 3"),
        (changed("5126", "5123"), "wrong type"),
        (changed("[1, 2]", "[1, 0]"), "is its own"),
        (changed("[1, 2]", "[1, 9]"), "node 9, and has only 4"),
        (changed("[10, 1, 10]", "[1e30, 1, 10]"), "1,000 km"),
        (changed(r#""nodes": [0, 3]"#, r#""nodes": [2]"#), "no triangles"),
        (
            changed(r#"{"byteLength": 60"#, r#"{"uri": "yard.bin", "byteLength": 60"#),
            "\"yard.bin\"; export it as one .glb",
        ),
        (changed(r#""scene": 0"#, r#""extensionsRequired": ["KHR_draco_mesh_compression"]"#), "draco"),
    ];
    for (bytes, cause) in wrong {
        let error = Geometry::from_gltf(&bytes).err().unwrap_or_else(|| panic!("{cause}")).to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(crate::driving::seeded(3_000))]

    #[test]
    fn no_change_to_a_file_causes_a_panic(changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4)) {
        let mut bytes = glb(SCENE);
        let numbers: Vec<_> = (0..bytes.len()).filter(|at| !bytes[*at].is_ascii_graphic() && bytes[*at] != b' ' || bytes[*at].is_ascii_digit()).collect();
        for (at, byte) in changes {
            let at = *at.get(&numbers);
            bytes[at] = if bytes[at].is_ascii_digit() { b'0' + byte % 10 } else { byte };
        }
        if let Ok(geometry) = Geometry::from_gltf(&bytes) {
            prop_assert!(!geometry.mesh().triangles().is_empty());
            _ = geometry.hulls();
        }
    }
}

#[test]
fn a_new_level_is_played_on_by_sleepers_and_clients_alike() {
    let (mut physics, kinds) = yard();
    physics.add_level("pit", block(vec3(50.0, 1.0, 50.0), Vec3::Y * -4.0));
    let mut playing = start(game(&physics, kinds), 1);
    let id = playing.spawn((RigidBody::new(kinds.crate_, vec3(20.0, 0.5, 0.0)).asleep(),));
    assert!(!playing.server().run(|step| physics.set_level(step, "moon")));
    assert!(playing.server().run(|step| physics.set_level(step, "pit")));
    playing.advance(2.0);
    assert_near(playing.body(id).position, vec3(20.0, -2.5, 0.0), 0.05);
    assert_near(playing.walker(0).0.position, Vec3::Y * -3.0, 0.001);
    let rollbacks = playing.rollbacks(0);
    playing.play(0, walking(Vec3::X), 1.0);
    assert!(rollbacks <= 2 && playing.rollbacks(0) == rollbacks);
}

#[test]
fn a_client_with_another_level_is_told_so() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let (older, kinds) = yard_on(floor(500.01));
    let player = playing.add_client(Client::new(&game(&older, kinds)).unwrap(), b"");
    playing.advance(1.0);
    let Status::Disconnected(reason) = playing.client(player).status() else { panic!("it joined") };
    assert!(reason.to_string().contains(r#"has `level "yard", version"#), "{reason}");
}

#[test]
fn a_binary_file_that_is_shorter_than_its_header_is_refused_behind_a_byte_order_mark_too() {
    for start in ["", "\u{feff}"] {
        let file = [start.as_bytes(), b"glTF\x02\0\0\0\x03\0\0\0"].concat();
        assert!(Geometry::from_gltf(&file).is_err_and(|error| error.to_string().contains("cut short")));
    }
}
