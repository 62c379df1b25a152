-- The loss as one weight varies, with the tangent at its present value and the step downhill.
local words = require "words"

plot.figure{ height = 190 }
plot.line{ data = "loss", label = words.loss }
plot.line{ data = "tangent", slope = "#1", intercept = "#2", label = words.tangent }
-- The points lie so close that a word beside one could be taken for the other's.
plot.points{ data = "before", label = words.before, colour = "ink", marker = "circle" }
plot.points{ data = "after", label = words.after, colour = "red", marker = "square" }
plot.arrow{ data = "step", colour = "ink" }
plot.axes{ x = words.weight .. " $v_1$", y = { label = words.loss, min = 0 } }
