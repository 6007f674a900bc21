local tw = require("@tickwire")
local game = require("../game")
local d3 = tw.d3

local Runner, Drone = game:type("Runner"), game:type("Drone")
local still = d3.physics(vector.zero)

local function start(arena, players)
	local match = arena:start({ link = { latency_ms = 80 }, check_determinism = true })
	for _ = 1, players do
		match:add_player()
	end
	match:advance(2)
	return match
end

local function results(match)
	match:advance(0.6)
	return match:run(function(step)
		local lines = step:global_mut(game:type("Results")).lines
		local joined = table.concat(lines, "; ")
		table.clear(lines)
		return joined
	end)
end

tw.test("a character lands, walks and jumps, with no rollback", function(arena)
	local match = start(arena, 1)
	match:client(1, function(client)
		assert(client:mine(d3.Character).grounded and math.abs(client:mine(d3.Body).position.y - 0.5) < 0.1)
		client:set_input({ walk = vector.create(0, 0, 4), jump = true })
	end)
	match:advance(0.5)
	match:client(1, function(client)
		local position = client:mine(d3.Body).position
		assert(position.y > 1.4 and position.z > 1.5 and client.rollbacks == 0)
	end)
end)

tw.test("scenery is cast against as it is now", function(arena)
	start(arena, 1):run(function(step)
		local scenery, character = still:scenery(step), step:players()[1].character
		local from, down = vector.create(0, 9, 0), vector.create(0, -1, 0)
		local met = scenery:ray(from, down, 20)
		assert(met.entity == character and math.abs(met.distance - 8) < 0.1 and met.normal.y > 0.9)
		assert(not scenery:ray(from, down, 20, function()
			return false
		end))
		assert(scenery:sweep(d3.Solid.new({ shape = d3.ball(1), position = from }), down, 20).distance < 7.1)
		assert(scenery:overlapping(d3.Solid.new({ shape = d3.ball(1) }))[1].entity == character)
	end)
end)

tw.test("a shot hits the part that its player saw, though that has flown on", function(arena)
	local match = start(arena, 1)
	local drone = match:run(function(step)
		return step:spawn(Drone.new({ position = vector.create(0, 5, 0) }))
	end)
	match:advance(1)
	for offset, expected in { [0] = "body body 1", [1] = "head head 1", [3] = "nil nil 0" } do
		match:client(1, function(client)
			local seen = client:seen()
			assert(#seen:all(Drone) == 1)
			client:command(game:type("Shoot").new({ at = seen:get(drone, Drone).position + vector.create(0, offset) }))
		end)
		assert(results(match) == expected)
	end
end)

tw.test("claimed movement is accepted or put back", function(arena)
	local match = start(arena, 1)
	local function claim(x)
		match:client(1, function(client)
			assert(client:claim(Runner.new({ position = vector.create(x, 0), cut = client:mine(Runner).cut })))
		end)
		local refusals = results(match)
		return refusals, match:client(1, function(client)
			return client:mine(Runner).position.x
		end)
	end
	local refusals, x = claim(0.25)
	assert(refusals == "" and x == 0.25)
	refusals, x = claim(400)
	assert(refusals ~= "" and x < 1)
end)

tw.test("a claimed hit is checked for its cooldown", function(arena)
	local match = start(arena, 2)
	local function punch()
		match:client(1, function(client)
			local target = client:query(Runner, tw.without(tw.Owner))()
			client:command(game:type("Punch").new({ target = target }))
		end)
		return results(match)
	end
	assert(punch() == "punched")
	local second = punch()
	assert(second ~= "punched" and second ~= "")
end)

return nil
