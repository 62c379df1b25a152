title: Small Sums
subtitle: One of everything that a page can hold
author: The weft project
bibliography: works.bib
chapters:
  - chapters/index.md
  - part: Roots and oddities
    chapters: [chapters/01-roots.md, chapters/02-awkward.md]
appendices:
  - "chapters/part two/корень #1.md"
