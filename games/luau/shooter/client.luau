--!strict
-- The controls, the hit marker, the picture and the bot.

local tw = require("@tickwire")
local bot = require("./bot")
local draw = require("./draw")
local movement = require("./movement")
local state = require("./state")
local weapons = require("./weapons")

-- The same cast as the server's, so the marker shows at once and is not wrong.
local function mark_hits(step: tw.ClientStep)
	for _, shot in weapons.shots(step) do
		local seen = step:seen()
		local hit = weapons.trace(weapons.targets:in_view(seen), seen, shot)
		if hit then
			step:effect(shot.shooter, state.HitMarker.new({ at = hit.point }))
		end
	end
end

return function(game: tw.Game)
	game:stick("move")
	game:stick("aim")
	game:button("dash")
	game:button("fire")
	game:button("launch")
	game:sample(function(actions)
		local aim = actions:stick("aim")
		return {
			walk = actions:stick("move"),
			aim = math.atan2(aim.y, aim.x),
			dash = actions:pressed("dash"),
			fire = actions:pressed("fire"),
			launch = actions:pressed("launch"),
		}
	end)

	game:client_system(mark_hits, { before = movement.steer })
	game:present(draw)
	game:bot(bot)
end
