-- The table `weft` that filters use. C gives it `blocks`, `inlines` and `error`, and checks every
-- node when a filter returns it, so the makers here check nothing.

---@class Node
---@field tag string
---@field identifier string
---@field classes string[]
---@field attributes table<string, string>
---@field content? Node[]
---@field caption? Node[]
---@field text? string

---@alias Content Node|string|(Node|string)[]
---@alias Attr table<string, string> `id`, `class` with spaces between classes, and other attributes

local weft = ...

local List = { insert = table.insert, remove = table.remove, sort = table.sort }
List.__index = List

---@return boolean
function List:includes(wanted)
    for _, item in ipairs(self) do
        if item == wanted then return true end
    end
    return false
end

---@param items any[]
function List:extend(items)
    table.move(items, 1, #items, #self + 1, self)
end

---@param content? Content
---@return Node[]
local function list_of(content)
    if type(content) ~= "table" or content.tag then content = { content } end
    return setmetatable(table.move(content, 1, #content, 1, {}), List)
end

---@param attr? Attr
---@return Node
local function with_attributes(node, attr)
    node.identifier, node.classes, node.attributes = "", list_of(), {}
    for key, value in pairs(attr or {}) do
        if key == "id" then
            node.identifier = value
        elseif key == "class" then
            for class in value:gmatch("%S+") do node.classes:insert(class) end
        else
            node.attributes[key] = value
        end
    end
    return node
end

for tag in ("Para BlockQuote Div Item Row Cell Emph Strong Strikeout Span Note"):gmatch("%S+") do
    weft[tag] = function(content, attr)
        return with_attributes({ tag = tag, content = list_of(content) }, attr)
    end
end

for tag in ("HorizontalRule SoftBreak LineBreak"):gmatch("%S+") do
    weft[tag] = function() return with_attributes({ tag = tag }) end
end

for tag in ("Str Code"):gmatch("%S+") do
    weft[tag] = function(text, attr) return with_attributes({ tag = tag, text = text }, attr) end
end

function weft.Header(level, content, attr)
    return with_attributes({ tag = "Header", level = level, content = list_of(content) }, attr)
end

function weft.Link(content, target, attr)
    return with_attributes({ tag = "Link", target = target, content = list_of(content) }, attr)
end

--- Each of `items` as a node with this tag, made by `make` unless it is one already.
---@return Node[]
local function each_as(tag, items, make)
    local nodes = list_of(items)
    for i, item in ipairs(nodes) do
        if type(item) ~= "table" or item.tag ~= tag then nodes[i] = make(item) end
    end
    return nodes
end

function weft.BulletList(items)
    return with_attributes({ tag = "List", content = each_as("Item", items, weft.Item) })
end

function weft.OrderedList(items, start)
    local list = weft.BulletList(items)
    list.ordered, list.start = true, start
    return list
end

---@param rows Content[][] the first is the header
function weft.Table(rows, attr)
    local function row(cells) return weft.Row(each_as("Cell", cells, weft.Cell)) end
    return with_attributes({ tag = "Table", content = each_as("Row", rows, row) }, attr)
end

function weft.CodeBlock(text, language, attr)
    local block = weft.blocks("```\n```\n")[1]
    block.text, block.language = text, language
    return with_attributes(block, attr)
end

function weft.Math(tex, display)
    local formula = weft.inlines("$x$")[1]
    formula.text, formula.display = tex, display
    return formula
end

--- The words of some content, without markup or footnotes.
---@param content Content
---@return string
function weft.stringify(content)
    if type(content) ~= "table" then return tostring(content) end
    if content.tag == "SoftBreak" or content.tag == "LineBreak" then return " " end
    if content.tag == "Note" or content.tag == "RawInline" then return "" end
    if content.tag then return content.text or weft.stringify(content.content or {}) end
    local words = {}
    for i, part in ipairs(content) do
        local starts_block = i > 1 and type(part) == "table" and part.tag == "Para"
        words[i] = (starts_block and " " or "") .. weft.stringify(part)
    end
    return table.concat(words)
end

return weft, List, setmetatable({}, { __mode = "k" })
