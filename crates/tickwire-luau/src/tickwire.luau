--!strict
-- The types of `require("@tickwire")`, for luau-lsp and other type checkers. Tickwire never runs this file.

--- Names one entity, with the same number on every machine. Compare it and key tables by it, but do no sums on it.
export type Entity = number
export type PlayerId = number
--- As `0xRRGGBBAA`.
export type Colour = number
export type Quat = { x: number, y: number, z: number, w: number }

--- A component, the input, a message, a command, a reply or an effect.
export type Type<T> = {
	name: string,
	--- A value to spawn or to send. The fields that are left out take their defaults.
	new: (fields: any?) -> T,
}

export type Attributes = {
	--- Sent as the nearest multiple. Without it a float is exact.
	step: number?,
	--- A quaternion as its three smallest parts, each of so many bits.
	bits: number?,
	--- Clamped to these, and sent in no more bits than that needs.
	min: number?,
	max: number?,
	--- Wraps round between two numbers, and blends the short way.
	wrap: { number }?,
	--- Wraps from -π to π.
	angle: boolean?,
	--- The field beside this one that is its change per second.
	rate: string?,
	--- Switches at its tick, and is never blended.
	atomic: boolean?,
	--- A misprediction no larger than this causes no rollback.
	tolerance: number?,
	--- Seconds in which half of a correction is shown, or false for at once.
	bend: (number | false)?,
	--- A correction longer than this is shown at once.
	snap: number?,
	--- Not sent; the receiver has the default.
	skip: boolean?,
	default: any?,
}

export type Player = {
	id: PlayerId,
	--- What `admit` gave it.
	identity: string,
	--- The lowest number from zero that no other player had when it joined.
	seat: number,
	character: Entity?,
	connected: boolean,
	--- In seconds.
	round_trip: number,
	input_guessed: boolean,
	--- It then has no character, and its seat is 0.
	is_spectator: boolean,
	rooms: { number },
}

export type Entry<T> = { entity: Entity, value: T }
export type Effect<T> = { value: T, source: Entity, tick: number }
--- Its numbers are finite and within their declared ranges; trust nothing more.
--- Its other keys are what `reply` and `rewind_command` need, and may change between releases.
export type Command<T> = { from: PlayerId, value: T }
export type Claim<T> = { from: PlayerId, entity: Entity, tick: number, value: T }
export type Reply<T> = { id: number, value: T?, error: string? }
export type Event =
	{ kind: string, entity: Entity?, name: string?, player: PlayerId?, reason: string?, capped: boolean? }
--- The last seconds as one player saw them. Unless `lasting` says otherwise, it ends half a second after now.
export type KillCam = {
	through: PlayerId,
	seconds_ago: number,
	lasting: number?,
	--- Private components to show, wherever that player had them.
	revealing: { any }?,
	revealing_entities: boolean?,
}
--- With no keys it is a quick match. A `skill` is for the queue.
export type MatchRequest = {
	game: string?,
	options: { [string]: string }?,
	code: string?,
	create: boolean?,
	private: boolean?,
	spectate: boolean?,
	skill: number?,
	party: string?,
	party_size: number?,
	lobby: boolean?,
	ticket: string?,
}
export type MatchInfo = {
	code: string,
	game: string,
	options: { [string]: string },
	metadata: { [string]: string },
	players: number,
	places: number,
	spectators: number,
	free_spectator_places: number,
	locked: boolean,
	private: boolean,
}
export type Lobby = { games: { [string]: { [string]: { string } } }, matches: { MatchInfo }, queued: number? }
export type Resource<T> = { resource: T }
export type To = "all" | PlayerId | { PlayerId } | { all_but: PlayerId } | { room: number }

export type Random = {
	--- From `low` up to `high`.
	range: (self: any, low: number, high: number) -> number,
	chance: (self: any, probability: number) -> boolean,
	--- A vector of length one, in the plane.
	direction: (self: any) -> vector,
	pick: <T>(self: any, choices: { T }) -> T?,
}

