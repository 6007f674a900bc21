//! What a server system is handed.

use super::channel::{Channel, Parcel, Role, SendError};
use super::components::{GLOBALS, Owner, Room};
use super::player::{Player, Viewpoint};
use super::seen::{Perception, Seen};
use super::step::Step;
use crate::cadence::Cadence;
use crate::{ClientId, Random, Settings, Tick};
use hecs::{Component, DynamicBundle, Entity, Query, QueryBorrow, RefMut, World};
use siphasher::sip::SipHasher13;
use std::cell::{Cell, RefCell};
use std::{any::TypeId, collections::BTreeMap, ops::Deref};
use tickwire_wire::{NetId, Wire, from_lanes};

/// Who a message goes to. A `ClientId`, or a `Vec` of them, converts to it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum To {
    /// Every connected player.
    All,
    /// Every connected player but one.
    AllBut(ClientId),
    /// These players.
    Some(Vec<ClientId>),
    /// The players in a room.
    Room(Room),
}

impl From<ClientId> for To {
    fn from(player: ClientId) -> Self {
        Self::Some(vec![player])
    }
}

impl From<Vec<ClientId>> for To {
    fn from(players: Vec<ClientId>) -> Self {
        Self::Some(players)
    }
}

/// A command, with its sender.
#[derive(Clone, Debug)]
pub struct Command<C> {
    /// Who sent it.
    pub from: ClientId,
    /// What it says. Its numbers are finite and within their declared ranges; trust nothing more.
    pub value: C,
    channel: usize,
    ticket: u32,
    perception: Option<(Perception, u64)>,
}

/// What a client says that a `claimed` component of its character now is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Claim<C> {
    /// Who claims it.
    pub from: ClientId,
    /// That player's character.
    pub entity: Entity,
    /// The tick that it was made for: this one, or up to a second earlier if it came late.
    pub tick: Tick,
    /// The claimed value, as it came: it may hold NaN.
    pub value: C,
}

/// A command that has arrived for this tick.
pub(crate) struct Incoming {
    pub from: ClientId,
    pub parcel: Parcel,
    /// With the tick that it arrived on.
    pub perception: Option<(Perception, u64)>,
}

/// What a system asks of the server, carried out when it returns.
pub(crate) enum Order {
    Send(To, Parcel),
    Kick(ClientId, String),
    Look(ClientId, Viewpoint),
    Rooms(ClientId, Vec<Room>),
    Embody(ClientId, Entity),
    Respawn(ClientId),
    Drive(Entity),
}

pub(crate) trait Rewinder {
    /// The view of a perception and the tick that it arrived on; by default, that of this tick's input.
    fn rewind(&self, player: ClientId, perception: Option<(Perception, u64)>, tick: u64) -> Option<Seen<'_>>;
}

/// The state that only server systems reach.
pub(crate) struct Authority {
    pub players: BTreeMap<ClientId, Player>,
    pub random: Random,
    /// One entity, whose components are the resources.
    pub resources: (World, Entity),
    pub commands: Vec<Incoming>,
    /// This tick's claims: the player, the tick claimed for, the component and its lanes.
    pub claims: Vec<(ClientId, u64, usize, Vec<i32>)>,
    pub orders: RefCell<Vec<Order>>,
    /// Each judged claim's player, and whether it was accepted.
    pub verdicts: RefCell<Vec<(ClientId, bool)>>,
    pub id_key: [u8; 16],
    pub ids_made: Cell<u64>,
}

impl Authority {
    /// A keyed permutation of a counter, so that an id says nothing of the entities made before it.
    pub fn next_id(&self) -> NetId {
        let (cipher, count) = (SipHasher13::new_with_key(&self.id_key), self.ids_made.get());
        self.ids_made.set(count + 1);
        let (mut left, mut right) = ((count >> 16) as u16, count as u16);
        for round in 0..4 {
            let mixed = cipher.hash(&(count >> 32 << 32 | round << 16 | u64::from(right)).to_le_bytes());
            (left, right) = (right, left ^ mixed as u16);
        }
        match count >> 32 << 32 | u64::from(left) << 16 | u64::from(right) {
            0 => self.next_id(),
            bits => NetId::from_bits(bits),
        }
    }
}

