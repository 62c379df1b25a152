-- The XOR lab: the decision regions, with a halo round the test input.
local words = require "words"

plot.figure{ width = 180, height = 190 }
plot.regions{
  data = "decision",
  level = 0.5,
  labels = { words.output .. " 0", words.output .. " 1" },
  boundary = words.boundary,
}
plot.points{ data = "test", colour = "ink", opacity = 0.25, marker = "circle", size = 16 }
plot.points{ data = "truth", class = "#3" }
plot.axes{ x = { label = "$x_1$", ticks = { 0, 1 } }, y = { label = "$x_2$", ticks = { 0, 1 } } }