--- The world as one player saw it. It lasts until the system returns.
export type Seen = {
	player: PlayerId,
	--- In ticks: the moment in use, and the one that the player claimed.
	moment: number,
	claimed: number,
	get: <T>(self: any, entity: Entity, component: Type<T>) -> T?,
	all: <T>(self: any, component: Type<T>) -> { Entry<T> },
}

--- What every step, frame and client can look at. A component's table is good until the function returns.
export type World = {
	--- Each entity that has all of these, and its components, in the same order on every machine.
	query: <A, B, C, D, E, F>(
		self: any,
		Type<A>,
		Type<B>?,
		Type<C>?,
		Type<D>?,
		Type<E>?,
		Type<F>?
	) -> () -> (Entity, A, B, C, D, E, F),
	get: <T>(self: any, entity: Entity, component: Type<T>) -> T?,
	has: <T>(self: any, entity: Entity, component: Type<T>) -> boolean,
	contains: (self: any, entity: Entity) -> boolean,
	--- A client knows only of its own.
	owner: (self: any, entity: Entity) -> PlayerId?,
	--- A client has it as last heard, or not yet.
	global: <T>(self: any, global: Type<T>) -> T?,
}

--- One tick of a predicted system. Spawns, despawns, insertions, removals and effects apply when it returns.
export type Step = World & {
	--- Seconds in a tick.
	dt: number,
	tick: number,
	--- Whether a client is running this tick again after a rollback.
	is_replay: boolean,
	--- A copy of every such component, of entities that this client does not predict too.
	nearby: <T>(self: any, component: Type<T>) -> { Entry<T> },
	--- The same, rounded on both sides.
	nearby_rounded: <T>(self: any, component: Type<T>) -> { Entry<T> },
	--- On a client it shows at once, and the server's takes its place.
	spawn_from: (self: any, spawner: Entity, ...any) -> Entity,
	despawn: (self: any, entity: Entity) -> (),
	insert: (self: any, entity: Entity, ...any) -> (),
	remove: <T>(self: any, entity: Entity, component: Type<T>) -> (),
	effect: (self: any, source: Entity, effect: any) -> (),
}

export type ServerStep = Step & {
	--- Takes values, or types for their defaults.
	spawn: (self: any, ...any) -> Entity,
	--- Seeded by `world.seed`. `math.random` draws from it too.
	random: (self: any) -> Random,
	is_send: (self: any) -> boolean,
	setting: (self: any, key: string) -> number,
	global_mut: <T>(self: any, global: Type<T>) -> T,
	resource: <T>(self: any, resource: Resource<T>) -> T,
	players: (self: any) -> { Player },
	player: (self: any, id: PlayerId) -> Player?,
	respawn: (self: any, player: PlayerId) -> (),
	set_character: (self: any, player: PlayerId, entity: Entity) -> (),
	--- Has a player own an entity and drive it.
	control: (self: any, entity: Entity, player: PlayerId) -> (),
	release: (self: any, entity: Entity) -> (),
	--- An entity, a point, or nil for the player's character.
	set_viewpoint: (self: any, player: PlayerId, viewpoint: (Entity | vector)?) -> (),
	set_rooms: (self: any, player: PlayerId, rooms: { number }) -> (),
	kick: (self: any, player: PlayerId, reason: string) -> (),
	--- What was chosen for one of the game's options.
	option: (self: any, name: string) -> string,
	match_code: (self: any) -> string,
	lock_match: (self: any, is_locked: boolean) -> (),
	--- For the lobby's list. False if it is past 16 names, or 100 bytes.
	set_metadata: (self: any, name: string, value: string) -> boolean,
	--- To one other match, together.
	move_players: (self: any, players: { PlayerId }, request: MatchRequest?) -> (),
	end_match: (self: any, words: string) -> (),
	--- It needs the setting `rewind.kill_cam_ms`.
	show_kill_cam: (self: any, viewer: PlayerId, kill_cam: KillCam) -> (),
	end_kill_cam: (self: any, viewer: PlayerId) -> (),
	send: (self: any, to: To, message: any) -> (),
	commands: <T>(self: any, command: Type<T>) -> { Command<T> },
	--- On this tick or a later one.
	reply: <T>(self: any, request: Command<T>, reply: any) -> (),
	claims: <T>(self: any, component: Type<T>) -> { Claim<T> },
	count_claim: (self: any, player: PlayerId, accepted: boolean) -> (),
	--- What a player saw as it gave this tick's input, which must be `perceived`.
	rewind: (self: any, player: PlayerId) -> Seen?,
	rewind_command: <T>(self: any, command: Command<T>) -> Seen?,
}

