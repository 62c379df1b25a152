-- The slope of the line after each step, at each learning rate.
local words = require "words"

plot.figure{ height = 165 }
plot.rule{ data = "middle", y = "#1", label = words.middle }
plot.line{ data = "passes", x = "#1", y = "#2", group = "#3", format = "$L = %g$", dash = "solid" }
plot.axes{ x = words.epoch, y = words.slope }
