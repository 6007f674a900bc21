--!strict
-- Who is hit, and what comes of it.

local tw = require("@tickwire")
local state = require("./state")
local weapons = require("./weapons")
local d2 = tw.d2

local SHOT_DAMAGE = 8
local BLAST_DAMAGE = 30
local BLAST_RADIUS = 2.5
local RESPAWN_TICKS = 45

local combat = {}

-- The middle third has no wall but the pillar.
function combat.open_ground(step: tw.ServerStep): vector
	local random = step:random()
	local side = if random:chance(0.5) then 1 else -1
	return vector.create(random:range(-8, 8), side * random:range(4, state.FIELD.y - 1))
end

local function hurt(step: tw.ServerStep, target: tw.Entity, damage: number, by: tw.PlayerId?)
	local fighter = step:get(target, state.Fighter)
	if not fighter or fighter.health == 0 then
		return
	end
	fighter.health = math.max(0, fighter.health - damage)
	if fighter.health > 0 then
		return
	end
	step:insert(target, state.Respawn.new({ tick = step.tick + RESPAWN_TICKS, position = combat.open_ground(step) }))
	local standing = if by and by ~= step:owner(target) then step:global_mut(state.Scoreboard).standings[by] else nil
	if standing then
		standing.kills += 1
	end
end

-- Each shot is cast among the targets as its shooter saw them.
function combat.resolve_shots(step: tw.ServerStep)
	for _, shot in weapons.shots(step) do
		local player = step:owner(shot.shooter)
		local seen = if player then step:rewind(player) else nil
		local hit = if seen then weapons.trace(weapons.targets:rewound(step, seen), seen, shot) else nil
		if hit then
			hurt(step, hit.target, SHOT_DAMAGE, player)
		end
	end
end

function combat.resolve_blasts(step: tw.ServerStep)
	for entity, blast, missile in step:query(d2.Body, state.Missile) do
		if not weapons.is_spent(step, missile.launched) then
			continue
		end
		for target, body in step:query(d2.Body, state.Fighter) do
			local is_near = vector.magnitude(body.position - blast.position) < BLAST_RADIUS
			if is_near and state.LEVEL:is_clear(blast.position, body.position) then
				hurt(step, target, BLAST_DAMAGE, step:owner(entity))
			end
		end
	end
end

function combat.revive(step: tw.ServerStep)
	for _, fighter in step:query(state.Fighter, tw.without(state.Respawn)) do
		if fighter.health == 0 then
			fighter.health = state.FULL_HEALTH
		end
	end
end

return combat