export type ClientStep = Step & {
	--- What the server rewinds to for this tick's input.
	seen: (self: any) -> Seen,
	--- False if the link cannot take it now.
	command: (self: any, command: any) -> boolean,
}

export type Sight = World & {
	player: Player,
	tick: number,
	resource: <T>(self: any, resource: Resource<T>) -> T,
}

export type Applicant = {
	--- Not to be trusted.
	token: string,
	players: number,
	identity: string,
	--- Its IP address. There is none in the arena.
	address: string?,
	accept: (self: any, identity: string?) -> (),
	reject: (self: any, reason: string) -> (),
}

export type Actions = {
	--- True once for each time that the button went down: on one tick in `sample`, and elsewhere on one frame.
	pressed: (self: any, name: string) -> boolean,
	held: (self: any, name: string) -> boolean,
	axis: (self: any, name: string) -> number,
	stick: (self: any, name: string) -> vector,
	set_button: (self: any, name: string, down: boolean) -> (),
	set_axis: (self: any, name: string, value: number) -> (),
	set_stick: (self: any, name: string, value: vector) -> (),
	tap: (self: any, name: string) -> (),
}

--- A picture, in the world's units, with y up. It is flat until it has a camera.
export type Sketch = {
	disc: (self: any, at: vector, colour: Colour, radius: number) -> (),
	block: (self: any, at: vector, colour: Colour, half: vector, angle: number?) -> (),
	line: (self: any, from: vector, colour: Colour, to: vector, width: number) -> (),
	label: (self: any, at: vector, colour: Colour, text: string) -> (),
	--- A line of text for the corner.
	note: (self: any, text: string) -> (),
	--- Centres the screen, and the pointer's aim, on a point.
	follow: (self: any, point: vector) -> (),
	set_centre: (self: any, point: vector) -> (),
	set_origin: (self: any, point: vector) -> (),
	--- How much of the world fits across the screen's shorter side.
	set_span: (self: any, span: number) -> (),
	--- How far the "Look" binding has turned to the left and tilted up, in radians.
	look: (self: any) -> vector,
	set_look: (self: any, look: vector) -> (),
	set_camera: (self: any, position: vector, look: vector, field_of_view: number?) -> (),
	--- `mesh` is geometry, or "cube", "ball" or "cylinder", which reach from -1 to 1.
	place: (self: any, mesh: any, position: vector, colour: Colour, scale: vector?, rotation: Quat?) -> (),
	--- Where to draw a flat figure so that it covers a point, if the camera faces that.
	project: (self: any, point: vector) -> vector?,
}

--- A client's view, to read, and what its last frame brought.
export type View = World & {
	id: PlayerId?,
	character: Entity?,
	--- The player through whose eyes the view is, while it shows a kill-cam.
	kill_cam: PlayerId?,
	messages: <T>(self: any, message: Type<T>) -> { T },
	effects: <T>(self: any, effect: Type<T>) -> { Effect<T> },
	cancelled_effects: <T>(self: any, effect: Type<T>) -> { Effect<T> },
	--- A table of this client's own, which outlasts a reload.
	memory: (self: any) -> any,
}

export type Frame = View & {
	--- Seconds since the last frame.
	elapsed: number,
	--- Bots have none.
	sketch: Sketch?,
}

