local tw = require("@tickwire")

local function code_of(matches, player)
	return matches:client(player, function(client)
		local joined = client:current_match()
		return joined and joined.code
	end)
end

tw.test("quick matches fill up by their options", function(arena)
	local matches = arena:start_matches({ link = { latency_ms = 40 } })
	for _ = 1, 5 do
		matches:add_player()
	end
	local other = matches:add_player({ options = { field = "large" } })
	matches:advance(1)
	assert(#matches:list() == 3)
	assert(matches:run(code_of(matches, other), function(step)
		return step:option("field") == "large" and #step:players() == 1
	end))
end)

tw.test("a friend finds a match in the lobby, and watches it", function(arena)
	local matches = arena:start_matches({ link = { latency_ms = 40 } })
	local host = matches:add_player({ create = true })
	local friend = matches:add_player({ lobby = true })
	matches:advance(2)
	matches:client(friend, function(client)
		local listed = client:lobby().matches[1]
		assert(listed.metadata.best == "0" and listed.players == 1)
		client:move_to({ code = listed.code, spectate = true })
	end)
	matches:advance(1)
	assert(code_of(matches, friend) == code_of(matches, host))
	assert(matches:list()[1].spectators == 1)
end)

tw.test("a match locks as it is won, and its players go on to the next together", function(arena)
	local matches = arena:start_matches({ link = { latency_ms = 40 } })
	for _ = 1, 2 do
		matches:add_bot({ options = { goal = "4" } })
	end
	matches:advance(0.5)
	local first = code_of(matches, 1)
	local was_locked = false
	for _ = 1, 600 do
		matches:advance(0.1)
		was_locked = was_locked or matches:list()[1].locked
		if code_of(matches, 1) ~= first then
			break
		end
	end
	matches:advance(0.5)
	assert(was_locked and #matches:list() == 1)
	local second = matches:list()[1]
	assert(second.code ~= first and second.players == 2 and second.options.goal == "4")
end)

return nil
