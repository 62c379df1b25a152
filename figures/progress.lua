-- The mean error and the share of right answers, epoch by epoch.
local words = require "words"

plot.line{ data = "progress", x = "#1", y = "#2", label = words.mean_error }
plot.line{ data = "progress", x = "#1", y = "#3", label = words.right, steps = true, axis = "right" }
plot.axes{
  x = { label = words.epoch, scale = "log" },
  y = { label = words.mean_error, min = 0, max = 0.525 },
  right = { label = words.right, percent = true, min = 0, max = 1.05 },
}
