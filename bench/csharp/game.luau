--!strict
-- A thousand movers that everyone sees, and a predicted player.
local tw = require("@tickwire")

local game = tw.game("thousand")

local Mover = game:component("Mover", {
	position = tw.vector2({ step = 0.01, rate = "velocity" }),
	velocity = tw.vector2({ step = 0.1 }),
})
local Stick = game:input("Stick", { direction = tw.vector2({ step = 0.01, min = -1, max = 1 }) })

game:player(Mover)
game:predict(Mover)
game:interpolate(Mover)

game:on_start(function(step)
	for _ = 1, 1000 do
		step:spawn(Mover.new({ position = step:random():direction() * step:random():range(0, 100) }))
	end
end)

game:predicted_system(function(step)
	for _, mover, stick in step:query(Mover, Stick) do
		mover.velocity = stick.direction * 7
	end
	for _, mover in step:query(Mover) do
		mover.position += mover.velocity * step.dt
	end
end)

game:server_system(function(step)
	if step.tick % 60 == 1 then
		for _, mover in step:query(Mover, tw.without(Stick)) do
			mover.velocity = step:random():direction() * 5
		end
	end
end)

return game
