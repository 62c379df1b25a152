-- The mean error and the share of right answers, epoch by epoch.
local words = require "words"

plot.line{ data = "progress", x = "#1", y = "#2", label = words.mean_error }
plot.line{ data = "progress", x = "#1", y = "#3", label = words.right, steps = true, axis = "right" }
plot.axes{
  x = { label = words.epoch, scale = "log" },
  y = { label = words.mean_error, min = 0, max = 0.525, ticks = { 0, 0.125, 0.25, 0.375, 0.5 } },
  right = { label = words.right, percent = true, min = 0, max = 1.05, ticks = { 0, 0.25, 0.5, 0.75, 1 } },
}
