-- What this sample needs of libtickwire, through LuaJIT's FFI.

local ffi = require("ffi")

---@type table<string, table<string, string>>
local included = {}

---The FFI has no preprocessor, so this takes a header's declarations and returns its strings.
---@param file string
---@return table<string, string>
local function include(file)
	if included[file] then
		return included[file]
	end
	local header = assert(love.filesystem.read(file))
	local declarations = header
		:gsub("#ifdef __cplusplus.-#endif[^\n]*", "")
		:gsub("\n#%s*(%a+)([^\n]*)", function(word, rest)
			return word == "pragma" and rest:find("pack") and "\n#pragma" .. rest or "\n"
		end)
	ffi.cdef(declarations)
	local strings = {}
	for name, text in header:gmatch('#define (%S+) "([^\n]*)"') do
		strings[name] = text
	end
	included[file] = strings
	return strings
end

include("tickwire.h")
local library = ffi.load(os.getenv("TICKWIRE_LIBRARY") or "tickwire")

---Raises an error, and is false if there was nothing to do.
---@param result any
---@return boolean
local function check(result)
	if tonumber(result) < 0 then
		error(ffi.string(library.tickwire_last_error()), 3)
	end
	return result == library.TICKWIRE_RESULT_OK
end

---@param struct string
---@param fields table?
---@return any
local function sized(struct, fields)
	local value = ffi.new(struct, fields or {}) --[[@as any]]
	value.size = ffi.sizeof(struct)
	return value
end

---@class Column
---@field type integer
---@field capacity integer
---@field entities any
---@field values any

---@class Client
---@field private handle any
---@field private strings table<string, string>
---@field private columns table<string, Column>
local Client = {}
Client.__index = Client

---@param open any
---@param struct string
---@param options table
---@param types string The header that `tickwire types` wrote.
---@return Client
local function new_client(open, struct, options, types)
	local handle = ffi.new("TickwireClient *[1]")
	check(open(sized(struct, options), handle))
	-- The struct only points to the options' strings, so this keeps those from being collected during the call.
	return setmetatable({ handle = handle[0], options = options, strings = include(types), columns = {} }, Client)
end

---@param name string
---@param x number
---@param y number
function Client:set_stick(name, x, y)
	check(library.tickwire_set_stick(self.handle, name, x, y))
end

---Runs a frame, and gives the text of each event that has one.
---@param seconds number
---@param show fun(text: string)
function Client:update(seconds, show)
	check(library.tickwire_update(self.handle, seconds))
	local event = sized("TickwireEvent")
	local size = ffi.new("size_t[1]")
	while check(library.tickwire_next_event(self.handle, event)) do
		library.tickwire_text(self.handle, library.TICKWIRE_TEXT_EVENT, nil, 0, size)
		if size[0] > 1 then
			local text = ffi.new("char[?]", size[0])
			check(library.tickwire_text(self.handle, library.TICKWIRE_TEXT_EVENT, text, size[0], nil))
			show(ffi.string(text))
		end
	end
end

---@return any status A TickwireStatus.
function Client:status()
	local status = sized("TickwireStatus")
	check(library.tickwire_status(self.handle, status))
	return status
end

---@private
---@param struct string
---@return Column
function Client:column(struct)
	if not self.columns[struct] then
		local number = ffi.new("uint32_t[1]")
		check(
			library.tickwire_type(
				self.handle,
				self.strings[struct .. "_NAME"],
				self.strings[struct .. "_SHAPE"],
				number
			)
		)
		self.columns[struct] = { type = number[0], capacity = 0 }
	end
	return self.columns[struct]
end

---Each entity that has a component, with its value.
---@param struct string
---@return fun(): number?, any
function Client:all(struct)
	local column = self:column(struct)
	local count = ffi.new("size_t[1]")
	local function read()
		local size = ffi.sizeof(struct)
		return library.tickwire_read_all(
			self.handle,
			column.type,
			column.entities,
			column.values,
			size,
			column.capacity,
			count
		)
	end
	local result = read()
	if result == library.TICKWIRE_RESULT_TOO_SMALL then
		column.capacity = tonumber(count[0]) * 2
		column.entities = ffi.new("uint64_t[?]", column.capacity)
		column.values = ffi.new(struct .. "[?]", column.capacity)
		result = read()
	end
	check(result)
	local place = -1
	return function()
		place = place + 1
		if place < count[0] then
			return tonumber(column.entities[place]), column.values[place]
		end
	end
end

---@param entity any
---@param struct string
---@return any value Nil if the entity has none.
function Client:get(entity, struct)
	local value = ffi.new(struct)
	local result = library.tickwire_read(self.handle, entity, self:column(struct).type, value, ffi.sizeof(struct), nil)
	return check(result) and value or nil
end

function Client:close()
	check(library.tickwire_free(self.handle))
end

return {
	---@param options table The fields of TickwireConnectOptions.
	---@param types string
	---@return Client
	connect = function(options, types)
		return new_client(library.tickwire_connect, "TickwireConnectOptions", options, types)
	end,
	---@param options table The fields of TickwireHostOptions.
	---@param types string
	---@return Client
	host = function(options, types)
		return new_client(library.tickwire_host, "TickwireHostOptions", options, types)
	end,
}
