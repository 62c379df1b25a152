-- Decision regions: a panel for each grid in the comma-separated list `fields`.
-- `points` names the samples to draw (by default "FIELD points"), and `axis` the axes' letter.
local words = require "words"
local letter = params.axis or "x"
local classes = { words.answer .. " 0", words.answer .. " 1" }

--- A grid named "epoch 50" gets that title in the chapter's language.
---@param field string
---@return string
local function title(field)
  local word, count = field:match("^(%a+) (%d+)$")
  return word and words[word] .. " " .. count or field
end

local fields = {}
for field in params.fields:gmatch("[^,]+") do
  fields[#fields + 1] = field
end

plot.figure{ width = #fields == 1 and 200 or 360, columns = params.columns or #fields }
for _, field in ipairs(fields) do
  plot.panel{ title = #fields > 1 and title(field) or nil }
  plot.regions{ data = field, level = params.level, labels = classes, boundary = words.boundary }
  plot.points{ data = params.points or field .. " points", class = "#3" }
  plot.axes{
    x = { label = "$" .. letter .. "_1$", ticks = not params.scale and { 0, 1 } or nil },
    y = { label = "$" .. letter .. "_2$", ticks = not params.scale and { 0, 1 } or nil },
  }
end
