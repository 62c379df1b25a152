-- Takes from Lua's libraries all that reaches outside the book or differs from run to run.
-- luacheck: globals dofile loadfile collectgarbage warn load print require pairs next
-- luacheck: globals string.dump table.sort math.randomseed

---@type fun(name: string): function, fun(text: string)
local load_module, add_note = ...
local raw_load, raw_next, raw_sort, raw_seed = load, next, table.sort, math.randomseed

dofile, loadfile, collectgarbage, warn, string.dump = nil, nil, nil, nil, nil

function load(text, name, _, ...)
    return raw_load(text, name, "t", ...)
end

function print(...)
    local words = table.pack(...)
    for i = 1, words.n do words[i] = tostring(words[i]) end
    add_note(table.concat(words, " "))
end

local modules, loading = {}, {}

function require(name)
    if modules[name] == nil then
        if loading[name] then error("the module '" .. name .. "' requires itself", 2) end
        local module = load_module(name)
        loading[name] = true
        local result = module(name)
        modules[name] = result == nil or result
    end
    return modules[name]
end

function math.randomseed(seed, ...)
    raw_seed(seed or 0, ...)
end
raw_seed(0)

local rank = { number = 1, string = 2, boolean = 3 }

---@return boolean
local function key_before(a, b)
    local a_rank, b_rank = rank[type(a)], rank[type(b)]
    if not (a_rank and b_rank) then
        error("only keys that are numbers, strings or booleans have an order to go through", 0)
    end
    if a_rank ~= b_rank then return a_rank < b_rank end
    if a_rank == rank.boolean then return b and not a end
    return a < b
end

function next(subject, after)
    local least
    for key in raw_next, subject do
        if (after == nil or key_before(after, key)) and (least == nil or key_before(key, least)) then
            least = key
        end
    end
    if least == nil then return nil end
    return least, rawget(subject, least)
end

function pairs(subject)
    local meta = getmetatable(subject)
    if type(meta) == "table" and meta.__pairs then return meta.__pairs(subject) end
    if type(subject) ~= "table" then error("pairs needs a table, not " .. type(subject), 2) end
    local keys, place, sorted = {}, 0, true
    for key in raw_next, subject do
        sorted = sorted and (#keys == 0 or key_before(keys[#keys], key))
        keys[#keys + 1] = key
    end
    if not sorted then raw_sort(keys, key_before) end
    return function()
        for i = place + 1, #keys do
            local value = rawget(subject, keys[i])
            place = i
            if value ~= nil then return keys[i], value end
        end
    end
end

-- Lua picks its pivots by the clock, which shuffles equal items; their places break the ties.
function table.sort(list, before)
    if not before then return raw_sort(list) end
    local items, order = table.move(list, 1, #list, 1, {}), {}
    for i = 1, #list do order[i] = i end
    raw_sort(order, function(i, j)
        if i < j then return not before(items[j], items[i]) end
        return i ~= j and before(items[i], items[j])
    end)
    for i, from in ipairs(order) do list[i] = items[from] end
end
