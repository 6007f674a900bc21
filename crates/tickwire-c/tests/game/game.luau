-- A game with one of everything that the C interface carries. The C and C# tests play it too.
local tw = require("@tickwire")

local game = tw.game("kinds")

game:configure({ matches = { max = 8, players = 8 }, rewind = { kill_cam_ms = 1000 } })

local Mover = game:component("Mover", { position = tw.vector2({ step = 0.01 }), jumps = tw.u32() })
local Pad = game:input("Pad", {
	direction = tw.vector2({ step = 0.01, min = -1, max = 1 }),
	jump = tw.press(),
	speed = tw.number({ step = 0.1, min = 0, max = 10, default = 5 }),
})
game:stick("move")
game:button("jump")
game:axis("boost")
game:sample(function(actions)
	return { direction = actions:stick("move"), jump = actions:pressed("jump"), speed = 5 + 5 * actions:axis("boost") }
end)

local plain = {
	at = tw.vector3(),
	big = tw.u64(),
	flag = tw.bool(),
	friend = tw.entity(),
	mark = tw.optional(tw.struct({})),
	maybe = tw.optional(tw.number()),
	order = tw.variants({ Go = { to = tw.vector2() }, Wait = {} }),
	cells = tw.array(tw.u8(), 3),
	small = tw.i8(),
	team = tw.enum({ "Red", "Blue" }),
	unix = tw.u8(),
	turn = tw.quat(),
	wide = tw.f64(),
}
local rich = {
	name = tw.string(),
	nickname = tw.optional(tw.string()),
	scores = tw.list(tw.u32()),
	tags = tw.list(tw.struct({ label = tw.string(), weight = tw.number() })),
}

local Crate = game:component("Crate", plain)
local Profile = game:component("Profile", rich)
local Glowing = game:component("Glowing", {})
local Clock = game:global("Clock", { ticks = tw.u32() })
local Jumped = game:effect("Jumped", { count = tw.u32() })
local Say = game:command("Say", { text = tw.string() })
local Chat = game:message("Chat", { text = tw.string() })
local Order = game:command("Order", { what = tw.enum({ "Glow", "Fade", "Clear", "Kick" }) })
local Follow = game:command("Follow", { character = tw.entity(), begins = tw.bool() })
local Drop = game:command("Drop", plain)
local Previous = game:reply("Previous", rich)
local Rename = game:request("Rename", rich, Previous)
local Total = game:reply("Total", { sum = tw.i32() })
local Add = game:request("Add", { a = tw.i32(), b = tw.i32() }, Total)

game:player(Mover, Profile.new({ name = "nobody" }))
game:predict(Mover)
game:interpolate(Mover)
game:replicate(Crate, Profile, Glowing)

game:admit(function(applicant)
	if applicant.token == "stranger" then
		applicant:reject("no strangers")
	else
		applicant:accept("")
	end
end)

game:predicted_system(function(step)
	for entity, mover, pad in step:query(Mover, Pad) do
		mover.position += pad.direction * pad.speed * step.dt
		if pad.jump then
			mover.jumps += 1
			step:effect(entity, Jumped.new({ count = mover.jumps }))
		end
	end
end)

game:server_system(function(step)
	step:global_mut(Clock).ticks += 1
	for _, said in step:commands(Say) do
		step:send("all", Chat.new({ text = said.value.text }))
	end
	for _, dropped in step:commands(Drop) do
		step:spawn(Crate.new(dropped.value))
	end
	for _, follow in step:commands(Follow) do
		if follow.value.begins then
			step:show_kill_cam(
				follow.from,
				{ through = step:owner(follow.value.character), seconds_ago = 0.5, lasting = 600 }
			)
		else
			step:end_kill_cam(follow.from)
		end
	end
	-- A sum of zero goes unanswered.
	for _, asked in step:commands(Add) do
		if asked.value.a + asked.value.b ~= 0 then
			step:reply(asked, Total.new({ sum = asked.value.a + asked.value.b }))
		end
	end
	for _, asked in step:commands(Rename) do
		local character = step:player(asked.from).character
		step:reply(asked, Previous.new(step:get(character, Profile)))
		step:insert(character, Profile.new(asked.value))
	end
	for _, order in step:commands(Order) do
		local character = step:player(order.from).character
		if order.value.what == "Glow" then
			step:insert(character, Glowing)
		elseif order.value.what == "Fade" then
			step:remove(character, Glowing)
		elseif order.value.what == "Kick" then
			step:kick(order.from, "as you asked")
		else
			for crate in step:query(Crate) do
				step:despawn(crate)
			end
		end
	end
end)

game:on_connected(function()
	print("hello from the script")
end)

return game
