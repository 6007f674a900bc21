//! A small game, and short ways to drive it.

use std::sync::{Arc, Mutex};
pub use tickwire::arena::{Direction, Match, first_disagreement};
pub use tickwire::hecs::{Component, DynamicBundle};
pub use tickwire::prelude::*;

pub const TICK: f64 = 1.0 / 60.0;

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Mover {
    #[wire(step = 0.01, rate = velocity)]
    pub position: Vec2,
    #[wire(step = 0.1)]
    pub velocity: Vec2,
    pub cut: Cut,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct Pad {
    #[wire(step = 0.01, range = -1.0..=1.0)]
    pub direction: Vec2,
    #[wire(press)]
    pub fire: bool,
}

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct A(pub u32);

#[derive(Wire, Clone, Copy, Debug, Default, PartialEq)]
pub struct B(pub u32);

pub const RIGHT: Pad = Pad { direction: Vec2::X, fire: false };
pub const FIRE: Pad = Pad { direction: Vec2::ZERO, fire: true };

pub fn at(x: f32, y: f32) -> Mover {
    Mover { position: vec2(x, y), ..Mover::default() }
}

pub fn walk(step: &Step) {
    for (mover, pad) in &mut step.query::<(&mut Mover, Option<&Pad>)>() {
        mover.velocity = pad.map_or(mover.velocity, |pad| pad.direction * 6.0);
        mover.position += mover.velocity * step.dt();
    }
}

/// Replicates `A`, `B` and `Mover`, and has no players' characters or systems.
pub fn still() -> Game {
    Game::new("test").interpolate::<Mover>().replicate::<A>().replicate::<B>()
}

/// Each player walks at 6 m/s, and any other `Mover` drifts along its velocity.
pub fn walking() -> Game {
    still().player(|_| (Mover::default(),)).input::<Pad>().predict::<Mover>().predicted_system(walk)
}

/// Players that do as the test says, a second after joining.
pub fn start_on(arena: Arena, players: usize) -> Match {
    let mut playing = arena.bots(0).start().unwrap();
    (0..players).for_each(|_| _ = playing.add_player());
    playing.advance(1.0);
    playing
}

/// The same, with a round trip of 100 ms.
pub fn start(game: Game, players: usize) -> Match {
    start_on(Arena::new(game).latency_ms(50), players)
}

pub fn bad_link(game: Game) -> Arena {
    Arena::new(game).latency_ms(75).jitter_ms(60).loss_ppm(100_000).duplicate_ppm(20_000)
}

pub trait Driving {
    fn spawn(&mut self, components: impl DynamicBundle) -> NetId;
    fn insert(&mut self, id: NetId, components: impl DynamicBundle);
    fn remove<C: Component>(&mut self, id: NetId);
    fn despawn(&mut self, id: NetId);
    fn edit<C: Component>(&mut self, id: NetId, change: impl FnOnce(&mut C));
    /// A component on the server.
    fn truth<C: Component + Clone>(&mut self, id: NetId) -> Option<C>;
    /// A component in a player's view.
    fn shown<C: Component + Clone>(&mut self, player: usize, id: NetId) -> Option<C>;
    fn id(&mut self, player: usize) -> ClientId;
    fn character(&mut self, player: usize) -> NetId;
    /// Runs up to and including the next send.
    fn next_send(&mut self);
    /// Loses what goes one way for a while.
    fn lose(&mut self, player: usize, direction: Direction, seconds: f64);
    /// Every item that `read` finds in one player's frames.
    fn gather<T, I: IntoIterator<Item = T>>(
        &mut self,
        player: usize,
        seconds: f64,
        read: impl FnMut(&mut Client) -> I,
    ) -> Vec<T>;
    fn events(&mut self, player: usize, seconds: f64) -> Vec<Event>;
    fn assert_converges(self);
}

impl Driving for Match {
    fn spawn(&mut self, components: impl DynamicBundle) -> NetId {
        self.server().run(|step| step.net_id(step.spawn(components)).unwrap())
    }

    fn insert(&mut self, id: NetId, components: impl DynamicBundle) {
        self.server().run(|step| step.insert(step.entity(id).unwrap(), components));
    }

    fn remove<C: Component>(&mut self, id: NetId) {
        self.server().run(|step| step.remove::<C>(step.entity(id).unwrap()));
    }

    fn despawn(&mut self, id: NetId) {
        self.server().run(|step| step.despawn(step.entity(id).unwrap()));
    }

    fn edit<C: Component>(&mut self, id: NetId, change: impl FnOnce(&mut C)) {
        self.server().run(|step| change(&mut step.world().get::<&mut C>(step.entity(id).unwrap()).unwrap()));
    }

    fn truth<C: Component + Clone>(&mut self, id: NetId) -> Option<C> {
        let entity = self.server().entity(id)?;
        self.server().world().get::<&C>(entity).ok().map(|value| C::clone(&value))
    }

    fn shown<C: Component + Clone>(&mut self, player: usize, id: NetId) -> Option<C> {
        shown(self.client(player), id)
    }

    fn id(&mut self, player: usize) -> ClientId {
        self.client(player).id().unwrap()
    }

    fn character(&mut self, player: usize) -> NetId {
        let id = self.id(player);
        self.server().run(|step| step.net_id(step.player(id).unwrap().character.unwrap()).unwrap())
    }

    fn next_send(&mut self) {
        let before = self.server().current_tick();
        while self.server().current_tick() == before || !self.server().run(|step| step.is_send()) {
            self.advance(TICK / 4.0);
        }
    }

    fn lose(&mut self, player: usize, direction: Direction, seconds: f64) {
        self.set_cut(player, direction, true);
        self.advance(seconds);
        self.set_cut(player, direction, false);
    }

    fn gather<T, I: IntoIterator<Item = T>>(
        &mut self,
        player: usize,
        seconds: f64,
        mut read: impl FnMut(&mut Client) -> I,
    ) -> Vec<T> {
        let mut items = Vec::new();
        self.watch(seconds, |who, client| {
            items.extend((who == player).then(|| read(client)).into_iter().flatten())
        });
        items
    }

    fn events(&mut self, player: usize, seconds: f64) -> Vec<Event> {
        self.gather(player, seconds, |client| client.events().to_vec())
    }

    #[track_caller]
    fn assert_converges(self) {
        let report = self.finish();
        assert!(report.converged, "{report}");
    }
}

pub fn shown<C: Component + Clone>(client: &Client, id: NetId) -> Option<C> {
    client.view().get::<&C>(client.entity(id)?).ok().map(|value| C::clone(&value))
}

pub fn count<C: Component>(client: &Client) -> usize {
    client.view().query::<&C>().iter().count()
}

pub fn largest_jump(points: &[Vec2]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).fold(0.0, f32::max)
}

/// What systems saw, for a test to read afterwards.
#[derive(Clone)]
pub struct Log<T>(Arc<Mutex<Vec<T>>>);

impl<T: Clone> Log<T> {
    /// One handle for the test, and one to move into a system.
    pub fn pair() -> (Self, Self) {
        let items = Arc::new(Mutex::new(Vec::new()));
        (Self(Arc::clone(&items)), Self(items))
    }

    pub fn extend(&self, items: impl IntoIterator<Item = T>) {
        self.0.lock().unwrap().extend(items);
    }

    pub fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// Proptest, with a fixed seed and no files.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(20_261_225);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Default::default()
    }
}

impl std::io::Write for Log<u8> {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.extend(bytes.iter().copied());
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
