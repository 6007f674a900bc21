--!strict
-- The shooter's picture.

local tw = require("@tickwire")
local state = require("./state")
local weapons = require("./weapons")
local d2 = tw.d2

local OWN, OTHER, DANGER, QUIET = 0x4fd1ffff, 0xffb454ff, 0xff5d73ff, 0x5b6b8cff
local WALL, TEXT = 0x33415eff, 0xdfe7f5ff
local FLASH_SECONDS = 0.25
local CHAT_SECONDS = 2

-- A disc, or with `to` a line. `colour` leaves out its opacity, which fades from `opacity`.
type Flash = { at: vector, to: vector?, size: number, colour: number, opacity: number, left: number }
type Said = { line: string, left: number }
type Memory = { flashes: { Flash }, chat: { Said } }

local function remember(frame: tw.Frame): Memory
	local memory = frame:memory()
	memory.flashes = memory.flashes or {}
	memory.chat = memory.chat or {}
	return memory
end

local function start_flashes(frame: tw.Frame, flashes: { Flash })
	local function flash(at: vector, to: vector?, size: number, colour: number, opacity: number)
		table.insert(
			flashes,
			{ at = at, to = to, size = size, colour = colour, opacity = opacity, left = FLASH_SECONDS }
		)
	end
	for _, fired in frame:effects(state.Fired) do
		local body = frame:get(fired.source, d2.Body)
		if body then
			local stride, length = weapons.direction(fired.value.aim) / 2, 0
			while length < 40 and state.LEVEL:is_clear(body.position, body.position + stride * (length + 1)) do
				length += 1
			end
			flash(body.position, body.position + stride * length, 0.06, 0xfff3c400, 0x70)
		end
	end
	for _, dashed in frame:effects(state.Dashed) do
		local body = frame:get(dashed.source, d2.Body)
		if body then
			flash(body.position, nil, 1, 0xffffff00, 0x50)
		end
	end
	for _, marker in frame:effects(state.HitMarker) do
		flash(marker.value.at, nil, 0.25, 0xffffff00, 0xff)
	end
	for _, blast in frame:effects(state.Exploded) do
		flash(blast.value.at, nil, 2.5, 0xff8a4c00, 0x70)
	end
end

local function draw_flashes(sketch: tw.Sketch, flashes: { Flash }, elapsed: number)
	for index = #flashes, 1, -1 do
		local flash = flashes[index]
		local colour = flash.colour + math.floor(flash.opacity * flash.left / FLASH_SECONDS)
		if flash.to then
			sketch:line(flash.at, colour, flash.to, flash.size)
		else
			sketch:disc(flash.at, colour, flash.size)
		end
		flash.left -= elapsed
		if flash.left <= 0 then
			table.remove(flashes, index)
		end
	end
end

local function draw_world(frame: tw.Frame, sketch: tw.Sketch)
	for _, wall in state.LEVEL.solids do
		local shape = wall.shape
		if shape.kind == "Ball" then
			sketch:disc(wall.position, WALL, shape.radius)
		elseif shape.kind == "Cuboid" then
			sketch:block(wall.position, WALL, shape.half, wall.rotation)
		end
	end
	for _, body in frame:query(d2.Body, state.Missile) do
		sketch:disc(body.position, TEXT, 0.18)
	end
	for entity, body, fighter, name in frame:query(d2.Body, state.Fighter, tw.maybe(state.Name)) do
		local at, is_own = body.position, entity == frame.character
		local colour = if is_own then OWN elseif fighter.kind == "Enemy" then DANGER else OTHER
		sketch:disc(at, if fighter.health == 0 then QUIET else colour, state.RADIUS)
		local bar = vector.create(state.RADIUS * fighter.health / state.FULL_HEALTH, 0.05)
		sketch:block(at - vector.create(0, 0.8), colour, bar)
		if name then
			sketch:label(at + vector.create(0, 1.1), TEXT, name.text)
		end
		if is_own then
			sketch:set_centre(at * 0.6)
			sketch:set_origin(at)
		end
	end
end

local function write_notes(frame: tw.Frame, sketch: tw.Sketch, chat: { Said })
	for _, ammunition in frame:query(state.Ammunition) do
		sketch:note(`missiles: {ammunition.missiles}`)
	end
	local board = frame:global(state.Scoreboard)
	local standings: { { name: string, kills: number } } = {}
	if board then
		for _, standing in board.standings do
			table.insert(standings, standing)
		end
	end
	table.sort(standings, function(first, second)
		return first.kills > second.kills
	end)
	for place = 1, math.min(3, #standings) do
		sketch:note(`{standings[place].name} ({standings[place].kills})`)
	end
	for _, message in frame:messages(state.Chat) do
		table.insert(chat, { line = `{message.from}: {message.text}`, left = CHAT_SECONDS })
	end
	for _, said in chat do
		sketch:note(said.line)
		said.left -= frame.elapsed
	end
	while chat[1] and chat[1].left <= 0 do
		table.remove(chat, 1)
	end
end

return function(frame: tw.Frame)
	local sketch = frame.sketch
	if not sketch then
		return
	end
	local memory = remember(frame)
	sketch:set_span(30)
	draw_world(frame, sketch)
	start_flashes(frame, memory.flashes)
	draw_flashes(sketch, memory.flashes, frame.elapsed)
	write_notes(frame, sketch, memory.chat)
end
