local tw = require("@tickwire")
local game = require("../game")

local Place, Purse, Log = game:type("Place"), game:type("Purse"), game:type("Log")

local function start(arena, ...)
	local match = arena:start({ link = { latency_ms = 30 } })
	for _, token in { ... } do
		match:add_player(token)
		match:advance(0.5)
	end
	match:advance(0.5)
	return match
end

local function spawn(match, x, ...)
	local more = { ... }
	return match:run(function(step)
		return step:spawn(Place.new({ position = vector.create(x, 0) }), more)
	end)
end

local function sees(match, player, entity)
	match:advance(1)
	return match:client(player, function(client)
		return client:contains(entity)
	end)
end

tw.test("admission names a player or refuses it, and hooks tell of both ends", function(arena)
	local match = start(arena, "ann", "wrong", "bo")
	match:run(function(step)
		assert(step.dt == 1 / 30 and step:setting("world.tick_rate") == 30 and #step:players() == 2)
		step:kick(step:players()[2].id, "enough")
	end)
	match:advance(1)
	match:client(1, function(client)
		local log = client:global(Log)
		assert(table.concat(log.joined, " ") == "ann bo" and log.ticks > 60)
		assert(#log.left == 1 and string.find(log.left[1], "^bo: .*enough"))
	end)
end)

tw.test("only its owner has an own component", function(arena)
	start(arena, "ann", "bo"):client(2, function(client)
		local purses = {}
		for entity, _, purse in client:query(Place, tw.maybe(Purse)) do
			purses[entity == client.character] = purse and purse.coins or "none"
		end
		assert(purses[true] == 11 and purses[false] == "none")
		assert(client:mine(game:type("Neighbours")).count == 2)
	end)
end)

tw.test("interest goes by distance, viewpoint, rooms and the filter", function(arena)
	local match = start(arena, "ann", "seer")
	local near, far, beacon = spawn(match, 40), spawn(match, 300), spawn(match, 900, tw.AlwaysRelevant)
	local hidden, indoors = spawn(match, 1, game:type("Hidden")), spawn(match, 1, tw.Room.new({ id = 2 }))
	assert(sees(match, 1, near) and not sees(match, 1, far) and sees(match, 1, beacon))
	assert(not sees(match, 1, hidden) and sees(match, 2, hidden) and not sees(match, 2, indoors))
	match:run(function(step)
		step:set_viewpoint(step:players()[1].id, far)
		step:set_rooms(step:players()[2].id, { 2 })
	end)
	assert(sees(match, 1, far) and not sees(match, 1, near) and sees(match, 2, indoors))
end)

tw.test("a player drives what it controls, until that is released", function(arena)
	local match = start(arena, "ann")
	local cart = spawn(match, 5, tw.Priority.new({ share = 2 }), tw.Show.new({ mode = "Predicted" }))
	local function driven(client)
		return table.find(client:driven(), cart) ~= nil
	end
	match:run(function(step)
		step:control(cart, step:players()[1].id)
	end)
	match:client(1, function(client)
		client:set_input({ walk = vector.create(0, 2) })
	end)
	match:advance(1)
	assert(match:client(1, driven))
	match:run(function(step)
		assert(step:get(cart, Place).position.y > 1 and step:owner(cart) == step:players()[1].id)
		step:release(cart)
	end)
	match:advance(1)
	assert(not match:client(1, driven))
end)

tw.test("a respawn makes a new character, and the client is told", function(arena)
	local match = start(arena, "ann")
	local old = match:run(function(step)
		local player = step:players()[1]
		step:respawn(player.id)
		return player.character
	end)
	local kinds = {}
	for _ = 1, 60 do
		match:advance(1 / 60)
		match:client(1, function(client)
			for _, event in client:events() do
				kinds[event.kind] = event.entity
			end
		end)
	end
	assert(kinds.Despawned == old and kinds.Spawned and kinds.Spawned ~= old)
end)

tw.test("changes apply when their system returns", function(arena)
	local match = start(arena)
	local entity = spawn(match, 0)
	match:run(function(step)
		step:insert(entity, Purse.new({ coins = 3 }))
		step:remove(entity, Place)
		assert(step:has(entity, Place) and not step:has(entity, Purse))
	end)
	match:run(function(step)
		local found, purse = step:query(Purse, tw.without(Place))()
		assert(found == entity and purse.coins == 3)
		step:despawn(entity)
	end)
	assert(not match:run(function(step)
		return step:contains(entity)
	end))
end)

tw.test("a kill-cam follows another player's past, with what the game reveals", function(arena)
	local match = start(arena, "ann", "bo")
	match:advance(2)
	local ann = match:run(function(step)
		local first, second = step:players()[1], step:players()[2]
		step:get(first.character, Purse).coins = 5
		step:get(first.character, Place).position = vector.create(1, 1)
		step:show_kill_cam(second.id, { through = first.id, seconds_ago = 1.5, lasting = 9, revealing = { Purse } })
		return first
	end)
	match:advance(0.7)
	match:client(2, function(client)
		assert(client.kill_cam == ann.id and client.character == ann.character and client:mine(Purse).coins ~= 5)
	end)
	match:advance(1.5)
	match:client(2, function(client)
		assert(client:mine(Purse).coins == 5)
	end)
	match:run(function(step)
		step:end_kill_cam(step:players()[2].id)
	end)
	match:advance(0.3)
	match:client(2, function(client)
		assert(client.kill_cam == nil and client:get(ann.character, Purse) == nil)
	end)
end)

return nil
