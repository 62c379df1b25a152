-- The globals of a figure's script; docs/figures.md describes them. Each drawing function ends in
-- `record`, which adds a statement to the figure's description. All checking and drawing is in C.
-- luacheck: globals plot canvas data translate number

---@class Host
---@field record fun(name: string, options: table)
---@field unknown fun(message: string, word: any, known: string)
---@field translate fun(texts: table<string, any>): any
---@field format fun(value: number, format: string?): string
---@field columns fun(name: string): table[]
---@field grid fun(name: string): table
---@field sample fun(f: function, from: number, to: number, samples: integer): number[], number[], number[]
local host = ...
local record = host.record

translate, number = host.translate, host.format

--- Makes a misspelled key an error that suggests the right one.
local function strict(message, fields)
    return setmetatable(fields, { __index = function(_, key)
        local names = {}
        for name in pairs(fields) do names[#names + 1] = name end
        host.unknown(message, key, table.concat(names, " "))
    end })
end

--- A function that takes one table and hands `handle` a copy of it.
---@param handle fun(options: table, name: string)?
local function statement(name, handle)
    return function(options)
        if type(options) ~= "table" then
            error(("%s takes one table, as in %s{ … }"):format(name, name), 0)
        end
        if not handle then
            record(name, options)
            return
        end
        local copy = {}
        for key, value in pairs(options) do copy[key] = value end
        handle(copy, name)
    end
end

--- Removes an option and gives its value, which must be of this type.
local function take(options, key, kind, name, default)
    local value = options[key]
    options[key] = nil
    if value == nil then value = default end
    if type(value) ~= kind then
        local place = key == 1 and "as its first item" or "as '" .. key .. "'"
        error(("%s needs a %s %s"):format(name, kind, place), 0)
    end
    return value
end

---@return number, number
local function take_pair(options, key, name, default)
    local pair = options[key] or default
    options[key] = nil
    if type(pair) ~= "table" or type(pair[1]) ~= "number" or type(pair[2]) ~= "number" then
        error(("%s needs two numbers, as in %s = {0, 1}"):format(name, key), 0)
    end
    return pair[1], pair[2]
end

local function take_samples(options, name, default, most)
    local samples = take(options, "samples", "number", name, default)
    if not (samples >= 2 and samples <= most) then
        error(("'samples' must be from 2 to %d"):format(most), 0)
    end
    return math.floor(samples)
end

local function as_number(value)
    if type(value) == "boolean" then return value and 1 or 0 end
    if value ~= nil and type(value) ~= "number" then
        error("the function must return a number, not a " .. type(value), 0)
    end
    return value or 0 / 0
end

local function curve(options, name)
    local f = take(options, 1, "function", name)
    local from, to = take(options, "from", "number", name), take(options, "to", "number", name)
    if not (from ~= to and math.abs(to - from) < math.huge) then
        error("'from' and 'to' must be two different finite numbers", 0)
    end
    local samples = take_samples(options, name, 401, 100000)
    local function single(x)
        local y, other = f(x)
        if type(other) == "number" then
            error("the function must return one number; for a path of x and y, give plot.line two lists", 0)
        end
        return as_number(y)
    end
    options.x, options.y, options.within = host.sample(single, math.min(from, to), math.max(from, to), samples)
    record(name, options)
end

local function area(options, name)
    if type(options[1]) == "function" then curve(options, name) else record(name, options) end
end

local function field(options, name)
    if type(options[1]) == "function" then
        local f = take(options, 1, "function", name)
        local left, right = take_pair(options, "x", name)
        local bottom, top = take_pair(options, "y", name)
        local steps = take_samples(options, name, 101, 1000) - 1
        local grid = { left, right, bottom, top, steps + 1 }
        for row = 0, steps do
            local y = bottom + (top - bottom) * row / steps
            for i = 0, steps do
                grid[#grid + 1] = as_number((f(left + (right - left) * i / steps, y)))
            end
        end
        options.data = grid
    end
    record(name, options)
end

local function arrow(options, name)
    if options.from then options.x, options.y = take_pair(options, "from", name) end
    if options.to then options.x2, options.y2 = take_pair(options, "to", name) end
    record(name, options)
end

local handlers = {
    curve = curve, area = area, arrow = arrow, heatmap = field, contours = field, regions = field,
}
local functions = {}
for name in ([[line curve area rule points label arrow bars histogram errors heatmap contours
               regions network table axes legend panel figure]]):gmatch("%a+") do
    functions[name] = statement("plot." .. name, handlers[name])
end
plot = strict("plot has no function", functions)

-- The program's data

local function column_place(name, columns, wanted)
    local names = {}
    for i, column in ipairs(columns) do
        if column.name == wanted or i == wanted then return i end
        names[i] = column.name:gsub(" ", "")
    end
    host.unknown("'" .. name .. "' has no column", wanted, table.concat(names, " "))
end

data = strict("data has no function", {
    grid = host.grid,
    column = function(name, wanted)
        local columns = host.columns(name)
        local column = columns[column_place(name, columns, wanted)]
        column.name = nil
        return column
    end,
    rows = function(name)
        local columns, rows = host.columns(name), {}
        local by_name = { __index = function(row, key)
            if type(key) == "string" then return row[column_place(name, columns, key)] end
        end }
        for i = 1, #columns[1] do
            rows[i] = setmetatable({}, by_name)
            for j, column in ipairs(columns) do rows[i][j] = column[i] end
        end
        return rows
    end,
})

-- The canvas. A point (x, y) lands at (a x + c y + e, b x + d y + f).

local a, b, c, d, e, f = 1, 0, 0, 1, 0, 0

local function transformed(x, y)
    return a * x + c * y + e, b * x + d * y + f
end

---@param verbs string a letter of "MLCZ" for each step
---@param numbers number[] x and y of each point
local function record_path(options, verbs, numbers)
    for i = 1, #numbers - 1, 2 do
        numbers[i], numbers[i + 1] = transformed(numbers[i], numbers[i + 1])
    end
    options.verbs, options.coordinates = verbs, numbers
    record("canvas.path", options)
end

local function polyline(options, name, ending)
    local numbers, count = {}, #options
    for i = 1, count do
        local point = take(options, i, "table", name)
        numbers[2 * i - 1], numbers[2 * i] = take_pair({ point = point }, "point", name)
    end
    if count < 2 then error(name .. " needs at least two points, as in {0, 0}, {10, 5}", 0) end
    record_path(options, "M" .. ("L"):rep(count - 1) .. ending, numbers)
end

local NUMBERS_AFTER = { M = 2, L = 2, C = 6, Z = 0 }

local function path(options, name)
    local verbs, numbers = {}, {}
    for verb, text in take(options, 1, "string", name):gmatch("([A-DF-Za-df-z])([^A-DF-Za-df-z]*)") do
        local before = #numbers
        for word in text:gmatch("[^%s,]+") do numbers[#numbers + 1] = tonumber(word) end
        if #numbers - before ~= NUMBERS_AFTER[verb] then
            error(("'%s%s' is not a step of a path: M x y, L x y, C with three points, or Z")
                :format(verb, text), 0)
        end
        verbs[#verbs + 1] = verb
    end
    record_path(options, table.concat(verbs), numbers)
end

local function arc(options, name, from, to, ending)
    local x, y = take_pair(options, "at", name)
    local radius = take(options, "radius", "number", name)
    local pieces = math.max(1, math.ceil(math.min(math.abs(to - from), 360) / 45))
    local sweep = math.rad(to - from) / pieces
    local handle = 4 / 3 * math.tan(sweep / 4)
    local numbers = {}
    local function add(piece, along)
        local angle = math.rad(from) + piece * sweep
        numbers[#numbers + 1] = x + radius * (math.cos(angle) - along * math.sin(angle))
        numbers[#numbers + 1] = y + radius * (math.sin(angle) + along * math.cos(angle))
    end
    add(0, 0)
    for piece = 1, pieces do
        add(piece - 1, handle)
        add(piece, -handle)
        add(piece, 0)
    end
    record_path(options, "M" .. ("C"):rep(pieces) .. ending, numbers)
end

local function rect(options, name)
    local x, y = take_pair(options, "at", name)
    local width, height = take_pair(options, "size", name)
    local left, right, low, high = x - width / 2, x + width / 2, y - height / 2, y + height / 2
    record_path(options, "MLLLZ", { left, low, right, low, right, high, left, high })
end

local function text(options, name)
    options.text, options[1] = options.text or options[1], nil
    if options.text == nil then error(name .. " needs its text as the first item", 0) end
    options.x, options.y = transformed(take_pair(options, "at", name))
    options.angle = take(options, "angle", "number", name, 0) + math.deg(math.atan(b, a))
    record(name, options)
end

local function group(options, name)
    local draw = take(options, 1, "function", name)
    local outer = { a, b, c, d, e, f }
    e, f = transformed(take_pair(options, "translate", name, { 0, 0 }))
    local angle = math.rad(take(options, "rotate", "number", name, 0))
    if type(options.scale) == "number" then options.scale = { options.scale, options.scale } end
    local across, up = take_pair(options, "scale", name, { 1, 1 })
    if next(options) then
        host.unknown(name .. " has no option", next(options), "translate rotate scale")
    end
    local cos, sin = math.cos(angle), math.sin(angle)
    a, b, c, d = across * (a * cos + c * sin), across * (b * cos + d * sin),
        up * (c * cos - a * sin), up * (d * cos - b * sin)
    draw()
    a, b, c, d, e, f = table.unpack(outer)
end

local shapes = {
    path = path, rect = rect, text = text, group = group,
    line = function(options, name) polyline(options, name, "") end,
    polygon = function(options, name) polyline(options, name, "Z") end,
    circle = function(options, name) arc(options, name, 0, 360, "Z") end,
    arc = function(options, name)
        local from = take(options, "from", "number", name)
        arc(options, name, from, take(options, "to", "number", name), "")
    end,
}
for name, handle in pairs(shapes) do shapes[name] = statement("canvas." .. name, handle) end
canvas = strict("canvas has no function", shapes)
