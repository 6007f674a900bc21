--!strict
-- Walking, dashing and flying, which clients predict.

local tw = require("@tickwire")
local state = require("./state")
local d2 = tw.d2

local SPEED = 7
local DASH_SPEED = 22
local DASH_TICKS = 9
local DASH_RECOVERY_TICKS = 45

local physics = d2.physics(vector.zero, state.LEVEL)

local movement = {}

-- Only walls stop anything here: a client could not predict meeting what it sees in the past.
function movement.collider(radius: number, bounce: number?): tw.Collider
	return d2.Collider.new({ shape = d2.ball(radius), meets = 0, bounce = bounce })
end

function movement.steer(step: tw.Step)
	for entity, character, dash, controls in step:query(d2.Character, state.Dash, state.Controls) do
		local since = if dash.began then step.tick - dash.began else math.huge
		if controls.dash and since >= DASH_RECOVERY_TICKS then
			dash.began, since = step.tick, 0
			step:effect(entity, state.Dashed.new())
		end
		local speed = if since < DASH_TICKS then DASH_SPEED else SPEED
		character.walk = controls.walk * (speed / math.max(1, vector.magnitude(controls.walk)))
	end
end

function movement.advance(step: tw.Step)
	for _, collision in physics:step(step) do
		local body = step:get(collision.entity, d2.Body)
		if body and step:has(collision.entity, state.Missile) then
			body.velocity = vector.zero
		end
	end
end

-- The server names the tick and the place in advance, so that the player predicts its own return.
function movement.respawn(step: tw.Step)
	for entity, body, respawn in step:query(d2.Body, state.Respawn) do
		if step.tick >= respawn.tick then
			body.position = respawn.position
			body.cut += 1
			step:remove(entity, state.Respawn)
		end
	end
end

return movement
