-- The line lab: the two parcels, the initial line, and the two lines of the last pass.
local words = require "words"

plot.figure{ width = 230, height = 180 }
plot.line{ data = "initial", slope = "#1", label = words.initial, colour = "muted", dash = "dotted" }
plot.line{ data = "improved", slope = "#1", label = words.improved, colour = "green", dash = "dashed" }
plot.line{ data = "final", slope = "#1", label = words.final, colour = "blue", dash = "solid" }
plot.points{ { 40, 20 }, { 20, 40 }, colour = "ink", marker = "square" }
-- Canvas text stays put, where a point's label would dodge the moving lines.
canvas.text{ words.flat, at = { 39, 21.5 }, side = "above" }
canvas.text{ words.tall, at = { 19, 40 }, side = "left" }
plot.axes{
  x = { label = words.width_cm, min = 0, max = 60 },
  y = { label = words.height_cm, min = 0, max = 50 },
}