export type Client = View & {
	tick: number?,
	moment: number?,
	--- These two are in seconds.
	round_trip: number?,
	server_time: number?,
	--- How much of the world has come since joining, from 0 to 1.
	loaded: number,
	rollbacks: number,
	actions: (self: any) -> Actions,
	--- A value of the input, or a table of some of its fields. It stands until the next call.
	set_input: (self: any, input: any) -> (),
	--- False if the link cannot take it now.
	command: (self: any, command: any) -> boolean,
	--- Gives the id that its reply will have, or nil if the link cannot take it now.
	request: (self: any, request: any, timeout: number?) -> number?,
	replies: <T>(self: any, reply: Type<T>) -> { Reply<T> },
	claim: (self: any, value: any) -> boolean,
	mine: <T>(self: any, component: Type<T>) -> T?,
	driven: (self: any) -> { Entity },
	events: (self: any) -> { Event },
	seen: (self: any) -> Seen?,
	last_heard: <T>(self: any, entity: Entity, component: Type<T>) -> { tick: number, value: T }?,
	disconnect: (self: any) -> (),
	--- It plays on until there is a place. Then come the events "Moving" and "Connected", or else "MoveRefused".
	move_to: (self: any, request: MatchRequest?) -> (),
	current_match: (self: any) -> MatchInfo?,
	--- Nil unless it is in the lobby or the queue.
	lobby: (self: any) -> Lobby?,
}

export type Bot = Client & {
	--- True on its first frame, and then once in every so many seconds.
	every: (self: any, seconds: number) -> boolean,
	random: (self: any) -> Random,
}

export type Shape =
	{ kind: "Ball", radius: number }
	| { kind: "Cuboid", half: vector }
	| { kind: "Capsule", half_height: number, radius: number }

--- `R` is an angle in two dimensions, and a quaternion in three.
export type Solid<R> = { shape: Shape, position: vector, rotation: R }

--- Add one to `cut` to teleport it.
export type Body = { position: vector, velocity: vector, cut: number }
export type Collider = {
	shape: Shape,
	mass: number,
	bounce: number,
	friction: number,
	gravity: number,
	groups: number,
	meets: number,
	sensor: boolean,
}
export type Character = { walk: vector, jump: number, grounded: boolean }
export type Contact = { distance: number, point: vector, normal: vector }
export type Collision = { entity: Entity, other: Entity?, point: vector, normal: vector, speed: number }
export type Hit = Contact & { target: Entity, part: string }
export type Receipt = { hit: Hit?, miss: string?, wall: Contact?, claimed: number, used: number, tested: { Entity } }
export type HitboxPart = { name: string, shape: Shape, offset: vector? }
export type Hitbox<R> = { position: vector, rotation: R?, parts: { HitboxPart } }

export type Level<R> = {
	solids: { Solid<R> },
	is_clear: (self: any, from: vector, to: vector) -> boolean,
}

type Keep = (entity: Entity) -> boolean

--- `entity` is nil for the level.
export type Scenery<R> = {
	ray: (
		self: any,
		origin: vector,
		direction: vector,
		length: number,
		keep: Keep?
	) -> (Contact & { entity: Entity? })?,
	sweep: (
		self: any,
		from: Solid<R>,
		direction: vector,
		length: number,
		keep: Keep?
	) -> (Contact & { entity: Entity? })?,
	overlapping: (self: any, solid: Solid<R>) -> { { entity: Entity? } },
}

export type Physics<R> = {
	--- Moves every body by one tick, among these further walls if there are any.
	step: (self: any, step: Step, walls: { Entry<Solid<R>> }?) -> { Collision },
	scenery: (self: any, step: Step) -> Scenery<R>,
}

export type Aim<R> = {
	ignoring: (self: any, entity: Entity) -> Aim<R>,
	only: (self: any, keep: Keep) -> Aim<R>,
	ray: (self: any, origin: vector, direction: vector, length: number) -> Receipt,
	sweep: (self: any, from: Solid<R>, direction: vector, length: number) -> Receipt,
	overlapping: (self: any, solid: Solid<R>) -> { Hit },
}

