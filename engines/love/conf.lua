---@param settings table
function love.conf(settings)
	settings.identity = "tickwire-rounds"
	settings.window.title = "Rounds"
	settings.window.width = 800
	settings.window.height = 600
	settings.modules.audio = false
	settings.modules.sound = false
end
