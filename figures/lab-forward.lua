-- The XOR lab: each hidden neuron's working for the last sample.
plot.table{
  data = "forward",
  format = "%.4f",
  columns = {
    { "#1", label = "$j$" },
    { "#2", label = "$u_j$" },
    { "#3", label = "$a_j$" },
    { "#4", label = [[$\delta_j$]] },
  },
}
