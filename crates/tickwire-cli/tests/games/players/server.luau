--!strict

local tw = require("@tickwire")

return function(game: tw.Game)
	local Place, Log, Hidden = game:type("Place"), game:type("Log"), game:type("Hidden")

	game:admit(function(applicant)
		if applicant.token == "wrong" then
			applicant:reject("not on the list")
		else
			applicant:accept(applicant.token)
		end
	end)

	game:player(Place, game:type("Neighbours"), function(player: tw.Player)
		return { game:type("Purse").new({ coins = 10 + player.seat }) }
	end)
	game:interest(Place, "position", { { radius = 20 }, { radius = 50, every = 4 } })
	game:visible_if(function(sight, entity)
		return not sight:has(entity, Hidden) or sight.player.identity == "seer"
	end)

	game:on_join(function(step, player)
		table.insert(step:global_mut(Log).joined, player.identity)
	end)
	game:on_leave(function(step, player, reason)
		table.insert(step:global_mut(Log).left, `{player.identity}: {reason}`)
	end)
	game:after_step(function(step)
		step:global_mut(Log).ticks += 1
	end)
end
