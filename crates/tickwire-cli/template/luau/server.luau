--!strict
-- Only the server runs this, so nobody can cheat at it.

local tw = require("@tickwire")
local state = require("./state")

local COINS = 8
local REACH = 1

local function somewhere(step: tw.ServerStep): vector
	local random = step:random()
	return vector.create(random:range(-1, 1), random:range(-1, 1)) * state.FIELD
end

return function(game: tw.Game)
	game:on_start(function(step)
		for _ = 1, COINS do
			step:spawn(state.Coin.new({ position = somewhere(step) }))
		end
	end)

	game:server_system(function(step)
		for _, runner, score in step:query(state.Runner, state.Score) do
			for _, coin in step:query(state.Coin) do
				if vector.magnitude(coin.position - runner.position) < REACH then
					score.coins += 1
					coin.position = somewhere(step)
				end
			end
		end
	end)
end
