-- The loss as one weight varies, with the tangent at its present value and the step downhill.
local words = require "words"

plot.figure{ height = 190 }
plot.line{ data = "loss", label = words.loss }
plot.line{ data = "tangent", slope = "#1", intercept = "#2", label = words.tangent }
plot.points{ data = "before", text = { words.before }, colour = "ink", side = "below" }
plot.points{ data = "after", text = { words.after }, colour = "ink", side = "above" }
plot.axes{ x = words.weight .. " $v_1$", y = { label = words.loss, min = 0 } }
