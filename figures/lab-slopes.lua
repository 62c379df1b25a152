-- The line lab: the slope after each step.
local words = require "words"

plot.figure{ width = 230, height = 180 }
plot.rule{ data = "middle", y = "#1", label = words.middle }
plot.line{ data = "steps", label = words.slope, colour = "blue", dash = "solid", marker = "circle", size = 2.5 }
plot.axes{ x = words.epoch, y = { label = words.slope, min = 0, max = 3 } }
