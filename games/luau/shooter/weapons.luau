--!strict
-- Hitscan shots, which are rewound, and missiles, which are not.

local tw = require("@tickwire")
local movement = require("./movement")
local state = require("./state")
local d2 = tw.d2

local RANGE = 40
local SHOT_TICKS = 9
local RESTOCK_TICKS = 60
local FUSE_TICKS = 40
local MISSILE_SPEED = 14

local PARTS: { { name: string, shape: tw.Shape, offset: vector? } } = {
	{ name = "body", shape = d2.ball(state.RADIUS) },
}

local weapons = {}

weapons.targets = d2.targets(d2.Body, function(body: tw.Body): tw.Hitbox<number>
	return { position = body.position, parts = PARTS }
end, state.LEVEL)

function weapons.direction(angle: number): vector
	return vector.create(math.cos(angle), math.sin(angle))
end

function weapons.pull_triggers(step: tw.Step)
	for entity, body, ammunition, controls in step:query(d2.Body, state.Ammunition, state.Controls) do
		if ammunition.missiles < 3 and step.tick >= ammunition.restocked + RESTOCK_TICKS then
			ammunition.missiles += 1
			ammunition.restocked = step.tick
		end
		if controls.fire and step.tick >= ammunition.fired + SHOT_TICKS then
			ammunition.fired = step.tick
			step:effect(entity, state.Fired.new({ aim = controls.aim }))
		end
		if controls.launch and ammunition.missiles > 0 then
			ammunition.missiles -= 1
			local velocity = weapons.direction(controls.aim) * MISSILE_SPEED
			local flying = d2.Body.new({ position = body.position, velocity = velocity })
			step:spawn_from(entity, flying, movement.collider(0.15), state.Missile.new({ launched = step.tick }))
		end
	end
end

export type Shot = { shooter: tw.Entity, origin: vector, direction: vector }

-- Who fired on this tick, from where, and which way.
function weapons.shots(step: tw.Step): { Shot }
	local shots: { Shot } = {}
	for entity, body, ammunition, controls in step:query(d2.Body, state.Ammunition, state.Controls) do
		if ammunition.fired == step.tick then
			table.insert(
				shots,
				{ shooter = entity, origin = body.position, direction = weapons.direction(controls.aim) }
			)
		end
	end
	return shots
end

-- The one cast, for the shooter's own view and for the server's rewind.
function weapons.trace(aim: tw.Aim<number>, seen: tw.Seen, shot: Shot): tw.Hit?
	local fighters = aim:ignoring(shot.shooter):only(function(entity)
		return seen:get(entity, state.Fighter) ~= nil
	end)
	return fighters:ray(shot.origin, shot.direction, RANGE).hit
end

function weapons.is_spent(step: tw.Step, launched: number): boolean
	return step.tick >= launched + FUSE_TICKS
end

function weapons.explode(step: tw.Step)
	for entity, body, missile in step:query(d2.Body, state.Missile) do
		if weapons.is_spent(step, missile.launched) then
			step:effect(entity, state.Exploded.new({ at = body.position }))
			step:despawn(entity)
		end
	end
end

return weapons
