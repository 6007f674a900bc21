--!strict
-- What the game is made of. Whatever changes as it is played lives in a component.

local tw = require("@tickwire")

local game = tw.game("coin-race")

local Runner = game:component("Runner", {
	position = tw.vector2({ step = 0.01, rate = "velocity" }),
	velocity = tw.vector2({ step = 0.1 }),
})
local Score = game:component("Score", { coins = tw.u32() })
local Coin = game:component("Coin", { position = tw.vector2({ step = 0.1 }) })

-- WASD or the arrows work `move`, and Space works `dash`.
local Controls = game:input("Controls", {
	move = tw.vector2({ step = 0.01, min = -1, max = 1 }),
	dash = tw.press(),
})

game:player(Runner, Score)
game:predict(Runner)
game:interpolate(Runner)
game:replicate(Score, Coin)

return {
	game = game,
	Runner = Runner,
	Score = Score,
	Coin = Coin,
	Controls = Controls,
	FIELD = vector.create(18, 12),
}
