--!strict
-- Messages, commands, requests, effects, shadows and actions.

local tw = require("@tickwire")

local game = tw.game("talk")

local Text = { text = tw.string() }
local Say = game:command("Say", Text)
local Wave = game:unreliable_command("Wave", {})
local Chat = game:message("Chat", Text)
local Ping = game:unreliable_message("Ping", {})
local Price = game:reply("Price", { coins = tw.u32() })
local Ask = game:request("Ask", { count = tw.u32() }, Price)
local Flash = game:effect("Flash", { power = tw.u8() })
local Boom = game:confirmed_effect("Boom", {})
local Pad = game:input("Pad", { fire = tw.press(), guard = tw.bool(), turn = tw.number() })
local Gun = game:component("Gun", { shots = tw.u8(), jammed = tw.bool(), turn = tw.number(), guard = tw.bool() })
local Bullet = game:component("Bullet", { age = tw.u16() })

game:player(Gun)
game:predict(Gun, Bullet)
game:rate_limit(Say, 3)

game:predicted_system(function(step)
	for entity, gun, pad in step:query(Gun, Pad) do
		gun.turn, gun.guard = pad.turn, pad.guard
		if pad.fire and not gun.jammed then
			gun.shots += 1
			step:spawn_from(entity, Bullet)
			step:effect(entity, Flash.new({ power = gun.shots }))
			step:effect(entity, Boom)
		end
	end
	for entity, bullet in step:query(Bullet) do
		bullet.age += 1
		if bullet.age == 90 then
			step:despawn(entity)
		end
	end
end)

local Waiting = game:resource("Waiting", function(): { tw.Command<{ count: number }> }
	return {}
end)

game:server_system(function(step)
	for _, said in step:commands(Say) do
		local routes: { [string]: tw.To } = { me = said.from, others = { all_but = said.from }, room = { room = 5 } }
		step:send(routes[said.value.text] or "all", Chat.new(said.value))
	end
	for _, wave in step:commands(Wave) do
		step:send({ wave.from }, Ping)
	end
	-- A tick late, to show that a request can wait.
	local waiting = step:resource(Waiting)
	for _, ask in waiting do
		if ask.value.count > 0 then
			step:reply(ask, Price.new({ coins = ask.value.count * 3 }))
		end
	end
	table.clear(waiting)
	for _, ask in step:commands(Ask) do
		table.insert(waiting, ask)
	end
end)

game:client_system(function(step)
	for _, pad in step:query(Pad) do
		if pad.fire and pad.guard then
			step:command(Say.new({ text = "guarded" }))
		end
	end
end)

game:bind("guard", "KeyG")

game:on_connected(function(frame, id)
	frame:memory().id = id
end)

game:on_frame(function(client)
	if not client:memory().has_greeted and client:memory().id then
		client:memory().has_greeted = client:command(Wave)
	end
end)

return game