export type Targets<R> = {
	rewound: (self: any, step: ServerStep, seen: Seen) -> Aim<R>,
	in_view: (self: any, seen: Seen) -> Aim<R>,
}

export type Movement<T> = {
	--- Accepts each of this tick's claims, or corrects its client. Returns the refusals.
	judge: (
		self: any,
		step: ServerStep,
		speed: ((claim: Claim<T>) -> number)?
	) -> { { player: PlayerId, reason: string } },
}

export type Attack = {
	judge: (self: any, step: ServerStep, seen: Seen, target: Entity?) -> { target: Entity?, refusal: string? },
}

export type MovementOptions<R> = { speed: number, burst: number?, level: Level<R>?, position: string?, cut: string? }
export type AttackOptions<R> = {
	range: number,
	cooldown: number,
	level: Level<R>?,
	position: string?,
	tolerances: { range: number, cooldown: number }?,
	only_hits_cool_down: boolean?,
}

--- `kind` is what `define` gave. `S` is a number in two dimensions, and a vector in three.
export type RigidBody<R, S> = {
	kind: number,
	position: vector,
	rotation: R,
	velocity: vector,
	spin: S,
	--- Add one to teleport it.
	cut: number,
	--- `rigid.ASLEEP` while it sleeps. Set it to 0 to wake it. Its other values may change between releases.
	rest: number,
}
export type RigidCharacter = {
	walk: vector,
	jump: number,
	crouch: boolean,
	crouching: boolean,
	grounded: boolean,
	ground: Entity?,
	drift: vector,
}
export type Attached<R> = { parent: Entity?, position: vector, rotation: R, cut: number }
export type Joint = {
	--- Its own `kind` is "Fixed", "Ball", "Hinge", "Slider", "Rope" or "Spring".
	kind: { kind: string, length: number?, stiffness: number?, damping: number? },
	other: Entity?,
	anchor: vector,
	other_anchor: vector,
	axis: vector,
	--- The least and the most.
	limits: { number }?,
	--- A speed, and the most force.
	motor: { number }?,
}
--- The first rider drives.
export type Vehicle = { throttle: number, steer: number, brake: number, riders: { Entity? } }

export type Geometry<R> = {
	markers: { { name: string, position: vector, rotation: R } },
	distance_along: (self: any, origin: vector, direction: vector, length: number) -> number?,
	--- With each mesh replaced by its hull. Only in three dimensions.
	hulls: (self: any) -> Geometry<R>,
}

export type Wheel = {
	position: vector,
	radius: number,
	steering: number?,
	driven: boolean?,
	travel: number?,
	frequency: number?,
	grip: number?,
}

export type BodyDef = {
	--- "dynamic", "kinematic", "fixed", "sensor" or "character".
	motion: string,
	--- Geometry, a shape, a part, or a list of those.
	geometry: any?,
	mass: number?,
	friction: number?,
	bounce: number?,
	gravity: number?,
	damping: number?,
	spin_damping: number?,
	centre_of_mass: vector?,
	upright: boolean?,
	groups: number?,
	meets: number?,
	hidden: boolean?,
	top_speed: number?,
	radius: number?,
	height: number?,
	crouch_height: number?,
	step_height: number?,
	max_slope: number?,
	strength: number?,
	wheels: { Wheel }?,
	seats: { vector }?,
	engine: { acceleration: number, top_speed: number }?,
}

--- `entity` is nil for the level.
export type Touch = Contact & { entity: Entity?, part: string }

export type RigidScenery<R> = {
	ray: (self: any, origin: vector, direction: vector, length: number, keep: Keep?) -> Touch?,
	sweep: (self: any, from: Solid<R>, direction: vector, length: number, keep: Keep?) -> Touch?,
	overlapping: (self: any, solid: Solid<R>) -> { Touch },
}

