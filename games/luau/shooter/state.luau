--!strict
-- The shooter's components, messages and level.

local tw = require("@tickwire")
local d2 = tw.d2

local game = tw.game("luau-shooter")

local FIELD = vector.create(30, 20)
local FULL_HEALTH = 100

local walls = { d2.Solid.new({ shape = d2.ball(2) }) }

-- Each wall has a twin across the centre.
local function add_walls(half: vector, centre: vector, rotation: number?)
	for _, position in { centre, -centre } do
		table.insert(walls, d2.Solid.new({ shape = d2.cuboid(half), position = position, rotation = rotation }))
	end
end

add_walls(vector.create(FIELD.x + 2, 1), vector.create(0, FIELD.y + 1))
add_walls(vector.create(1, FIELD.y + 2), vector.create(FIELD.x + 1, 0))
add_walls(vector.create(4, 0.5), vector.create(14, 9))
add_walls(vector.create(0.5, 4), vector.create(-12, 8))
add_walls(vector.create(3, 0.5), vector.create(20, -8), 0.6)

local Controls = game:input("Controls", {
	walk = tw.vector2({ step = 0.05, min = -1, max = 1 }),
	aim = tw.number({ angle = true, step = 0.002 }),
	dash = tw.press(),
	fire = tw.press(),
	launch = tw.press(),
})

local Fighter = game:component("Fighter", {
	kind = tw.enum({ "Player", "Enemy" }),
	health = tw.u8({ max = FULL_HEALTH, default = FULL_HEALTH }),
})
local Name = game:component("Name", { text = tw.string() })
local Missile = game:component("Missile", { launched = tw.u64() })

-- Only their holder knows these three. Their numbers are ticks, apart from `missiles`.
local Dash = game:component("Dash", { began = tw.optional(tw.u64()) })
local Ammunition = game:component("Ammunition", {
	missiles = tw.u8({ default = 3 }),
	restocked = tw.u64(),
	fired = tw.u64(),
})
local Respawn = game:component("Respawn", { tick = tw.u64(), position = tw.vector2() })

game:bodies(d2)
game:replicate(Fighter, Name)
game:predict(Missile, Dash, Ammunition, Respawn)
game:own(Dash, Ammunition, Respawn)
-- The input carries the moment that its player saw, so that the server can rewind to it.
game:perceived(Controls)

local Scoreboard = game:global("Scoreboard", {
	standings = tw.map(tw.u32(), tw.struct({ name = tw.symbol(), kills = tw.u32() })),
})

local Dashed = game:effect("Dashed", {})
local Fired = game:effect("Fired", { aim = tw.number({ angle = true, step = 0.01 }) })
local HitMarker = game:effect("HitMarker", { at = tw.vector2({ step = 0.01 }) })
local Exploded = game:confirmed_effect("Exploded", { at = tw.vector2({ step = 0.05 }) })
local Say = game:command("Say", { text = tw.string() })
local Chat = game:message("Chat", { from = tw.symbol(), text = tw.string() })

return {
	game = game,
	FIELD = FIELD,
	FULL_HEALTH = FULL_HEALTH,
	RADIUS = 0.5,
	LEVEL = d2.level(walls),
	Controls = Controls,
	Fighter = Fighter,
	Name = Name,
	Missile = Missile,
	Dash = Dash,
	Ammunition = Ammunition,
	Respawn = Respawn,
	Scoreboard = Scoreboard,
	Dashed = Dashed,
	Fired = Fired,
	HitMarker = HitMarker,
	Exploded = Exploded,
	Say = Say,
	Chat = Chat,
}
