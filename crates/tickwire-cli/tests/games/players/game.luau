--!strict
-- Admission, ownership, interest and globals.

local tw = require("@tickwire")

local game = tw.game("players")

local Place = game:component("Place", { position = tw.vector2({ step = 0.1 }) })
local Purse = game:component("Purse", { coins = tw.u32() })
local Neighbours = game:component("Neighbours", { count = tw.u8() })
game:component("Hidden", {})
local Pad = game:input("Pad", { walk = tw.vector2() })
game:global("Log", { joined = tw.list(tw.string()), left = tw.list(tw.string()), ticks = tw.u32() })

game:configure({ world = { tick_rate = 30 }, connection = { resume_ms = 0 }, rewind = { kill_cam_ms = 2000 } })
game:predict(Place, Neighbours)
game:interpolate(Place)
game:nearby(Place)
game:own(Purse)
game:forward_input()

game:predicted_system(function(step)
	for _, place, pad in step:query(Place, Pad) do
		place.position += pad.walk * step.dt
	end
	for _, neighbours in step:query(Neighbours) do
		neighbours.count = #step:nearby(Place)
	end
end)

return game
