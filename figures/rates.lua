-- How many seeds succeed at each learning rate.
local words = require "words"

plot.figure{ height = 190 }
plot.line{ data = "rates", marker = "circle" }
plot.axes{
  x = { label = words.rate .. [[ $\eta$]], scale = "log" },
  y = { label = words.solved, min = -5, max = 105 },
}
