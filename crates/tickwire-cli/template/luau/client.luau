--!strict
-- The picture, and how bots play.

local tw = require("@tickwire")
local state = require("./state")

return function(game: tw.Game)
	game:present(function(frame)
		local sketch = frame.sketch
		if not sketch then
			return
		end
		sketch:set_span(30)
		sketch:block(vector.zero, 0x33415e40, state.FIELD)
		for _, coin in frame:query(state.Coin) do
			sketch:disc(coin.position, 0xffe066ff, 0.35)
		end
		for entity, runner, score in frame:query(state.Runner, state.Score) do
			sketch:disc(runner.position, if entity == frame.character then 0x4fd1ffff else 0xffb454ff, 0.6)
			sketch:label(runner.position + vector.create(0, 1.2), 0xdfe7f5ff, tostring(score.coins))
		end
	end)

	game:bot(function(bot)
		local runner = bot:mine(state.Runner)
		if not runner or not bot:every(0.2) then
			return
		end
		local way, nearest = vector.zero, math.huge
		for _, coin in bot:query(state.Coin) do
			local distance = vector.magnitude(coin.position - runner.position)
			if distance < nearest then
				way, nearest = coin.position - runner.position, distance
			end
		end
		bot:actions():set_stick("move", way / math.max(nearest, 1))
	end)
end
