# How the PDF looks. A book changes any of these under `page:` in book.yaml, or in its own
# templates/page.yaml.
#
# A length is a number and a unit: pt, mm, cm, in, em (the text size) or % (of the paper).

paper: a4 # a4, a5, b5, letter, legal, or a width and a height: 170mm x 240mm
sides: 1 # 2 mirrors the margins and opens each chapter on a right-hand page
margins:
  top: 10%
  bottom: 10%
  left: 16.6% # on two sides, the inner margin
  right: 16.6%
aside-width: 16.5% # of asides in the margin; 0pt keeps them in the text

size: 11.5pt
line-height: 1.3em
code-size: 0.695em # of listings: 80 columns fit on A4
indent: 1.3em # of a paragraph that follows another
paragraph-space: 0pt
justify: true
hyphenate: true
contents-depth: 2 # 1 lists chapters, 2 sections too, 3 subsections; 0 leaves the contents out

colours:
  text: "#000000"
  muted: "#5c6068"
  accent: "#1d4f7c"
  link: "#1d4f7c"
  rule: "#b9bdc4"
  panel: "#f5f5f2"
  highlight: "#fff1a8"
  error: "#b3261e"
  note: "#1d5f9c"
  tip: "#2b7046"
  important: "#6d3fa0"
  warning: "#9a5b00"
  caution: "#b3261e"
  keyword: "#8a2670"
  type: "#14606b"
  function: "#1d4f9c"
  number: "#9a4a00"
  string: "#2b6a30"
  comment: "#666b73"
  directive: "#7a5410"