export type RigidPhysics<R> = {
	define: (self: any, def: BodyDef) -> number,
	add_level: (self: any, name: string, geometry: any) -> (),
	set_level: (self: any, step: ServerStep, name: string) -> (),
	level: (self: any, step: Step) -> string?,
	step: (self: any, step: Step) -> { Collision },
	--- Gives a kinematic body the velocities that take it there in this tick.
	move_to: (self: any, step: Step, entity: Entity, position: vector, rotation: R?) -> (),
	scenery: (self: any, step: Step) -> RigidScenery<R>,
	--- Every body in its own shape. One that has the first of `components` has the `parts` made from their values.
	targets: (self: any, components: { any }?, parts: ((...any) -> { HitboxPart })?) -> Targets<R>,
	draw: (self: any, frame: Frame) -> (),
	--- Gives the seat, from 1, or nil if none is free. These two are only in three dimensions.
	board: (self: any, step: Step, rider: Entity, vehicle: Entity) -> number?,
	leave: (self: any, step: Step, rider: Entity) -> boolean,
}

export type Rigid<R, S> = {
	RigidBody: Type<RigidBody<R, S>>,
	Character: Type<RigidCharacter>,
	Attached: Type<Attached<R>>,
	Joint: Type<Joint>,
	ASLEEP: number,
	physics: (gravity: vector) -> RigidPhysics<R>,
	geometry: (parts: any) -> Geometry<R>,
}

export type Rigid3 = Rigid<Quat, vector> & {
	Vehicle: Type<Vehicle>,
	--- A `.glb` or `.gltf` file in the game's folder, by a path in quotes such as "./level.glb".
	gltf: (path: string) -> Geometry<Quat>,
	turn: (axis: vector, radians: number) -> Quat,
	--- A turn to the left by `look.x`, and a tilt up by `look.y`.
	look: (look: vector) -> Quat,
	rotate: (rotation: Quat, point: vector) -> vector,
	--- Turns by `second`, and then by `first`.
	combine: (first: Quat, second: Quat) -> Quat,
	inverse: (rotation: Quat) -> Quat,
}

export type Space<R> = {
	Body: Type<Body>,
	Collider: Type<Collider>,
	Character: Type<Character>,
	Solid: Type<Solid<R>>,
	ball: (radius: number) -> Shape,
	cuboid: (half: vector) -> Shape,
	capsule: (half_height: number, radius: number) -> Shape,
	level: (solids: { Solid<R> }) -> Level<R>,
	physics: (gravity: vector, level: Level<R>?) -> Physics<R>,
	targets: <T>(component: Type<T>, hitbox: (value: T) -> Hitbox<R>, level: Level<R>?) -> Targets<R>,
	movement: <T>(component: Type<T>, options: MovementOptions<R>) -> Movement<T>,
	attack: <T>(name: string, component: Type<T>, options: AttackOptions<R>) -> Attack,
}

--- `before` is the function of a system that is declared already.
export type Order = { before: any? }
export type Ring = { radius: number, every: number? }
type Declare = <T>(self: any, name: string, fields: T) -> Type<T>

