--!nocheck
--!nolint
-- Luau's own behaviour, most of all where Tickwire rewrites a script or replaces a function. It returns a line for
-- each case. `expected.txt` holds the lines that C++ Luau gives, which `oracle/` checks.

local lines = {}

local function show(value)
	if type(value) ~= "table" then
		return if type(value) == "string" then string.format("%q", value):gsub("[^ -~]", string.byte) else tostring(value)
	end
	local parts = {}
	for key, item in value do
		table.insert(parts, `{show(key)}={(show(item))}`)
	end
	return "{" .. table.concat(parts, ",") .. "}"
end

local function case(name, work)
	local results = table.pack(pcall(work))
	local parts = {}
	for index = 2, results.n do
		parts[index - 1] = show(results[index])
	end
	table.insert(lines, `{name}: {if results[1] then table.concat(parts, " ") else "fails"}`)
end

local function fails(work, ...)
	return not pcall(work, ...)
end

-- The last digits of these are the C library's there, and libm's here.
local function rounded(...)
	local parts = {}
	for index, number in { ... } do
		parts[index] = if number ~= number then "nan" else string.format("%.12g", number)
	end
	return table.concat(parts, " ")
end

local two, half, nan = tonumber("2"), tonumber("0.5"), 0 / 0

case("arithmetic", function()
	return 7 // two, -7 // two, 7 % -two, -7.5 % two, 1 / 0, -0 * two, 2 ^ 53 + 1, 0x10, 0b101, 1_000, "3" + 4, 1e21, 1e-7
end)
case("precedence of powers", function()
	return -two ^ two, two ^ -two, two ^ 3 ^ two, (two ^ 3) ^ two, 3 * two ^ two, two ^ two .. "", (#"abc") ^ two, not (two ^ 0)
end)
case("powers of odd things", function()
	return "2" ^ "3", 0 ^ 0, (-8) ^ 3, (-0) ^ half, rounded((-8) ^ (1 / 3), nan ^ 0), fails(function()
		return {} ^ 2
	end)
end)
case("powers of calls, varargs and casts", function()
	local function pair(...)
		return two, (...) ^ 2, 2 ^ ...
	end
	return pair(3, 9) ^ pair(1), (two :: number) ^ (3 :: number), `{two ^ 3}`, (if two then 3 else 4) ^ 2, pair(3, 9)
end)
case("powers across lines and comments", function()
	return two --[[ a ^ b ]]
		^ -- c
		3
end)
case("compound powers", function()
	local calls, list = 0, { 3 }
	local function first()
		calls += 1
		return 1
	end
	list[first()] ^= 1 + 1
	list[first()] ^= "0.5"
	local holder = { list = list, size = 2 }
	holder.list[1] ^= two ^ 1
	holder.size ^= holder.size ^ 2; (holder).size ^= 0.5
	return list, calls, holder.size
end)
case("the power metamethod", function()
	local object = setmetatable({}, {
		__pow = function(a, b)
			return type(a) .. type(b)
		end,
	})
	local copy, number = object, 2
	copy ^= 2
	number ^= object
	return object ^ 2, 2 ^ object, copy, number
end)
case("trigonometry", function()
	local x = half
	return rounded(math.sin(x), math.cos(1e9), math.tan(x), math.asin(x), math.acos(2), math.atan(x), math.atan2(-x, -1))
end)
case("exponentials", function()
	return rounded(math.exp(half), math.log(0), math.log(-1), math.log(8, 2), math.log(9, 3), math.log10(two), math.pow(3, 1.7)),
		rounded(math.sinh(half), math.cosh(half), math.tanh(half), math.ldexp(3, 4.9), math.frexp(48))
end)
case("arguments of math", function()
	return math.cos("0"), math.log(1, nil), fails(math.sin), fails(math.sin, {}), fails(math.pow, 1), math.exp(0, 1)
end)
case("the rest of math", function()
	return math.round(-2.5), math.sign(-0), math.fmod(-7, 2), math.clamp(5, 1, 3), math.lerp(1, 3, half), math.noise(0.3, 1.7), math.modf(-3.25)
end)
case("random's ranges", function()
	local seen = {}
	for _ = 1, 200 do
		seen[math.random(3)], seen[math.random(-1, 0)] = true, true
	end
	return seen[-2], seen[-1], seen[0], #seen, math.random(4, 4), fails(math.random, 0), fails(math.random, 3, 2)
end)
case("vectors", function()
	local a, b = vector.create(1, 2, 3), vector.create(-4, 0.5)
	return a + b, a * b, 2 * a, a / 4, a // 2, -a, a.y, a.X, a == a * 1, vector.cross(a, b), vector.dot(a, b), vector.normalize(a)
end)
case("angles of vectors", function()
	local x, y, z = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)
	return rounded(vector.angle(x, y), vector.angle(y, x, z), vector.angle(x, x), vector.angle(x, -x)), fails(vector.angle, x, 1)
end)
case("upvalues", function()
	local counters = {}
	for index = 1, 2 do
		local count = index
		counters[index] = function()
			count += 10
			local old = count
			count, old = old + 1, count
			return count, old
		end
	end
	local later
	(function()
		function later()
			return 5
		end
	end)()
	return counters[1](), counters[1](), later(), counters[2]()
end)
case("loops over tables", function()
	local list, sum = { 1, 2, nil, 4, a = 8 }, 0
	for _, value in list do
		sum += value
	end
	for _, value in pairs(list) do
		sum += value * 100
	end
	for _, value in ipairs(list) do
		sum += value * 10000
	end
	for _, value in next, list do
		sum += value * 1000000
	end
	return sum
end)
case("loops over functions and objects", function()
	local function range(last)
		return function(_, index)
			return if index < last then index + 1 else nil
		end, nil, 0
	end
	local found = {}
	for index in range(2) do
		table.insert(found, index)
	end
	for index in setmetatable({}, { __iter = function() return range(3) end }) do
		table.insert(found, index)
	end
	for word in ("a b"):gmatch("%a") do
		table.insert(found, word)
	end
	return found, fails(function()
		for _ in 5 do
		end
	end)
end)
case("the order of keys", function()
	return { z = 1, apple = 2, ["long key with spaces"] = 3, [0.5] = 4, [-3] = 5, [true] = 6, [vector.one] = 7, 8, 9 }
end)
case("control flow", function()
	local trail = ""
	for index = 10, 1, -3 do
		if index == 7 then
			continue
		end
		trail ..= index
	end
	repeat
		local is_done = #trail > 6
		trail ..= "."
	until is_done
	return trail, select("#", nil, nil), select(-1, 1, 2)
end)
case("the table library", function()
	local list = { 5, 3, 8, 1 }
	table.sort(list, function(a, b)
		return a > b
	end)
	table.insert(list, 2, 7)
	return table.remove(list), list, table.move(list, 1, 3, 2, {}), table.find(list, 5), table.clone(list), table.create(2, "x"),
		table.unpack(list, 2, 3)
end)
case("sorts and moves that fail", function()
	return fails(table.sort, { 1, "a" }), fails(table.sort, table.freeze({ 2, 1 })), fails(table.move, {}, "a", 1, 1), fails(table.sort)
end)
case("searching text", function()
	return { ("a.b"):find(".", 1, true) }, { ("key=val"):find("(%w+)=(%w+)") }, ("abc"):find("x"), { string.find(1234, 3) },
		("a,b,,c"):split(), ("abc"):split(""), ("f(a(b))"):match("%b()"), ("THE (quick)"):gsub("%f[%a]%a+", "<%0>")
end)
case("making text", function()
	return ("%5.2f|%-4d|%x|%g|%s|%*"):format(math.pi, 7, 255, 1e20, "a", true), ("ab"):rep(2), ("Hello"):sub(-3), ("aB"):upper(),
		`{1}\{{nil}}`, "\u{e9}\x41\z
		b", tonumber("0x1f"), tonumber("z", 36), tonumber("1e"), 0.1 + 0.2
end)
case("packing, utf8, bits and buffers", function()
	local bytes = buffer.create(8)
	buffer.writef32(bytes, 0, 1.5)
	buffer.writebits(bytes, 33, 5, 21)
	return string.pack(">I2z", 258, "a"), utf8.len("né"), utf8.char(0x4e2d), bit32.rrotate(1, 1), bit32.countlz(5),
		bit32.extract(0xabcd, 4, 8), buffer.tostring(bytes), fails(buffer.readu8, bytes, 8)
end)
case("metatables", function()
	local meta = { __metatable = "locked" }
	for _, name in { "__add", "__idiv", "__concat", "__unm", "__call", "__index", "__tostring" } do
		meta[name] = function()
			return name
		end
	end
	local object = setmetatable({}, meta)
	return object + 1, 1 // object, "a" .. object, -object, object(), object.x, tostring(object), getmetatable(object),
		fails(setmetatable, object, {}), fails(setmetatable, 1, {}), getmetatable(setmetatable({}, nil))
end)
case("errors", function()
	local _, table_error = pcall(error, { code = 4 })
	local _, bare = pcall(error, "bare", 0)
	local _, placed = pcall(function()
		local _ = two
			^ two
		error("placed")
	end)
	return table_error, bare, placed:match(":%d+: .*"), xpcall(error, string.upper, "x")
end)
case("coroutines", function()
	local thread = coroutine.create(function(first)
		local _, second = pcall(coroutine.yield, first + 1)
		return second * 2
	end)
	return { coroutine.resume(thread, 1) }, coroutine.status(thread), { coroutine.resume(thread, 5) }, (coroutine.resume(thread))
end)
case("types of things", function()
	type Pair<T> = { first: T, second: typeof(two ^ two) }
	local pair: Pair<string> = { first = "a", second = 1 }
	return typeof(vector.zero), type(buffer.create(0)), type(print), type(coroutine.running), rawlen(pair), rawequal(pair, pair)
end)

return table.concat(lines, "\n") .. "\n"
