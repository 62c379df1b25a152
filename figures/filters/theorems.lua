-- Numbered theorems, lemmas and definitions, and their proofs.
--
--   ::: {.theorem #thm-xor title="XOR is not linear"}
--   No straight line separates the two classes.
--   :::
--
-- @thm-xor then links to it from any chapter, as "Theorem 1". `::: {.proof}` ends in a square.
-- luacheck: read globals weft

---@type table<string, table<string, string>>
local names = {
    theorem = { en = "Theorem", pt = "Teorema", ru = "Теорема" },
    lemma = { en = "Lemma", pt = "Lema", ru = "Лемма" },
    definition = { en = "Definition", pt = "Definição", ru = "Определение" },
    proof = { en = "Proof", pt = "Demonstração", ru = "Доказательство" },
}
local label_prefixes = { thm = true, lem = true, def = true }

---@type table<string, integer>, table<string, { name: string, path: string }>
local counts, labelled = {}, {}

--- Puts `words` at the start of the div's first paragraph.
local function open_with(div, words)
    if not div.content[1] or div.content[1].tag ~= "Para" then
        div.content:insert(1, weft.Para())
    end
    div.content[1].content:insert(1, { words, " " })
end

local function close_with(div, words)
    if div.content[#div.content].tag ~= "Para" then div.content:insert(weft.Para()) end
    div.content[#div.content].content:insert(words)
end

local function set_out(div)
    local kind = div.classes[1]
    if not names[kind] then return nil end
    local name = names[kind][weft.chapter.lang:sub(1, 2):lower()] or names[kind].en
    local title = div.caption and { " (", div.caption, ")" } or {}
    div.caption = nil
    if kind == "proof" then
        open_with(div, weft.Emph { name, title, "." })
        close_with(div, { "\u{A0}", weft.Math("\\blacksquare") })
        return div
    end
    counts[kind] = (counts[kind] or 0) + 1
    name = name .. "\u{A0}" .. counts[kind]
    if labelled[div.identifier] then
        weft.error("the label '" .. div.identifier .. "' is used twice")
    elseif div.identifier ~= "" then
        labelled[div.identifier] = { name = name, path = weft.chapter.path }
    end
    open_with(div, { weft.Strong(name), title, weft.Strong(".") })
    return div
end

local function link(cite)
    local label, prefix = cite.text:match("^@((%a+)%-[^%s,;]+)$")
    if not label_prefixes[prefix] then return nil end
    local target = labelled[label]
    if not target then
        weft.error("no theorem, lemma or definition has the label '" .. label .. "'")
        return cite.text
    end
    local _, depth = weft.chapter.path:gsub("/", "")
    return weft.Link(target.name, ("../"):rep(depth) .. target.path .. "#" .. label)
end

-- Two passes over the book, so that a reference may come before what it names.
return { { Div = set_out }, { Cite = link } }