export type Game = {
	component: Declare,
	input: Declare,
	--- World-wide state, which starts at its fields' defaults.
	global: Declare,
	message: Declare,
	unreliable_message: Declare,
	command: Declare,
	unreliable_command: Declare,
	reply: Declare,
	request: <T, R>(self: any, name: string, fields: T, reply: Type<R>) -> Type<T>,
	effect: Declare,
	confirmed_effect: Declare,
	--- The type that was declared with this name.
	type: (self: any, name: string) -> Type<any>,

	replicate: (self: any, ...any) -> (),
	interpolate: (self: any, ...any) -> (),
	predict: (self: any, ...any) -> (),
	nearby: (self: any, ...any) -> (),
	own: (self: any, ...any) -> (),
	--- `room_in` names a `tw.u32` field of the component.
	visible_to: (
		self: any,
		component: any,
		audience: "all_but_owner" | { room_in: string } | (sight: Sight, entity: Entity) -> boolean
	) -> (),
	send_every: (self: any, component: any, sends: number) -> (),
	claimed: (self: any, ...any) -> (),
	perceived: <T>(self: any, input_or_command: Type<T>) -> (),
	forward_input: (self: any) -> (),
	rate_limit: <T>(self: any, command: Type<T>, per_second: number) -> (),
	interest: <T>(self: any, component: Type<T>, field: string, reach: number | { Ring }) -> (),
	--- Such as `{ world = { tick_rate = 30 } }`.
	configure: (self: any, settings: any) -> (),
	--- Something that players choose for a match. The first choice is the default; with none it is any short text.
	option: (self: any, name: string, choices: { string }?) -> (),
	--- Takes `tw.d2` or `tw.d3`.
	bodies: <R>(self: any, space: Space<R>) -> (),
	rigid_bodies: <R>(self: any, physics: RigidPhysics<R>) -> (),
	targets: <R>(self: any, targets: Targets<R>) -> (),
	claim_checks: (self: any) -> (),

	predicted_system: (self: any, system: (step: Step) -> (), order: Order?) -> (),
	server_system: (self: any, system: (step: ServerStep) -> (), order: Order?) -> (),
	client_system: (self: any, system: (step: ClientStep) -> (), order: Order?) -> (),
	--- Each character's components: values, types, or a function of the player that returns a list of those.
	player: (self: any, ...any) -> (),
	--- State that only the server has. It outlasts a reload.
	resource: <T>(self: any, name: string, make: () -> T) -> Resource<T>,
	on_start: (self: any, hook: (step: ServerStep) -> ()) -> (),
	after_step: (self: any, hook: (step: ServerStep) -> ()) -> (),
	on_join: (self: any, hook: (step: ServerStep, player: Player) -> ()) -> (),
	on_leave: (self: any, hook: (step: ServerStep, player: Player, reason: string) -> ()) -> (),
	admit: (self: any, decide: (applicant: Applicant) -> ()) -> (),
	visible_if: (self: any, visible: (sight: Sight, entity: Entity) -> boolean) -> (),

	button: (self: any, name: string) -> (),
	axis: (self: any, name: string) -> (),
	stick: (self: any, name: string) -> (),
	--- "Movement", "Sideways", "Pointer", "Look", "Click", "RightClick", "Nothing", or a key's code such as "KeyE".
	bind: (self: any, action: string, binding: string) -> (),
	--- Returns a value of the input, or a table of some of its fields.
	sample: (self: any, sample: (actions: Actions) -> any) -> (),
	present: (self: any, system: (frame: Frame) -> ()) -> (),
	--- Runs at the end of each of a client's frames, and can send commands and requests.
	on_frame: (self: any, hook: (client: Client) -> ()) -> (),
	on_connected: (self: any, hook: (frame: Frame, id: PlayerId) -> ()) -> (),
	on_disconnected: (self: any, hook: (frame: Frame, reason: string) -> ()) -> (),
	bot: (self: any, play: (bot: Bot) -> ()) -> (),
}

--- "perfect", "lan", "wifi", "mobile" or "awful", or settings such as `{ latency_ms = 50 }`.
export type Link = string | { [string]: number }

--- Its players are numbered from 1, bots first.
export type Match = {
	add_bot: (self: any) -> number,
	--- A player that does only what the test tells it to.
	add_player: (self: any, token: string?) -> number,
	advance: (self: any, seconds: number) -> (),
	--- As `advance`, calling `look` after each of a player's frames. Messages and effects last one frame.
	watch: (self: any, player: number, seconds: number, look: (client: Client) -> ()) -> (),
	--- Runs a function as a server system, now.
	run: (self: any, system: (step: ServerStep) -> ...any) -> any,
	client: (self: any, player: number, look: (client: Client) -> ...any) -> any,
	set_link: (self: any, player: number, link: Link) -> (),
	set_cut: (self: any, player: number, is_cut: boolean) -> (),
	--- Ends it, and gives what `tickwire arena --json` would.
	finish: (self: any) -> any,
}

