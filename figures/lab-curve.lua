-- The XOR lab: the mean error and the share of right answers so far.
local words = require "words"

plot.figure{ width = 180, height = 190 }
plot.line{ data = "curve", x = "#1", y = "#2", label = words.mean_error, colour = "pink" }
plot.line{ data = "curve", x = "#1", y = "#3", label = words.right, steps = true, axis = "right",
           colour = "green", dash = "dashed" }
plot.axes{
  x = { label = words.epoch, min = 0 },
  y = { label = "", min = 0, max = 1.05, ticks = { 0, 0.25, 0.5, 0.75, 1 } },
  right = { label = "", percent = true, min = 0, max = 1.05, ticks = { 0, 0.25, 0.5, 0.75, 1 } },
}
