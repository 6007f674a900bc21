--!strict

local tw = require("@tickwire")
local state = require("../state")

tw.test("a player moves before the server has heard", function(arena)
	local match = arena:start({ link = { latency_ms = 200 } })
	local player = match:add_player()
	match:advance(3)
	match:client(player, function(client)
		client:set_input({ move = vector.create(1, 0) })
	end)
	match:advance(0.1)
	match:client(player, function(client)
		local runner = assert(client:mine(state.Runner))
		assert(runner.position.x > 0.3, "the runner has not moved")
	end)
end)

tw.test("bots collect coins on a bad network", function(arena)
	local match = arena:start({ bots = 4, link = "mobile", check_determinism = true })
	match:advance(10)
	match:run(function(step)
		local coins = 0
		for _, score in step:query(state.Score) do
			coins += score.coins
		end
		assert(coins > 0, "nobody has a coin")
	end)
	assert(match:finish().converged, "a bot did not end with the server's state")
end)

return nil
