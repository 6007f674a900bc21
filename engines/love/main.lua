-- The `rounds` sample, drawn by LÖVE. The rules are not here: the server sends them, and libtickwire predicts.
--
--   love engines/love ADDRESS FINGERPRINT [LINK]
--   love engines/love GAME_FOLDER

local tickwire = require("tickwire")

local PIXELS_A_METRE = 30

---@type Client
local client
local notice = ""

---@param arguments string[]
function love.load(arguments)
	if arguments[2] then
		local options = { address = arguments[1], fingerprint = arguments[2], simulated_link = arguments[3] }
		client = tickwire.connect(options, "rounds.h")
	else
		client = tickwire.host({ game = arguments[1], bots = 3 }, "rounds.h")
	end
	love.graphics.setBackgroundColor(0.07, 0.09, 0.13)
end

---@param less love.KeyConstant
---@param more love.KeyConstant
---@return number
local function axis(less, more)
	return (love.keyboard.isDown(more) and 1 or 0) - (love.keyboard.isDown(less) and 1 or 0)
end

function love.update()
	client:set_stick("direction", axis("left", "right"), axis("down", "up"))
	client:update(love.timer.getTime(), function(text)
		notice = text
	end)
end

---Tickwire's y is up, and LÖVE's is down.
---@param position { x: number, y: number }
---@return number x, number y
local function on_screen(position)
	local width, height = love.graphics.getDimensions()
	return width / 2 + position.x * PIXELS_A_METRE, height / 2 - position.y * PIXELS_A_METRE
end

---@return string
local function figures()
	local status = client:status()
	local runner = client:get(status.character, "RoundsRunner")
	return ("x %.1f   round trip %.0f ms   predictions checked %d   rolled back %d"):format(
		runner and runner.position.x or 0,
		status.round_trip_ms,
		tonumber(status.checks),
		tonumber(status.rollbacks)
	)
end

function love.draw()
	love.graphics.setColor(1, 0.82, 0.31)
	for _, coin in client:all("RoundsCoin") do
		local x, y = on_screen(coin.position)
		love.graphics.circle("fill", x, y, 0.35 * PIXELS_A_METRE)
	end
	local character = client:status().character
	for entity, runner in client:all("RoundsRunner") do
		local x, y = on_screen(runner.position)
		local purse = client:get(entity, "RoundsPurse")
		love.graphics.setColor(entity == character and { 0.31, 0.82, 1 } or { 1, 0.36, 0.45 })
		love.graphics.circle("fill", x, y, 0.5 * PIXELS_A_METRE)
		love.graphics.printf(tostring(purse and purse.coins or ""), x - 20, y - 32, 40, "center")
	end
	love.graphics.setColor(0.87, 0.9, 0.96)
	love.graphics.print("Arrows run, P takes a picture, and Escape leaves.\n" .. figures() .. "\n" .. notice, 12, 10)
end

---@param key love.KeyConstant
function love.keypressed(key)
	if key == "p" then
		love.graphics.captureScreenshot("rounds.png")
	elseif key == "escape" then
		love.event.quit()
	end
end

---@return boolean keep_running
function love.quit()
	print(figures())
	client:close()
	return false
end
