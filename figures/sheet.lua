-- The worksheet's squared paper: empty, or with `solved` the two parcels and the three lines.
local words = require "words"

plot.figure{ width = 260 }
plot.rule{ x = { 10, 20, 30, 40, 50, 60 }, colour = "faint", dash = "solid" }
if params.solved then
  plot.line{ data = "initial", slope = "#1", label = words.initial, colour = "muted", dash = "dotted" }
  plot.line{ data = "plain", slope = "#1", label = words.plain, colour = "orange", dash = "dashed" }
  plot.line{ data = "smoothed", slope = "#1", label = words.smoothed, colour = "blue", dash = "solid" }
  plot.points{ data = "parcels", colour = "ink", marker = "square" }
end
plot.axes{
  x = { label = words.width_cm, min = 0, max = 60 },
  y = { label = words.height_cm, min = 0, max = 60 },
}
