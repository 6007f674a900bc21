--!strict
-- A top-down shooter: walls, a predicted dash, missiles as shadows, rewound hitscan, wandering enemies, private
-- ammunition, names, chat and a scoreboard.

local movement = require("./movement")
local state = require("./state")
local weapons = require("./weapons")

local game = state.game

game:targets(weapons.targets)

game:predicted_system(weapons.pull_triggers)
game:predicted_system(movement.steer)
game:predicted_system(movement.advance)
game:predicted_system(weapons.explode)
game:predicted_system(movement.respawn)

return game
