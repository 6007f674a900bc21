--!strict
-- Names, chat and the scoreboard.

local tw = require("@tickwire")
local state = require("./state")

local LONGEST_LINE = 200

local social = {}

function social.name_of(player: tw.Player): string
	return if player.identity == "" then `Player {player.seat + 1}` else player.identity
end

function social.enrol(step: tw.ServerStep, player: tw.Player)
	step:global_mut(state.Scoreboard).standings[player.id] = { name = social.name_of(player), kills = 0 }
end

function social.strike_off(step: tw.ServerStep, player: tw.Player, _reason: string)
	step:global_mut(state.Scoreboard).standings[player.id] = nil
end

function social.relay_chat(step: tw.ServerStep)
	for _, said in step:commands(state.Say) do
		local player = step:player(said.from)
		if player then
			local text = string.sub(said.value.text, 1, LONGEST_LINE)
			step:send("all", state.Chat.new({ from = social.name_of(player), text = text }))
		end
	end
end

return social
