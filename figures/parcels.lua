-- The two parcels, and a line for each one-row table that `lines` names.
local words = require "words"
local looks = {
  middle = { "muted", "dashed" },
  plain = { "orange", "solid" },
  initial = { "muted", "dotted" },
  improved = { "green", "dashed" },
  final = { "blue", "solid" },
}

plot.figure{ width = 300 }
for name in params.lines:gmatch("%S+") do
  local colour, dash = table.unpack(looks[name])
  plot.line{ data = name, slope = "#1", label = words[name], colour = colour, dash = dash }
end
plot.points{ { 40, 20, words.flat }, colour = "ink", marker = "square", side = "above" }
plot.points{ { 20, 40, words.tall }, colour = "ink", marker = "square", side = "left" }
plot.axes{
  x = { label = words.width_cm, min = 0, max = 60 },
  y = { label = words.height_cm, min = 0, max = 50 },
}
