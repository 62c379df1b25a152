title: My book
lang: en
