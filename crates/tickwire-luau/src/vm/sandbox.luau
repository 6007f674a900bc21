--!strict
-- Runs once in each VM, before its globals are frozen.

type BeginRequire = (name: string) -> (boolean, any)

local globals: { [string]: any }, charge: (work: number) -> (), begin_require: BeginRequire, end_require: any = ...

-- In Luau, so that a module's lines are still on the stack when its error is described.
globals.require = function(name: string): any
	local has_run, module = begin_require(name)
	if not has_run then
		module = module()
		end_require(name, module)
	end
	return module
end

-- These can work for minutes in one step, so they pay first.
local move, sort, find, split = table.move, table.sort, string.find, string.split

local function charge_search(text: any, wanted: any)
	if type(text) == "string" and type(wanted) == "string" then
		charge(#text * #wanted // 1024)
	end
end

globals.table.move = function(from: any, first: any, last: any, to: any, into: any): any
	charge(((tonumber(last) or 0) - (tonumber(first) or 0)) // 4)
	return move(from, first, last, to, into)
end

globals.table.sort = function(list: any, is_before: any)
	charge(if type(list) == "table" then rawlen(list) else 0)
	sort(list, is_before)
end

globals.string.find = function(text: any, wanted: any, start: any, is_plain: any): ...any
	charge_search(text, wanted)
	return find(text, wanted, start, is_plain)
end

globals.string.split = function(text: any, separator: any): { string }
	charge_search(text, separator)
	return split(text, separator)
end

-- The native `pcall` and `xpcall` cannot yield, so in a coroutine the call gets one of its own, whose yields pass on.
local native_pcall: any, native_xpcall: any = globals.pcall, globals.xpcall

local function yielding_pcall(work: any, ...: any): ...any
	local thread = coroutine.create(if type(work) == "function"
		then work
		else function(...: any): ...any
			return work(...)
		end)
	local results: any = table.pack(coroutine.resume(thread, ...))
	while coroutine.status(thread) ~= "dead" and results[1] do
		results = table.pack(coroutine.resume(thread, coroutine.yield(unpack(results, 2, results.n))))
	end
	return unpack(results, 1, results.n)
end

globals.pcall = function(...: any): ...any
	if coroutine.isyieldable() then
		return yielding_pcall(...)
	end
	return native_pcall(...)
end

globals.xpcall = function(work: any, handle: any, ...: any): ...any
	if not coroutine.isyieldable() or type(handle) ~= "function" then
		return native_xpcall(work, handle, ...)
	end
	local results: any = table.pack(yielding_pcall(work, ...))
	if results[1] then
		return unpack(results, 1, results.n)
	end
	return native_xpcall(error, handle, results[2], 0)
end

-- Not yet part of Luau, and it has the fault of the VM's own `pcall`.
globals.coroutine.finally = nil

local attach = globals.setmetatable
globals.setmetatable = function(object: any, metatable: any): any
	if type(metatable) == "table" and rawget(metatable, "__mode") ~= nil then
		error("weak tables are not allowed, since no two machines collect garbage alike", 2)
	end
	return attach(object, metatable)
end

-- The compiler turns `a ^ b` into a call of this. Luau treats the three commonest exponents apart too.
local pow, sqrt = globals.math.pow, math.sqrt

globals.__tw_power = function(base: any, exponent: any): any
	local a, b = tonumber(base), tonumber(exponent)
	if a == nil or b == nil then
		return base ^ exponent
	end
	return if b == 2 then a * a elseif b == 0.5 and a > 0 then sqrt(a) elseif b == 3 then a * a * a else pow(a, b)
end

globals.__tw_global = function(name: string)
	error(`\`{name}\` is a global, and globals are frozen; declare it with \`local\`, and keep state in components`, 2)
end

-- Makes the metatable of a declared type's values, so that a misspelt field is an error on its own line.
return function(name: string, fields: { [any]: boolean }): any
	local function check(_: any, key: any): nil
		if not fields[key] then
			error(`\`{name}\` has no field \`{key}\``, 3)
		end
		return nil
	end
	return table.freeze({
		__index = function(value: any, key: any): nil
			return check(value, key)
		end,
		__newindex = function(value: any, key: any, field: any)
			check(value, key)
			rawset(value, key, field)
		end,
	})
end
