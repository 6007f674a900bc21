--!strict
-- Bodies in three dimensions, rewound casts, and claims in two.

local tw = require("@tickwire")
local d2, d3 = tw.d2, tw.d3

local game = tw.game("physics")

local FLOOR =
	d3.level({ d3.Solid.new({ shape = d3.cuboid(vector.create(50, 1, 50)), position = -vector.create(0, 1) }) })
local WALL = d2.level({ d2.Solid.new({ shape = d2.cuboid(vector.create(0.5, 9)), position = vector.create(-3, 0) }) })
local physics = d3.physics(vector.create(0, -10, 0), FLOOR)

local Pad = game:input("Pad", { walk = tw.vector3(), jump = tw.press() })
local Runner = game:component("Runner", { position = tw.vector2({ step = 0.01 }), cut = tw.cut() })
local Drone = game:component("Drone", { position = tw.vector3({ step = 0.01 }) })
local Shoot = game:command("Shoot", { at = tw.vector3() })
local Punch = game:command("Punch", { target = tw.entity() })
local Results = game:global("Results", { lines = tw.list(tw.string()) })

local targets = d3.targets(Drone, function(drone: { position: vector }): tw.Hitbox<tw.Quat>
	local head = { name = "head", shape = d3.ball(0.2), offset = vector.create(0, 1, 0) }
	return { position = drone.position, parts = { { name = "body", shape = d3.capsule(0.3, 0.2) }, head } }
end, FLOOR)
local movement = d2.movement(Runner, { speed = 5, level = WALL })
local punch = d2.attack("punch", Runner, { range = 2, cooldown = 1 })

game:bodies(d3)
game:targets(targets)
game:claimed(Runner)
game:interpolate(Runner)
game:claim_checks()
game:perceived(Shoot)
game:perceived(Punch)
game:player(d3.Body.new({ position = vector.create(0, 2, 0) }), d3.Collider.new({ shape = d3.ball(0.5), meets = 0 }))
game:player(d3.Character, Runner)

game:predicted_system(function(step)
	for _, character, pad in step:query(d3.Character, Pad) do
		character.walk = pad.walk
		character.jump = if pad.jump then 5 else 0
	end
	physics:step(step)
end)

game:server_system(function(step)
	local lines = step:global_mut(Results).lines
	for _, drone in step:query(Drone) do
		drone.position += vector.create(12 * step.dt, 0, 0)
	end
	for _, shot in step:commands(Shoot) do
		local aim = targets:rewound(step, assert(step:rewind_command(shot)))
		local from = shot.value.at + vector.create(0, 0, 9)
		local hit = aim:ray(from, vector.create(0, 0, -1), 20).hit
		local ball = d3.Solid.new({ shape = d3.ball(0.05), position = from })
		local swept = aim:sweep(ball, vector.create(0, 0, -1), 20).hit
		ball.position = shot.value.at
		table.insert(lines, `{hit and hit.part} {swept and swept.part} {#aim:overlapping(ball)}`)
	end
end)

game:server_system(function(step)
	local refusals = movement:judge(step)
	for _, refusal in refusals do
		table.insert(step:global_mut(Results).lines, refusal.reason)
	end
	for _, thrown in step:commands(Punch) do
		local verdict = punch:judge(step, assert(step:rewind_command(thrown)), thrown.value.target)
		table.insert(step:global_mut(Results).lines, verdict.refusal or "punched")
	end
end)

return game
