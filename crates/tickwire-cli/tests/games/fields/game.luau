--!strict
-- Every kind of field, and every attribute.

local tw = require("@tickwire")

local game = tw.game("fields")

local Plain = game:component("Plain", {
	flag = tw.bool({ default = true }),
	u8 = tw.u8(),
	u16 = tw.u16(),
	u32 = tw.u32(),
	u64 = tw.u64(),
	i8 = tw.i8(),
	i16 = tw.i16(),
	i32 = tw.i32(),
	i64 = tw.i64(),
	f32 = tw.f32(),
	f64 = tw.f64(),
	flat = tw.vector2(),
	point = tw.vector3(),
	target = tw.entity(),
	cut = tw.cut(),
})

local Rich = game:component("Rich", {
	four = tw.vector4(),
	turn = tw.quat({ bits = 12 }),
	text = tw.string(),
	symbol = tw.symbol(),
	team = tw.enum({ "Red", "Blue" }),
	order = tw.variants({ Wait = {}, Go = { to = tw.vector2() } }),
	wheels = tw.array(tw.u8(), 3),
	bag = tw.list(tw.struct({ name = tw.string(), count = tw.u16({ default = 1 }) })),
	scores = tw.map(tw.string(), tw.i32()),
	maybe = tw.optional(tw.number()),
})

local Rounded = game:component("Rounded", {
	stepped = tw.number({ step = 0.5 }),
	clamped = tw.number({ step = 1, min = -2, max = 2 }),
	wrapped = tw.number({ step = 1, wrap = { 0, 360 } }),
	angle = tw.number({ step = 0.001, angle = true }),
	secret = tw.number({ skip = true, default = 7 }),
})

local Blended = game:component("Blended", {
	smooth = tw.number({ step = 0.01, rate = "speed" }),
	speed = tw.number({ step = 0.01 }),
	sudden = tw.number({ atomic = true }),
})

local Corrected = game:component("Corrected", {
	loose = tw.number({ tolerance = 1 }),
	slow = tw.number({ bend = 1 }),
	prompt = tw.number({ bend = false }),
	far = tw.number({ bend = 1, snap = 5 }),
})

game:replicate(Plain, Rich, Rounded)
game:interpolate(Blended)
game:player(Corrected)
game:predict(Corrected)

game:server_system(function(step)
	for _, blended in step:query(Blended) do
		blended.smooth += blended.speed * step.dt
		blended.sudden += 1
	end
end)

return game
