--!strict
-- The server and every client run this, so a player sees its own moves at once.

local state = require("./state")

local SPEED = 7
local DASH_SPEED = 90

state.game:predicted_system(function(step)
	for _, runner, controls in step:query(state.Runner, state.Controls) do
		local speed = if controls.dash then DASH_SPEED else SPEED
		runner.velocity = controls.move * (speed / math.max(1, vector.magnitude(controls.move)))
		runner.position = vector.clamp(runner.position + runner.velocity * step.dt, -state.FIELD, state.FIELD)
	end
end)

return state.game
