std = "lua54"
max_line_length = 120

-- What weft gives a figure's script; docs/figures.md describes each.
files["figures/*.lua"] = {
  read_globals = { "plot", "canvas", "data", "params", "lang", "translate", "number" },
}
