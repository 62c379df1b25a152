-- The labels of the textbook's figures, in each of its languages.
local words = {
  width_cm = { en = "width $x$, cm", pt = "largura $x$, cm", ru = "ширина $x$, см" },
  height_cm = { en = "height $y$, cm", pt = "altura $y$, cm", ru = "высота $y$, см" },
  flat = { en = "flat", pt = "baixo", ru = "плоская" },
  tall = { en = "tall", pt = "alto", ru = "высокая" },
  plain = { en = "full corrections", pt = "correção inteira", ru = "полные поправки" },
  middle = { en = "the middle", pt = "o meio", ru = "середина" },
  initial = { en = "initial", pt = "inicial", ru = "начальная" },
  improved = { en = "improved", pt = "melhorada", ru = "улучшенная" },
  final = { en = "final", pt = "final", ru = "итоговая" },
  smoothed = { en = "smoothed", pt = "suavizada", ru = "со сглаживанием" },
  slope = { en = "slope $A$", pt = "inclinação $A$", ru = "наклон $A$" },
  epoch = { en = "epoch", pt = "época", ru = "эпоха" },
  seed = { en = "seed", pt = "semente", ru = "зерно" },
  width = { en = "width", pt = "largura", ru = "ширина" },
  answer = { en = "answer", pt = "resposta", ru = "ответ" },
  boundary = { en = "boundary", pt = "fronteira", ru = "граница" },
  inputs = { en = "inputs", pt = "entradas", ru = "входы" },
  hidden = { en = "hidden layer", pt = "camada oculta", ru = "скрытый слой" },
  output = { en = "output", pt = "saída", ru = "выход" },
  step = { en = "step", pt = "degrau", ru = "ступенька" },
  sigmoid = { en = "sigmoid", pt = "sigmoide", ru = "сигмоида" },
  potential = { en = "potential $u$", pt = "potencial $u$", ru = "потенциал $u$" },
  activation = { en = "activation", pt = "ativação", ru = "активация" },
  mean_error = { en = "mean error", pt = "erro médio", ru = "средняя ошибка" },
  right = { en = "right answers", pt = "respostas certas", ru = "верные ответы" },
  loss = { en = "loss $C$", pt = "perda $C$", ru = "потери $C$" },
  weight = { en = "weight", pt = "peso", ru = "вес" },
  tangent = { en = "tangent", pt = "tangente", ru = "касательная" },
  before = { en = "before the step", pt = "antes do passo", ru = "до шага" },
  after = { en = "after the step", pt = "depois do passo", ru = "после шага" },
  rate = { en = "learning rate", pt = "taxa de aprendizado", ru = "скорость обучения" },
  solved = { en = "seeds that succeed", pt = "sementes com sucesso", ru = "удачные запуски" },
}

local translated = {}
for key, word in pairs(words) do
  translated[key] = translate(word)
end
return translated
