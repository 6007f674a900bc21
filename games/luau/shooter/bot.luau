--!strict
-- A bot that aims at what it sees, and not always well.

local tw = require("@tickwire")
local state = require("./state")

local LINES = { "good shot", "behind you", "reloading", "gg" }
local HABITS: { { action: string, seconds: number } } = {
	{ action = "fire", seconds = 0.19 },
	{ action = "launch", seconds = 1.3 },
	{ action = "dash", seconds = 2.1 },
}

-- Up to two radii off centre, so that about half of its shots miss.
local function aim_at_nearest(bot: tw.Bot, from: vector)
	local line, nearest = bot:random():direction(), math.huge
	for _, body in bot:query(tw.d2.Body, state.Fighter, tw.without(tw.Owner)) do
		local distance = vector.magnitude(body.position - from)
		if distance > 0 and distance < nearest and state.LEVEL:is_clear(from, body.position) then
			line, nearest = body.position - from, distance
		end
	end
	local aside = vector.normalize(vector.create(-line.y, line.x)) * bot:random():range(-2, 2) * state.RADIUS
	bot:actions():set_stick("aim", line + aside)
end

return function(bot: tw.Bot)
	local body = bot:mine(tw.d2.Body)
	if not body then
		return
	end
	if bot:every(0.45) then
		bot:actions():set_stick("move", bot:random():direction())
	end
	for _, habit in HABITS do
		if bot:every(habit.seconds) then
			aim_at_nearest(bot, body.position)
			bot:actions():tap(habit.action)
		end
	end
	if bot:every(3) then
		bot:command(state.Say.new({ text = bot:random():pick(LINES) }))
	end
end
