-- The XOR lab: the neurons, with their activations for the test input.
plot.figure{ width = 180, height = 165 }
plot.network{
  weights = "weights",
  activations = "activations",
  inputs = { "$x_1$", "$x_2$" },
  outputs = { [[$\hat y$]] },
}