/// One tick of a system that runs on the server alone. It has all that a [`Step`] has, too.
///
/// ```
/// use tickwire::prelude::*;
///
/// #[derive(Wire)]
/// struct Plant(Vec2);
///
/// #[derive(Wire)]
/// struct Tree(Vec2, u8);
///
/// fn plant(step: &ServerStep) {
///     for command in step.commands::<Plant>() {
///         step.spawn((Tree(command.value.0, step.random().range(1..=9)), Owner(command.from)));
///     }
/// }
///
/// Game::new("wood").command::<Plant>().replicate::<Tree>().server_system(plant).check()?;
/// # Ok::<(), tickwire::GameError>(())
/// ```
pub struct ServerStep<'a> {
    pub(crate) step: Step<'a>,
    pub(crate) authority: &'a Authority,
    pub(crate) rewinder: &'a dyn Rewinder,
    pub(crate) settings: &'a Settings,
}

impl<'a> Deref for ServerStep<'a> {
    type Target = Step<'a>;

    fn deref(&self) -> &Step<'a> {
        &self.step
    }
}

impl<'a> ServerStep<'a> {
    /// The world, to read or to borrow from.
    pub fn world(&self) -> &'a World {
        &self.context.scene.world
    }

    /// Queries the world, in an order that is repeatable but not that of `NetId`.
    pub fn query<Q: Query>(&self) -> QueryBorrow<'a, Q> {
        self.world().query()
    }

    /// Spawns an entity when the system returns.
    pub fn spawn(&self, components: impl DynamicBundle) -> Entity {
        let (id, entity) = (self.authority.next_id(), self.world().reserve_entity());
        let mut pending = self.context.scene.pending.borrow_mut();
        pending.born.push((id, entity));
        pending.commands.insert(entity, components);
        pending.commands.insert_one(entity, id);
        entity
    }

    /// The server's settings.
    pub fn settings(&self) -> &'a Settings {
        self.settings
    }

    /// Whether state goes out at the end of this tick.
    pub fn is_send(&self) -> bool {
        Cadence::of(self.settings).is_send(self.context.tick)
    }

    /// The game's random stream, seeded by `world.seed`.
    pub fn random(&self) -> &'a Random {
        &self.authority.random
    }

    /// Borrows some world-wide state to change it. Unless the game declares it with `global`, the system
    /// stops here, and that is one of the server's [`mistakes`](crate::Server::mistakes).
    #[track_caller]
    pub fn global_mut<G: Component>(&self) -> RefMut<'a, G> {
        let found = self.entity(GLOBALS).and_then(|globals| self.world().get::<&mut G>(globals).ok());
        found.unwrap_or_else(|| {
            self.abandon(&format!("changes `{}`; declare it with `.global(...)`", std::any::type_name::<G>()))
        })
    }

    /// Borrows a resource. Unless the game declares it with `resource`, the system stops here, and that is
    /// one of the server's [`mistakes`](crate::Server::mistakes).
    #[track_caller]
    pub fn resource<R: Component>(&self) -> RefMut<'a, R> {
        let (world, holder) = &self.authority.resources;
        let found = world.get::<&mut R>(*holder);
        found.unwrap_or_else(|_| {
            self.abandon(&format!("uses `{}`; declare it with `.resource(...)`", std::any::type_name::<R>()))
        })
    }

    /// Every player, in order of joining.
    pub fn players(&self) -> impl ExactSizeIterator<Item = &'a Player> + use<'a> {
        self.authority.players.values()
    }

    /// One player, if it is still here.
    pub fn player(&self, id: ClientId) -> Option<&'a Player> {
        self.authority.players.get(&id)
    }

    /// Gives a player a new character from the game's `player` function, in place of any that it has.
    pub fn respawn(&self, player: ClientId) {
        self.order(Order::Respawn(player));
    }

    /// Makes `entity` a player's character: owned and driven by it, and despawned when it leaves.
    pub fn set_character(&self, player: ClientId, entity: Entity) {
        self.control(entity, player);
        self.order(Order::Embody(player, entity));
    }

    /// Has a player own `entity` and drive it: its input component follows that player's input.
    ///
    /// It applies when the system returns, so until then the entity still looks free. A system that hands out
    /// seats must remember which it has given.
    pub fn control(&self, entity: Entity, player: ClientId) {
        self.insert(entity, (Owner(player),));
        self.order(Order::Drive(entity));
    }

    /// Takes `entity` from its owner. Its input goes neutral.
    pub fn release(&self, entity: Entity) {
        self.remove::<Owner>(entity);
    }

    /// Moves the centre of a player's interest.
    pub fn set_viewpoint(&self, player: ClientId, viewpoint: Viewpoint) {
        self.order(Order::Look(player, viewpoint));
    }

    /// Replaces the rooms whose entities a player may see. A team is a room.
    pub fn set_rooms(&self, player: ClientId, rooms: impl IntoIterator<Item = Room>) {
        self.order(Order::Rooms(player, rooms.into_iter().collect()));
    }

    /// Removes a player at the end of the tick. Its client receives the reason.
    pub fn kick(&self, player: ClientId, reason: impl Into<String>) {
        self.order(Order::Kick(player, reason.into()));
    }

    /// Sends a message once the tick is over: with the next state, if that is due within 33 ms.
    pub fn send<M: Wire>(&self, to: impl Into<To>, message: M) -> Result<(), SendError> {
        let (channel, declared) = self.channel::<M>(Role::Message)?;
        self.order(Order::Send(to.into(), Parcel { channel, ticket: 0, lanes: declared.measure(&message)? }));
        Ok(())
    }

    /// The commands of one type that arrived for this tick, each player's in the order sent.
    #[track_caller]
    pub fn commands<C: Wire>(&self) -> impl Iterator<Item = Command<C>> + use<'a, C> {
        let channel = self.channel::<C>(Role::Command).ok().map(|found| found.0);
        if channel.is_none() {
            self.fault(format!("reads `{0}`; declare it with `.command::<{0}>()`", C::NAME));
        }
        let arrived =
            self.authority.commands.iter().filter(move |incoming| Some(incoming.parcel.channel) == channel);
        arrived.map(move |Incoming { from, parcel, perception }| Command {
            from: *from,
            value: from_lanes(&parcel.lanes),
            channel: parcel.channel,
            ticket: parcel.ticket,
            perception: *perception,
        })
    }

    /// Answers a request, on this tick or a later one.
    pub fn reply<C, R: Wire>(&self, request: &Command<C>, reply: R) -> Result<(), SendError> {
        let (channel, declared) = self.channel::<R>(Role::Reply)?;
        if self.context.channels[request.channel].reply != Some(channel) {
            return Err(SendError::Undeclared { name: R::NAME, declaration: Role::Reply.declaration() });
        }
        let parcel = Parcel { channel, ticket: request.ticket, lanes: declared.measure(&reply)? };
        self.order(Order::Send(request.from.into(), parcel));
        Ok(())
    }

    /// This tick's claims about a `claimed` component. Nothing comes of one unless a system writes it.
    /// Claims about an earlier character are left out, as are those made before the client heard of the
    /// component's last [`Cut`](tickwire_wire::Cut).
    pub fn claims<C: Wire>(&self) -> Vec<Claim<C>> {
        let current = |(from, tick, component, lanes): &(ClientId, u64, usize, Vec<i32>)| {
            let (replica, mut held) = (&self.context.replicas[*component], Vec::new());
            let entity = self.player(*from)?.character.filter(|entity| self.owner(*entity) == Some(*from))?;
            let wanted =
                replica.type_id == TypeId::of::<C>() && replica.read(self.world(), entity, &mut held);
            (wanted && !replica.schema.is_cut(&held, lanes)).then(|| Claim {
                from: *from,
                entity,
                tick: Tick(*tick),
                value: from_lanes(lanes),
            })
        };
        self.authority.claims.iter().filter_map(current).collect()
    }

    /// Counts a judged claim in a player's statistics.
    pub fn count_claim(&self, player: ClientId, accepted: bool) {
        self.authority.verdicts.borrow_mut().push((player, accepted));
    }

    /// What a player saw as it gave this tick's input, if it is connected and the input is `perceived`.
    pub fn rewind(&self, player: ClientId) -> Option<Seen<'a>> {
        self.rewinder.rewind(player, None, self.context.tick)
    }

    /// What a player saw as it sent a command, if it is still connected and the command is `perceived`.
    pub fn rewind_command<C>(&self, command: &Command<C>) -> Option<Seen<'a>> {
        self.rewinder.rewind(command.from, Some(command.perception?), self.context.tick)
    }

    fn channel<T: Wire>(&self, role: Role) -> Result<(usize, &'a Channel), SendError> {
        Channel::find::<T>(self.context.channels, role)
    }

    fn order(&self, order: Order) {
        self.authority.orders.borrow_mut().push(order);
    }
}
