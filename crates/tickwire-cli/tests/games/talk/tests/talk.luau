local tw = require("@tickwire")
local game = require("../game")

local Say, Chat, Gun, Bullet = game:type("Say"), game:type("Chat"), game:type("Gun"), game:type("Bullet")

local function start(arena, players)
	local match = arena:start({ link = { latency_ms = 100 }, check_determinism = true })
	for _ = 1, players do
		match:add_player()
	end
	match:advance(2)
	return match
end

-- For each player, all that `read` gives over so many frames.
local function gather(match, players, frames, read)
	local gathered = {}
	for _ = 1, frames do
		match:advance(1 / 60)
		for player = 1, players do
			gathered[player] = gathered[player] or {}
			for _, item in match:client(player, read) do
				table.insert(gathered[player], item)
			end
		end
	end
	return gathered
end

local function chat(client)
	return client:messages(Chat)
end

local function say(match, text)
	match:client(1, function(client)
		assert(client:command(Say.new({ text = text })))
	end)
end

local function fire(match)
	match:client(1, function(client)
		client:actions():tap("fire")
	end)
end

tw.test("a message goes to those that it is sent to", function(arena)
	local match = start(arena, 3)
	match:run(function(step)
		step:set_rooms(step:players()[3].id, { 5 })
	end)
	for text, expected in { hello = "111", me = "100", others = "011", room = "001" } do
		say(match, text)
		local heard = gather(match, 3, 40, chat)
		assert(`{#heard[1]}{#heard[2]}{#heard[3]}` == expected, text)
	end
end)

tw.test("commands over their rate are refused", function(arena)
	local match = start(arena, 1)
	local sent = match:client(1, function(client)
		local count = 0
		while client:command(Say.new({ text = "spam" })) do
			count += 1
		end
		return count
	end)
	assert(sent == 8 and #gather(match, 1, 40, chat)[1] == 3)
end)

tw.test("hooks run on a client, and unreliable channels carry", function(arena)
	local match = arena:start()
	match:add_player()
	local pings = gather(match, 1, 60, function(client)
		return client:messages(game:type("Ping"))
	end)
	assert(#pings[1] == 1)
end)

tw.test("a request is answered or times out", function(arena)
	local match = start(arena, 1)
	local ids = match:client(1, function(client)
		local Ask = game:type("Ask")
		return { client:request(Ask.new({ count = 4 })), client:request(Ask, 0.7) }
	end)
	local replies = gather(match, 1, 60, function(client)
		return client:replies(game:type("Price"))
	end)[1]
	assert(#replies == 2 and replies[1].id == ids[1] and replies[1].value.coins == 12)
	assert(replies[2].id == ids[2] and replies[2].error)
end)

tw.test("a shadow and an effect show at once, and each only once", function(arena)
	local match = start(arena, 2)
	local function bullets(client)
		local count = 0
		for _ in client:query(Bullet) do
			count += 1
		end
		return count
	end
	local function flashes(client)
		return client:effects(game:type("Flash"))
	end
	fire(match)
	local early = gather(match, 2, 3, flashes)
	assert(#early[1] == 1 and early[1][1].value.power == 1 and #early[2] == 0 and match:client(1, bullets) == 1)
	local late = gather(match, 2, 50, flashes)
	assert(#late[1] == 0 and #late[2] == 1 and match:client(1, bullets) == 1 and match:client(2, bullets) == 1)
	local report = match:finish()
	assert(report.shadows.matched == 1 and report.prediction.rollbacks == 0)
end)

tw.test("a confirmed effect waits for the server", function(arena)
	local match = start(arena, 1)
	local function booms(client)
		return client:effects(game:type("Boom"))
	end
	fire(match)
	assert(#gather(match, 1, 8, booms)[1] == 0 and #gather(match, 1, 40, booms)[1] == 1)
end)

tw.test("an effect that the server did not have is cancelled", function(arena)
	local match = start(arena, 1)
	fire(match)
	match:run(function(step)
		for _, gun in step:query(Gun) do
			gun.jammed = true
		end
	end)
	local cancelled = gather(match, 1, 60, function(client)
		return client:cancelled_effects(game:type("Flash"))
	end)
	assert(#cancelled[1] == 1)
end)

tw.test("actions become input, and a client system sends a command", function(arena)
	local match = start(arena, 1)
	match:client(1, function(client)
		client:actions():set_axis("turn", 0.5)
		client:actions():set_button("guard", true)
		assert(client:actions():held("guard") and client:actions():axis("turn") == 0.5)
	end)
	fire(match)
	assert(gather(match, 1, 40, chat)[1][1].text == "guarded")
	match:client(1, function(client)
		local heard = client:last_heard(client.character, Gun)
		assert(heard.tick < client.tick and heard.value.turn == 0.5 and heard.value.guard)
	end)
end)

tw.test("a watch hears each message once, however long it is", function(arena)
	local match = start(arena, 2)
	say(match, "hello")
	local heard = 0
	match:watch(2, 1.5, function(client)
		heard += #chat(client)
	end)
	assert(heard == 1)
end)

return nil
