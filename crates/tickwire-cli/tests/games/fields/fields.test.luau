local tw = require("@tickwire")
local game = require("./game")

local Plain, Rich, Rounded = game:type("Plain"), game:type("Rich"), game:type("Rounded")
local Blended, Corrected = game:type("Blended"), game:type("Corrected")

local function assert_same(actual, expected, path)
	if type(expected) ~= "table" then
		assert(actual == expected, `{path} is {actual}, not {expected}`)
		return
	end
	for key, value in expected do
		assert_same(actual[key], value, `{path}.{key}`)
	end
	assert(#actual == #expected, `{path} has another length`)
end

local function start(arena)
	local match = arena:start({ link = { latency_ms = 40 } })
	match:add_player()
	match:advance(1)
	return match
end

-- Spawns a default, assigns these fields, and expects those in a client's view.
local function check(arena, component, given, expected)
	local match = start(arena)
	local entity = match:run(function(step)
		return step:spawn(component)
	end)
	match:advance(0.3)
	match:run(function(step)
		local value = step:get(entity, component)
		for key, field in given do
			value[key] = field
		end
	end)
	match:advance(1)
	match:client(1, function(client)
		assert_same(client:get(entity, component), expected or given, component.name)
	end)
end

tw.test("plain fields arrive at their extremes", function(arena)
	assert(Plain.new().flag == true and Plain.new().target == nil)
	check(arena, Plain, {
		flag = false,
		u8 = 255,
		u16 = 65535,
		u32 = 2 ^ 32 - 1,
		u64 = 2 ^ 53,
		i8 = -128,
		i16 = -32768,
		i32 = -2 ^ 31,
		i64 = -2 ^ 53,
		f32 = 0.25,
		f64 = 0.1,
		flat = vector.create(1.5, -2),
		point = vector.create(1, 2, 3),
		target = 1,
		cut = 3,
	})
end)

tw.test("text, enums and collections arrive", function(arena)
	assert(Rich.new({ bag = { { name = "rope" } } }).bag[1].count == 1)
	check(arena, Rich, {
		four = { x = 1, y = 2, z = 3, w = 4 },
		text = "naïve",
		symbol = "axe",
		team = "Blue",
		order = { kind = "Go", to = vector.create(3, 4) },
		wheels = { 1, 2, 3 },
		bag = { { name = "rope", count = 2 }, { name = "nail", count = 900 } },
		scores = { ann = -4, bo = 9 },
		maybe = 0.5,
	})
end)

tw.test("attributes round, clamp, wrap and skip", function(arena)
	local given = { stepped = 1.3, clamped = 9, wrapped = 370, secret = 1 }
	check(arena, Rounded, given, { stepped = 1.5, clamped = 2, wrapped = 10, secret = 7 })
end)

tw.test("a value that does not fit is refused", function()
	for _, fields in { { u8 = 256 }, { i8 = 0.5 }, { flat = 1 }, { flag = 0 }, { other = 1 } } do
		assert(not pcall(Plain.new, fields))
	end
	for _, fields in { { team = "Green" }, { wheels = { 1 } }, { order = { kind = "Run" } }, { scores = { 1 } } } do
		assert(not pcall(Rich.new, fields))
	end
end)

tw.test("an atomic field is never blended", function(arena)
	local match = start(arena)
	local entity = match:run(function(step)
		return step:spawn(Blended.new({ speed = 6 }))
	end)
	match:advance(1)
	local smooth, sudden = {}, {}
	for _ = 1, 30 do
		match:advance(1 / 60)
		local blended = match:client(1, function(client)
			return client:get(entity, Blended)
		end)
		assert(blended.sudden % 1 == 0)
		smooth[blended.smooth], sudden[blended.sudden] = true, true
	end
	local function count(set)
		local total = 0
		for _ in set do
			total += 1
		end
		return total
	end
	assert(count(smooth) > 25 and count(sudden) < 15)
end)

tw.test("corrections are tolerated, bent or shown at once", function(arena)
	local match = start(arena)
	local function correct(fields)
		match:run(function(step)
			for _, corrected in step:query(Corrected) do
				for key, value in fields do
					corrected[key] = value
				end
			end
		end)
		match:advance(0.3)
		return match:client(1, function(client)
			return { shown = client:mine(Corrected), rollbacks = client.rollbacks }
		end)
	end
	assert(correct({ loose = 0.5 }).rollbacks == 0)
	local after = correct({ slow = 4, prompt = 4, far = 50 })
	assert(after.rollbacks == 1 and after.shown.slow < 2 and after.shown.prompt == 4 and after.shown.far == 50)
end)

return nil
