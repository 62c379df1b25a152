-- The two activation functions.
local words = require "words"

plot.figure{ height = 160 }
plot.line{ data = "sigmoid", label = words.sigmoid }
plot.line{ x = { -6, 0, 6 }, y = { 0, 1, 1 }, steps = true, label = words.step }
plot.axes{ x = words.potential, y = { label = words.activation, ticks = { 0, 0.5, 1 } } }
