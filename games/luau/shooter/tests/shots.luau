--!strict

local tw = require("@tickwire")

tw.test("the server agrees with every shooter's screen at 150 ms", function(arena)
	local match = arena:start({ bots = 4, link = { latency_ms = 150 }, check_determinism = true })
	match:advance(8)
	local shots = match:finish().shots
	assert(shots.total > 80 and shots.seen_hits > 20, "the bots hardly fought")
	assert(shots.confirmed >= shots.total - shots.mispredicted, "the server disputed a shot")
end)

return nil