--- A server of many matches.
export type Matches = {
	add_bot: (self: any, request: MatchRequest?) -> number,
	add_player: (self: any, request: MatchRequest?, token: string?) -> number,
	advance: (self: any, seconds: number) -> (),
	list: (self: any) -> { MatchInfo },
	run: (self: any, code: string, system: (step: ServerStep) -> ...any) -> any,
	client: (self: any, player: number, look: (client: Client) -> ...any) -> any,
}

export type Arena = {
	start_matches: (self: any, options: { bots: number?, link: Link?, settings: any? }?) -> Matches,
	start: (self: any, options: { bots: number?, link: Link?, settings: any?, check_determinism: boolean? }?) -> Match,
}

-- A field's constructor is typed as the value that it declares, so that a query's tables are typed too.
export type Tickwire = {
	game: (name: string) -> Game,
	test: (name: string, test: (arena: Arena) -> ()) -> (),
	--- In a query: the entity must lack it. It gives no value, so put it last.
	without: <T>(component: Type<T>) -> Type<nil>,
	--- In a query: nil where the entity lacks it.
	maybe: <T>(component: Type<T>) -> Type<T?>,

	bool: (attributes: Attributes?) -> boolean,
	--- A bool of the input that reaches the server once, and is never repeated to fill a gap.
	press: (attributes: Attributes?) -> boolean,
	--- The same as `f32`.
	number: (attributes: Attributes?) -> number,
	f32: (attributes: Attributes?) -> number,
	f64: (attributes: Attributes?) -> number,
	u8: (attributes: Attributes?) -> number,
	u16: (attributes: Attributes?) -> number,
	u32: (attributes: Attributes?) -> number,
	u64: (attributes: Attributes?) -> number,
	i8: (attributes: Attributes?) -> number,
	i16: (attributes: Attributes?) -> number,
	i32: (attributes: Attributes?) -> number,
	i64: (attributes: Attributes?) -> number,
	vector2: (attributes: Attributes?) -> vector,
	vector3: (attributes: Attributes?) -> vector,
	vector4: (attributes: Attributes?) -> Quat,
	quat: (attributes: Attributes?) -> Quat,
	entity: (attributes: Attributes?) -> Entity?,
	--- Add one to it at a teleport, and nothing in its component is blended across that.
	cut: (attributes: Attributes?) -> number,
	string: (attributes: Attributes?) -> string,
	--- Text from a small set, which crosses once and then as a number.
	symbol: (attributes: Attributes?) -> string,
	enum: (names: { string }, attributes: Attributes?) -> string,
	--- An enum with fields. A value is a table of them, with the variant's name as its `kind`.
	variants: (variants: { [string]: any }, attributes: Attributes?) -> any,
	array: <T>(item: T, count: number, attributes: Attributes?) -> { T },
	list: <T>(item: T, attributes: Attributes?) -> { T },
	map: <K, V>(key: K, value: V, attributes: Attributes?) -> { [K]: V },
	optional: <T>(item: T, attributes: Attributes?) -> T?,
	struct: <T>(fields: T, attributes: Attributes?) -> T,

	Owner: Type<{ player: PlayerId }>,
	--- `mode` is "Predicted", "Interpolated" or "Latest".
	Show: Type<{ mode: string }>,
	Room: Type<{ id: number }>,
	Priority: Type<{ share: number }>,
	InterestRadius: Type<{ radius: number }>,
	AlwaysRelevant: Type<{}>,
	--- For what seldom changes: a send takes no time over it, and a change may take five seconds to be sent.
	Static: Type<{}>,
	d2: Space<number> & { rigid: Rigid<number, number> },
	d3: Space<Quat> & { rigid: Rigid3 },
}

return ({} :: any) :: Tickwire
