//! Corrections are hidden on the view alone.

use crate::kit::*;
use std::f32::consts::PI;

#[derive(Wire, Clone, Copy, Debug, Default)]
struct Pose {
    #[wire(snap = 5.0)]
    position: Vec2,
    #[wire(bend = 0.2)]
    slow: f32,
    #[wire(bend = false)]
    rigid: f32,
    #[wire(angle)]
    heading: f32,
    rotation: Quat,
    cut: Cut,
}

/// Each frame of the player's own entity, or another's, from the first that shows a correction.
fn corrected(is_own: bool, fps: u32, from: Pose, change: impl FnOnce(&mut Pose)) -> Vec<Pose> {
    let mut playing = start(still().predict::<Pose>(), 1);
    let (id, owner) = (playing.spawn((from, Show::Predicted)), Owner(playing.id(0)));
    is_own.then(|| playing.insert(id, (owner,)));
    playing.set_frame_rate(0, fps);
    playing.advance(1.0);
    let before = playing.client(0).stats().rollbacks;
    playing.edit(id, change);
    playing.gather(0, 3.0, |client| shown::<Pose>(client, id).filter(|_| client.stats().rollbacks > before))
}

#[test]
fn each_rate_is_a_half_life_whatever_the_frame_rate() {
    for (is_own, half_life, fps) in [(true, 0.05, 30), (true, 0.05, 240), (false, 0.08, 60)] {
        let frames = corrected(is_own, fps, Pose::default(), |pose| {
            (pose.position.x, pose.slow, pose.rigid) = (1.0, 1.0, 1.0)
        });
        let (pose, left) = (frames[fps as usize / 10 - 1], |half_life: f32| 0.5f32.powf(0.1 / half_life));
        assert!(
            (1.0 - pose.position.x - left(half_life)).abs() < 0.01
                && (1.0 - pose.slow - left(0.2)).abs() < 0.01,
            "{pose:?}"
        );
        assert_eq!((frames[0].rigid, frames.last().unwrap().position.x), (1.0, 1.0));
    }
}

#[test]
fn a_cut_and_a_long_correction_are_not_bent() {
    let far = corrected(true, 60, Pose::default(), |pose| pose.position = vec2(4.0, 4.0));
    let cut = corrected(true, 60, Pose::default(), |pose| {
        pose.position.x = 1.0;
        pose.cut.mark();
    });
    assert_eq!((far[0].position, cut[0].position), (vec2(4.0, 4.0), Vec2::X));
}

#[test]
fn angles_and_rotations_bend_the_short_way() {
    let turned = |heading: f32| Pose { heading, rotation: Quat::from_rotation_y(heading), ..Pose::default() };
    let frames = corrected(true, 60, turned(PI - 0.2), |pose| *pose = turned(0.2 - PI));
    assert!(
        frames.iter().all(|pose| pose.heading.abs() >= PI - 0.201 && (pose.rotation * Vec3::X).x < -0.97)
    );
    assert!(frames[0].heading > 0.0 && frames[0].rotation.angle_between(turned(PI - 0.2).rotation) < 0.15);
}

#[test]
fn an_entity_changes_how_it_is_shown_without_a_pop() {
    let mut playing = start(walking(), 1);
    let id = playing.spawn((Mover { velocity: Vec2::X * 6.0, ..at(0.0, 0.0) },));
    playing.advance(0.5);
    let (entity, mut path, mut leads) = (playing.client(0).entity(id), Vec::new(), Vec::new());
    for show in [Show::Predicted, Show::Interpolated, Show::Latest, Show::Predicted] {
        playing.insert(id, (show,));
        path.extend(playing.gather(0, 1.5, |client| [shown::<Mover>(client, id).unwrap().position]));
        leads.push(path.last().unwrap().x - playing.truth::<Mover>(id).unwrap().position.x);
    }
    assert!(leads[1] < leads[2] && leads[2] < 0.0 && leads[0] > 0.0, "{leads:?}");
    assert!(largest_jump(&path) < 0.45 && playing.client(0).entity(id) == entity, "{}", largest_jump(&path));
}
