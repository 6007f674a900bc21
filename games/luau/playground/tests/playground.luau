--!strict

local tw = require("@tickwire")

local rigid = tw.d3.rigid

local function play(match: tw.Match, pad: any, seconds: number)
	match:client(1, function(client)
		client:set_input(pad)
	end)
	match:advance(seconds)
end

local function count(match: tw.Match, counts: (body: any) -> boolean): number
	return match:run(function(step)
		local total = 0
		for _, body in step:query(rigid.RigidBody) do
			total += if counts(body) then 1 else 0
		end
		return total
	end)
end

tw.test("a player alone topples the crates with no rollback", function(arena)
	local match = arena:start({ bots = 0, link = { latency_ms = 60 }, check_determinism = true })
	match:add_player()
	match:advance(2)
	local function is_stacked(body: any): boolean
		return math.abs(body.position.x) < 3 and body.position.y > 1
	end
	assert(count(match, is_stacked) == 6)
	play(match, { walk = vector.create(0, 1, 0) }, 4)
	assert(count(match, is_stacked) < 6, "the crates stood")
	local prediction = match:finish().prediction
	assert(prediction.rollbacks == 0 and prediction.handovers > 0)
end)

tw.test("a player boards the car and drives it away", function(arena)
	local match = arena:start({ bots = 0, link = { latency_ms = 60 } })
	match:add_player()
	match:advance(1)
	play(match, { walk = vector.create(0.6, 0.8, 0) }, 0.5)
	play(match, { board = true }, 0.3)
	play(match, { walk = vector.create(0, 1, 0) }, 4)
	assert(count(match, function(body)
		return body.position.z < -25
	end) == 2, "the car and its driver should be far off")
	assert(match:finish().prediction.rollbacks == 0)
end)

return nil
