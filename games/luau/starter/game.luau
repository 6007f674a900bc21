--!strict
local tw = require("@tickwire")

local game = tw.game("starter")

local Mover = game:component("Mover", {
	position = tw.vector2({ step = 0.01, rate = "velocity" }),
	velocity = tw.vector2({ step = 0.1 }),
})

local Stick = game:input("Stick", {
	direction = tw.vector2({ step = 0.01, min = -1, max = 1 }),
	dash = tw.press(),
})

game:player(Mover)
game:predict(Mover)
game:interpolate(Mover)
game:interest(Mover, "position", 200)

game:predicted_system(function(step)
	for _, mover, stick in step:query(Mover, Stick) do
		local speed = if stick.dash then 90 else 7
		mover.velocity = stick.direction * (speed / math.max(1, vector.magnitude(stick.direction)))
		mover.position += mover.velocity * step.dt
	end
end)

return game
