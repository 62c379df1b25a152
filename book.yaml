title: A Neural Network by Hand
subtitle: From one straight line to backpropagation, in C
author: The weft project
lang: en
bibliography: chapters/works.bib
chapters:
  - chapters/index.md
  - chapters/01-line.md
  - chapters/02-perceptron.md
  - chapters/03-xor.md
  - chapters/04-backpropagation.md
  - chapters/05-failure.md
