--!strict
-- What only the server decides. No client is sent this file, or any whose name ends in .server.luau.

local tw = require("@tickwire")
local combat = require("./combat.server")
local movement = require("./movement")
local social = require("./social.server")
local state = require("./state")
local weapons = require("./weapons")
local d2 = tw.d2

local ENEMIES = 12

local function wander(step: tw.ServerStep)
	for _, body, fighter in step:query(d2.Body, state.Fighter) do
		if fighter.kind == "Enemy" and step:random():chance(step.dt) then
			body.velocity = step:random():direction() * 3
		end
	end
end

return function(game: tw.Game)
	game:interest(d2.Body, "position", 60)
	game:rate_limit(state.Say, 2)

	game:on_start(function(step)
		for _ = 1, ENEMIES do
			local body = d2.Body.new({ position = combat.open_ground(step) })
			step:spawn(body, movement.collider(state.RADIUS, 1), state.Fighter.new({ kind = "Enemy" }))
		end
	end)

	game:on_join(function(step, player)
		local body = d2.Body.new({ position = combat.open_ground(step) })
		local character = step:spawn(body, movement.collider(state.RADIUS), d2.Character, state.Fighter)
		step:insert(character, state.Name.new({ text = social.name_of(player) }), state.Dash, state.Ammunition)
		step:set_character(player.id, character)
	end)
	game:on_join(social.enrol)
	game:on_leave(social.strike_off)

	game:server_system(combat.resolve_shots, { before = movement.steer })
	game:server_system(wander, { before = movement.steer })
	game:server_system(combat.resolve_blasts, { before = weapons.explode })
	game:server_system(combat.revive)
	game:server_system(social.relay_chat)
end
