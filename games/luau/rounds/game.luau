--!strict
-- A race for coins, in many small matches. Each fills up, locks, is won, and hands its players to the next.

local tw = require("@tickwire")

local game = tw.game("rounds")

game:configure({ matches = { max = 100, players = 4, spectators = 4 } })
game:option("goal", { "10", "4" })
game:option("field", { "small", "large" })

local Runner = game:component("Runner", {
	position = tw.vector2({ step = 0.01, rate = "velocity" }),
	velocity = tw.vector2({ step = 0.1 }),
})
local Purse = game:component("Purse", { coins = tw.u32() })
local Coin = game:component("Coin", { position = tw.vector2({ step = 0.1 }) })
local Stick = game:input("Stick", { direction = tw.vector2({ step = 0.01, min = -1, max = 1 }) })

game:player(Runner, Purse)
game:predict(Runner)
game:interpolate(Runner)
game:replicate(Purse)
game:replicate(Coin)

game:predicted_system(function(step)
	for _, runner, stick in step:query(Runner, Stick) do
		runner.velocity = stick.direction * (7 / math.max(1, vector.magnitude(stick.direction)))
		runner.position += runner.velocity * step.dt
	end
end)

local function somewhere(step: tw.ServerStep): vector
	local reach = if step:option("field") == "large" then 14 else 7
	return step:random():direction() * step:random():range(3, reach)
end

game:on_start(function(step)
	step:spawn(Coin.new({ position = somewhere(step) }))
end)

local function finish(step: tw.ServerStep)
	local players = {}
	for _, player in step:players() do
		if not player.is_spectator then
			table.insert(players, player.id)
		end
	end
	local options = { goal = step:option("goal"), field = step:option("field") }
	step:move_players(players, { create = true, options = options })
	step:end_match("somebody has won")
end

game:server_system(function(step)
	local goal = tonumber(step:option("goal")) or 10
	local best = 0
	for _, runner, purse in step:query(Runner, Purse) do
		for _, coin in step:query(Coin) do
			if best < goal and purse.coins < goal and vector.magnitude(coin.position - runner.position) < 1 then
				coin.position = somewhere(step)
				purse.coins += 1
				if purse.coins == goal then
					finish(step)
				end
			end
		end
		best = math.max(best, purse.coins)
	end
	step:set_metadata("best", tostring(best))
	-- A newcomer could not catch up now. If the leader leaves, the places open again.
	step:lock_match(best * 2 >= goal)
end)

game:present(function(frame)
	local sketch = frame.sketch
	if not sketch then
		return
	end
	for _, coin in frame:query(Coin) do
		sketch:disc(coin.position, 0xffd24fff, 0.35)
	end
	for entity, runner, purse in frame:query(Runner, Purse) do
		sketch:disc(runner.position, if entity == frame.character then 0x4fd1ffff else 0xff5d73ff, 0.5)
		sketch:label(runner.position + vector.create(0, 1), 0xdfe7f5ff, tostring(purse.coins))
	end
end)

game:bot(function(bot)
	local runner = bot:mine(Runner)
	for _, coin in bot:query(Coin) do
		if runner and bot:every(0.3) then
			local way = coin.position - runner.position
			bot:set_input({ direction = way / math.max(3, vector.magnitude(way)) })
		end
	end
end)

return game
