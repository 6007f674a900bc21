-- Follows the manual's client, and ends it once it has drawn a runner that has moved. It is the second client made.
require("tickwire").host({ game = os.getenv("ROUNDS") }, "rounds.h"):close()
local circle = love.graphics.circle
love.graphics.circle = function(mode, x, y, radius)
	circle(mode, x, y, radius)
	if x > 450 then
		love.event.quit()
	end
end
love.keyboard.isDown = function(key)
	return key == "right"
end
