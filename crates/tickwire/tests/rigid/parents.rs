//! Attached bodies, and what becomes of them.

use crate::kit::*;

fn loose(playing: &mut Match, position: Vec3) -> NetId {
    playing.spawn((RigidBody::new(BodyKind::default(), position),))
}

fn parent_of(playing: &mut Match, id: NetId) -> Option<NetId> {
    playing.truth::<Attached>(id).unwrap().parent
}

#[test]
fn a_chain_follows_its_root_and_keeps_its_speed_when_that_dies() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 1);
    let turn = Quat::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let root =
        playing.spawn((RigidBody::new(kinds.platform, Vec3::Y * 20.0).turned(turn).moving(Vec3::X * 3.0),));
    let child = playing.spawn((RigidBody::new(kinds.crate_, Vec3::ZERO), Attached::to(root, Vec3::X)));
    let grandchild = playing.spawn((RigidBody::default(), Attached::to(child, Vec3::Y)));
    playing.advance(1.0);
    assert_near(playing.body(grandchild).position, playing.body(root).position + Vec3::Y - Vec3::Z, 1e-4);

    playing.despawn(root);
    playing.advance(0.5);
    assert_eq!([parent_of(&mut playing, child), parent_of(&mut playing, grandchild)], [None, Some(child)]);
    let body = playing.body(child);
    assert!(body.velocity.x == 3.0 && body.velocity.y < -4.0, "{body:?}");
    playing.advance(4.0);
    playing.assert_converges();
}

#[test]
fn removing_the_component_or_its_parent_sets_a_body_free() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 0);
    let hook = loose(&mut playing, Vec3::Y * 5.0);
    let [a, b] = [2.0, 4.0]
        .map(|x| playing.spawn((RigidBody::new(kinds.crate_, Vec3::ZERO), Attached::to(hook, Vec3::X * x))));
    playing.advance(1.0);
    assert_eq!(playing.body(a).position, vec3(2.0, 5.0, 0.0));
    playing.remove::<Attached>(a);
    playing.edit(b, |attached: &mut Attached| attached.parent = None);
    playing.advance(2.0);
    assert!(playing.body(a).position.y < 0.6 && playing.body(b).position.y < 0.6);
}

#[test]
fn a_cycle_is_broken_at_its_lowest_id_and_a_ninth_generation_is_freed() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 1);
    let mut ring = [0; 3].map(|_| loose(&mut playing, Vec3::Y));
    ring.sort();
    for at in 0..3 {
        playing.insert(ring[at], (Attached::to(ring[(at + 1) % 3], Vec3::X),));
    }
    let own_parent = loose(&mut playing, Vec3::Y);
    playing.insert(own_parent, (Attached::to(own_parent, Vec3::X),));
    let mut line = vec![loose(&mut playing, Vec3::Z * 9.0)];
    for at in 0..9 {
        line.push(playing.spawn((RigidBody::default(), Attached::to(line[at], Vec3::Y))));
    }
    playing.advance(0.5);
    assert_eq!(ring.map(|id| parent_of(&mut playing, id)), [None, Some(ring[2]), Some(ring[0])]);
    assert_eq!(playing.body(ring[0]).position, Vec3::Y);
    assert_eq!(parent_of(&mut playing, own_parent), None);
    assert_eq!([parent_of(&mut playing, line[8]), parent_of(&mut playing, line[9])], [Some(line[7]), None]);
    playing.assert_converges();
}

#[test]
fn a_child_is_in_interest_by_where_it_is_and_is_drawn_there_if_its_parent_is_unseen() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds).interest(|body: &RigidBody| body.position, 30.0), 1);
    let crane = playing.spawn((RigidBody::new(kinds.platform, vec3(100.0, 9.0, 0.0)),));
    let near = playing.spawn((RigidBody::default(), Attached::to(crane, Vec3::X * -90.0)));
    let far = playing.spawn((RigidBody::default(), Attached::to(crane, Vec3::ZERO)));
    playing.advance(1.0);
    assert!(playing.client(0).entity(crane).is_none() && playing.client(0).entity(far).is_none());
    assert_near(playing.shown::<RigidBody>(0, near).unwrap().position, vec3(10.0, 9.0, 0.0), 0.002);
}

#[test]
fn what_a_player_carries_stays_on_it_on_every_screen_with_no_rollback() {
    let (physics, kinds) = yard();
    let mut playing = start(game(&physics, kinds), 2);
    let carrier = playing.character(0);
    let flag =
        playing.spawn((RigidBody::new(kinds.crate_, Vec3::ZERO), Attached::to(carrier, Vec3::Y * 2.0)));
    playing.advance(1.0);
    let rollbacks = [0, 1].map(|player| playing.rollbacks(player));
    for walk in [Vec3::X * 6.0, Vec3::X * -6.0, Vec3::ZERO] {
        playing.client(0).set_input(walking(walk));
        playing.watch(1.0, |_, client| {
            let [carrier, flag] = [carrier, flag].map(|id| shown::<RigidBody>(client, id).unwrap().position);
            assert_near(flag, carrier + Vec3::Y * 2.0, 0.01);
        });
    }
    assert_eq!([0, 1].map(|player| playing.rollbacks(player)), rollbacks);
    playing.assert_converges();
}
