--!strict
-- Not a game to play. Every tick it feeds all of `math` and `vector` into predicted state, bit for bit, so that the
-- least difference between a server and a client is a rollback.

local tw = require("@tickwire")

local game = tw.game("maths")

local Mix = game:component("Mix", {
	-- From 0 up to 1, and a hash of every result so far.
	value = tw.f64({ default = 0.25 }),
	hash = tw.u32(),
	ticks = tw.u32(),
	position = tw.vector3(),
})

game:player(Mix)
game:predict(Mix)

local function numbers(x: number): { number }
	local wide = x * 200 - 100
	local fraction, exponent = math.frexp(wide)
	local whole, rest = math.modf(wide)
	local raised = x + 1
	raised ^= 1.37
	return {
		math.abs(wide),
		math.acos(x),
		math.asin(x),
		math.atan(wide),
		math.atan2(wide, x - 0.5),
		math.ceil(wide),
		math.clamp(wide, -3, 3),
		math.cos(wide),
		math.cosh(wide / 9),
		math.deg(wide),
		math.exp(wide / 7),
		math.floor(wide),
		math.fmod(wide, 0.7),
		fraction + exponent,
		math.ldexp(x, whole),
		math.lerp(wide, 3, x),
		math.log(x + 1),
		math.log(x + 2, 2),
		math.log(x + 2, 10),
		math.log(x + 2, 3.3),
		math.log10(x + 1),
		math.map(x, 0, 1, -7, wide),
		math.max(wide, x, 0),
		math.min(wide, x, 0),
		rest,
		math.noise(wide, x, -wide),
		math.pow(x + 1, wide / 11),
		math.rad(wide),
		math.random(),
		math.random(1000),
		math.random(-9, 9),
		math.round(wide),
		math.sign(wide),
		math.sin(wide * 1e5),
		math.sinh(wide / 9),
		math.sqrt(x),
		math.tan(wide),
		math.tanh(wide / 30),
		if math.isfinite(wide) and not math.isnan(wide) and not math.isinf(wide) then 1 else 0,
		math.pi * x,
		raised,
		x ^ 1.37,
		x ^ x,
		wide ^ 2,
		wide ^ 3,
		x ^ 0.5,
		1.1 ^ 7.3,
		wide % 0.3,
		wide // 0.3,
		tonumber(tostring(wide)) or 0,
		tonumber(string.format("%.9g", wide)) or 0,
	}
end

local function vectors(x: number, last: vector): { vector }
	local a = vector.create(x - 0.5, math.sin(x * 50), 1 - x)
	local b = last + vector.one
	return {
		vector.abs(a),
		vector.ceil(a * 9),
		vector.clamp(a, vector.zero, vector.one),
		vector.cross(a, b),
		vector.floor(a * 9),
		vector.lerp(a, b, x),
		vector.max(a, b),
		vector.min(a, b),
		vector.normalize(a),
		vector.sign(a),
		vector.create(vector.angle(a, b), vector.angle(a, b, vector.one), vector.dot(a, b)),
		a * b / (vector.magnitude(a) + 1),
		(a * 9) // 0.7,
	}
end

game:predicted_system(function(step)
	local bytes = buffer.create(8)
	for entity, mix in step:query(Mix) do
		local hash = mix.hash
		local function take(number: number)
			buffer.writef64(bytes, 0, number)
			hash = bit32.bxor(bit32.lrotate(hash, 5), buffer.readu32(bytes, 0)) + buffer.readu32(bytes, 4)
			hash = (hash * 69069 + 1) % 4294967296
		end

		for _, number in numbers(mix.value) do
			take(number)
		end
		for _, result in vectors(mix.value, mix.position) do
			take(result.x)
			take(result.y)
			take(result.z)
		end

		-- The order of a table's keys counts too.
		local keyed: { [any]: number } = { [entity] = 0 }
		for index = 1, 12 do
			keyed[`key {hash % (index * 97)}`] = index
			keyed[hash / index] = -index
			keyed[vector.create(index, hash % 7, 0)] = index / 2
		end
		for _, value in keyed do
			take(value)
		end

		math.randomseed(hash)
		take(math.random())
		mix.hash = hash
		mix.ticks += 1
		mix.value = hash / 4294967296
		mix.position = vector.create(math.cos(step.tick / 60) * 5, math.sin(step.tick / 60) * 5, mix.value)
	end
end)

return game
