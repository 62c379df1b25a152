-- The XOR lab: each hidden neuron's weights before and after the last sample.
local columns = { { "#1", label = "$j$" } }
for _, weight in ipairs{ "w_{j1}", "w_{j2}", "b_j", "v_j" } do
  for _, prime in ipairs{ "", "'" } do
    columns[#columns + 1] = { "#" .. #columns + 1, label = "$" .. weight .. prime .. "$" }
  end
end

plot.table{ data = "update", format = "%.4f", columns = columns }
