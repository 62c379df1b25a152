-- A 2 → 2 → 1 network: bare, or with the numbers of the tables that its parameters name.
local words = require "words"

plot.network{
  layers = { 2, 2, 1 },
  weights = params.weights,
  biases = params.biases,
  activations = params.activations,
  values = params.weights ~= nil,
  inputs = { "$x_1$", "$x_2$" },
  outputs = { [[$\hat y$]] },
  titles = { words.inputs, words.hidden, words.output },
}
