--!strict
-- Rigid bodies: a walker for each player, crates to push, a seesaw, a lift and a car.
local tw = require("@tickwire")

local rigid = tw.d3.rigid
local RigidBody, Character, Vehicle = rigid.RigidBody, rigid.Character, rigid.Vehicle
local game = tw.game("playground")

local Pad = game:input("Pad", {
	walk = tw.vector2({ step = 0.05, min = -1, max = 1 }),
	look = tw.vector2({ step = 0.01, angle = true }),
	jump = tw.press(),
	board = tw.press(),
})
game:bind("look", "Look")
game:bind("board", "KeyE")

local function block(x: number, y: number, z: number, colour: tw.Colour, position: vector?): any
	return { shape = tw.d3.cuboid(vector.create(x, y, z)), colour = colour, position = position }
end

local physics = rigid.physics(vector.create(0, -12, 0))
physics:add_level("park", {
	block(200, 1, 200, 0x8fb573ff, vector.create(0, -1, 0)),
	block(3, 1.5, 3, 0xb9bcc0ff, vector.create(-12.5, 1.5, -10)),
})
local walker = physics:define({ motion = "character" })
local crate = physics:define({ motion = "dynamic", geometry = block(0.4, 0.4, 0.4, 0xc8934fff), mass = 6 })
local plank = physics:define({ motion = "dynamic", geometry = block(3, 0.08, 0.8, 0xd9553fff), mass = 40 })
local lift = physics:define({ motion = "kinematic", geometry = block(1.5, 1.6, 1.5, 0xf2b632ff) })
local car = physics:define({
	motion = "dynamic",
	geometry = block(0.9, 0.3, 1.8, 0x3d84d6ff),
	mass = 900,
	centre_of_mass = vector.create(0, -0.3, 0),
	engine = { acceleration = 8, top_speed = 22 },
	seats = { vector.create(-0.4, -0.2, 0), vector.create(0.4, -0.2, 0) },
	wheels = {
		{ position = vector.create(-0.9, 0, -1.2), radius = 0.4, steering = 0.6 },
		{ position = vector.create(0.9, 0, -1.2), radius = 0.4, steering = 0.6 },
		{ position = vector.create(-0.9, 0, 1.2), radius = 0.4 },
		{ position = vector.create(0.9, 0, 1.2), radius = 0.4 },
	} :: { tw.Wheel },
})
game:rigid_bodies(physics)

game:player(function(player: tw.Player)
	return { RigidBody.new({ kind = walker, position = vector.create(player.seat, 0, 0) }), Character } :: { any }
end)

game:on_start(function(step)
	for row = 0, 3 do
		for place = 0, 3 - row do
			local position = vector.create(place * 0.9 + row * 0.45 - 1.4, 0.4 + row * 0.8, -9)
			step:spawn(RigidBody.new({ kind = crate, position = position }))
		end
	end
	local pivot = vector.create(8, 0.7, -10)
	local hinge = { kind = { kind = "Hinge" }, other_anchor = pivot, axis = vector.create(0, 0, 1) }
	step:spawn(RigidBody.new({ kind = plank, position = pivot }), rigid.Joint.new(hinge))
	step:spawn(RigidBody.new({ kind = lift, position = vector.create(-8, 0, -10) }))
	step:spawn(RigidBody.new({ kind = car, position = vector.create(4, 0.8, -3) }), Vehicle)
end)

game:predicted_system(function(step)
	for entity, body in step:query(RigidBody) do
		if body.kind == lift then
			physics:move_to(step, entity, vector.create(-8, 1.5 * math.sin(step.tick * step.dt), -10))
		end
	end
	for entity, body, character, pad in step:query(RigidBody, Character, Pad) do
		local facing = rigid.turn(vector.create(0, 1, 0), pad.look.x)
		local speed = 6 / math.max(1, vector.magnitude(pad.walk))
		character.walk = rigid.rotate(facing, vector.create(pad.walk.x, 0, -pad.walk.y)) * speed
		character.jump = if pad.jump then 5.5 else 0
		for other, chassis, vehicle in step:query(RigidBody, Vehicle) do
			if vehicle.riders[1] == entity then
				vehicle.throttle = pad.walk.y
				vehicle.steer = pad.walk.x
			end
			local is_near = vector.magnitude(chassis.position - body.position) < 3.5
			if pad.board and is_near and not physics:leave(step, entity) then
				physics:board(step, entity, other)
			end
		end
	end
	physics:step(step)
end)

return game
