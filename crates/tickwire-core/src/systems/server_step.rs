//! What a server system is handed.

use super::authority::{Authority, ReceivedClaim, ReceivedCommand, Rewinder, ServerAction};
use super::seen::Seen;
use super::step::Step;
use crate::base::{Cadence, ClientId, Random, Settings, Tick};
use crate::model::{
    Channel, ChannelKind, CommandPerception, GLOBALS, MatchSetup, Owner, Payload, Player, Room, SendError,
    Viewpoint,
};
use hecs::{Component, DynamicBundle, Entity, Query, QueryBorrow, RefMut, World};
use std::any::type_name;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tickwire_wire::{TypeKey, Wire, from_lanes};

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

impl To {
    /// Whether it names no player that it is for.
    pub(crate) fn is_broadcast(&self) -> bool {
        !matches!(self, Self::Some(_))
    }

    pub(crate) fn includes(&self, player: &Player) -> bool {
        match self {
            Self::All => true,
            Self::AllBut(other) => *other != player.id,
            Self::Some(players) => players.contains(&player.id),
            Self::Room(room) => player.rooms.contains(room),
        }
    }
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
    pub(crate) request_number: u32,
    perception: Option<CommandPerception>,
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
    pub(crate) setup: &'a MatchSetup,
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
        let id = self.authority.next_id();
        let entity = self.world().reserve_entity();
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
        self.borrow(self.world(), self.entity(GLOBALS), "global")
    }

    /// Borrows a resource. Unless the game declares it with `resource`, the system stops here, and that is
    /// one of the server's [`mistakes`](crate::Server::mistakes).
    #[track_caller]
    pub fn resource<R: Component>(&self) -> RefMut<'a, R> {
        let (world, holder) = &self.authority.resources;
        self.borrow(world, Some(*holder), "resource")
    }

    #[track_caller]
    fn borrow<C: Component>(
        &self,
        world: &'a World,
        holder: Option<Entity>,
        declaration: &str,
    ) -> RefMut<'a, C> {
        let name = type_name::<C>();
        // hecs tells of a second borrow only by a panic, which leaves the first as it was.
        match catch_unwind(AssertUnwindSafe(|| world.get::<&mut C>(holder?).ok())) {
            Ok(Some(value)) => value,
            Ok(None) => self.abandon(&format!("uses `{name}`; declare it with `.{declaration}(...)`")),
            Err(_) => self
                .abandon(&format!("borrows `{name}` twice at once; drop the first borrow before the second")),
        }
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
        self.defer(ServerAction::Respawn(player));
    }

    /// Makes `entity` a player's character: owned and driven by it, and despawned when it leaves.
    pub fn set_character(&self, player: ClientId, entity: Entity) {
        self.control(entity, player);
        self.defer(ServerAction::Embody(player, entity));
    }

    /// Has a player own `entity` and drive it: its input component follows that player's input.
    ///
    /// It applies when the system returns, so until then the entity still looks free. A system that hands out
    /// seats must remember which it has given.
    pub fn control(&self, entity: Entity, player: ClientId) {
        self.insert(entity, (Owner(player),));
        self.defer(ServerAction::Drive(entity));
    }

    /// Takes `entity` from its owner. Its input goes neutral.
    pub fn release(&self, entity: Entity) {
        self.remove::<Owner>(entity);
    }

    /// Moves the centre of a player's interest.
    pub fn set_viewpoint(&self, player: ClientId, viewpoint: Viewpoint) {
        self.defer(ServerAction::Look(player, viewpoint));
    }

    /// Replaces the rooms whose entities a player may see. A team is a room.
    pub fn set_rooms(&self, player: ClientId, rooms: impl IntoIterator<Item = Room>) {
        self.defer(ServerAction::Rooms(player, rooms.into_iter().collect()));
    }

    /// Removes a player at the end of the tick. Its client receives the reason.
    pub fn kick(&self, player: ClientId, reason: impl Into<String>) {
        self.defer(ServerAction::Kick(player, reason.into()));
    }

    /// Sends a message once the tick is over: with the next state, if that is due within 33 ms.
    pub fn send<M: Wire>(&self, to: impl Into<To>, message: M) -> Result<(), SendError> {
        let (channel, declared) = self.channel(message.type_key(), ChannelKind::Message)?;
        self.defer(ServerAction::Send(
            to.into(),
            Payload { channel, request_number: 0, lanes: declared.measure(&message)? },
        ));
        Ok(())
    }

    /// The commands of one type that arrived for this tick, each player's in the order sent.
    #[track_caller]
    pub fn commands<C: Wire>(&self) -> impl Iterator<Item = Command<C>> + use<'a, C> {
        self.commands_of(TypeKey::of::<C>(), from_lanes::<C>)
    }

    pub(crate) fn commands_of<C, F: Fn(&[i32]) -> C>(
        &self,
        key: TypeKey,
        read: F,
    ) -> impl Iterator<Item = Command<C>> + use<'a, C, F> {
        let channel = self.channel(key, ChannelKind::Command).ok().map(|found| found.0);
        if channel.is_none() {
            self.fault(format!("reads `{0}`; declare it with `.command::<{0}>()`", key.name));
        }
        let arrived =
            self.authority.commands.iter().filter(move |incoming| Some(incoming.payload.channel) == channel);
        arrived.map(move |ReceivedCommand { from, payload, perception }| Command {
            from: *from,
            value: read(&payload.lanes),
            channel: payload.channel,
            request_number: payload.request_number,
            perception: *perception,
        })
    }

    /// Enough of a command to answer it.
    pub(crate) fn earlier_command(
        &self,
        from: ClientId,
        key: TypeKey,
        request_number: u32,
    ) -> Result<Command<()>, SendError> {
        let (channel, _) = self.channel(key, ChannelKind::Command)?;
        Ok(Command { from, value: (), channel, request_number, perception: None })
    }

    /// Answers a request, on this tick or a later one.
    pub fn reply<C, R: Wire>(&self, request: &Command<C>, reply: R) -> Result<(), SendError> {
        let (channel, declared) = self.channel(reply.type_key(), ChannelKind::Reply)?;
        if self.context.channels[request.channel].reply != Some(channel) {
            return Err(SendError::Undeclared {
                name: reply.type_key().name,
                declaration: ChannelKind::Reply.declaration(),
            });
        }
        let payload =
            Payload { channel, request_number: request.request_number, lanes: declared.measure(&reply)? };
        self.defer(ServerAction::Send(request.from.into(), payload));
        Ok(())
    }

    /// This tick's claims about a `claimed` component. Nothing comes of one unless a system writes it.
    /// Claims about an earlier character are left out, as are those made before the client heard of the
    /// component's last [`Cut`](tickwire_wire::Cut).
    pub fn claims<C: Wire>(&self) -> Vec<Claim<C>> {
        self.claims_of(TypeKey::of::<C>(), from_lanes)
    }

    pub(crate) fn claims_of<C>(&self, key: TypeKey, read: impl Fn(&[i32]) -> C) -> Vec<Claim<C>> {
        let current = |ReceivedClaim { from, tick, component, lanes }: &ReceivedClaim| {
            let component_type = &self.context.components[*component];
            let mut held = Vec::new();
            let entity = self.player(*from)?.character.filter(|entity| self.owner(*entity) == Some(*from))?;
            let wanted = component_type.key == key && component_type.read(self.world(), entity, &mut held);
            (wanted && !component_type.schema.is_cut(&held, lanes)).then(|| Claim {
                from: *from,
                entity,
                tick: *tick,
                value: read(lanes),
            })
        };
        self.authority.claims.iter().filter_map(current).collect()
    }

    /// Counts a judged claim in a player's statistics.
    pub fn count_claim(&self, player: ClientId, accepted: bool) {
        self.authority.verdicts.borrow_mut().push((player, accepted));
    }

    /// What a player saw as it gave this tick's input, if it is connected and the input is `perceived`.
    #[doc(alias = "lag compensation", alias = "lag_compensation")]
    pub fn rewind(&self, player: ClientId) -> Option<Seen<'a>> {
        self.rewinder.rewind(player, None, self.context.tick)
    }

    /// What a player saw as it sent a command, if it is still connected and the command is `perceived`.
    pub fn rewind_command<C>(&self, command: &Command<C>) -> Option<Seen<'a>> {
        self.rewinder.rewind(command.from, Some(command.perception?), self.context.tick)
    }

    fn channel(&self, key: TypeKey, kind: ChannelKind) -> Result<(usize, &'a Channel), SendError> {
        Channel::find(self.context.channels, key, kind)
    }

    fn defer(&self, defer: ServerAction) {
        self.authority.actions.borrow_mut().push(defer);
    }
}
