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
translations:
  pt-BR:
    title: Uma rede neural à mão
    subtitle: De uma simples reta à retropropagação, em C
    author: O projeto weft
  ru:
    title: Нейронная сеть вручную
    subtitle: От одной прямой до обратного распространения ошибки, на языке C
    author: Проект weft
