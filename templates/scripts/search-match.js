// Finding words in the book's text, whatever their case and accents.
/* exported prepareSections, findSections, searchTerms, foldText */

/**
 * @typedef {[address: string, chapter: string, section: string, text: string]} SearchEntry
 * @typedef {object} Section
 * @property {string} address
 * @property {string} chapter
 * @property {string} title
 * @property {string} text
 * @property {string} foldedTitle
 * @property {string} foldedText
 */

/** @type {Map<string, string>} */
const FOLDED = new Map([["−", "-"], ["’", "'"]]);

/**
 * Lower case without accents. The length stays the same, so that a match in the folded text is a
 * place in the real one.
 * @param {string} text
 */
function foldText(text) {
  const plain = text.replace(/[^\0-~]/g, (character) => {
    let folded = FOLDED.get(character);
    if (!folded) {
      const [base = character, ...rest] = character.normalize("NFD");
      folded = /^\p{M}*$/u.test(rest.join("")) && base.length === 1 ? base : character;
      FOLDED.set(character, folded);
    }
    return folded;
  });
  return plain.toLowerCase().replaceAll("ς", "σ");
}

/** Drops the accents that stand alone, such as Russian stress marks. @param {string} text */
function tidyText(text) {
  return text.normalize().replace(/[\u0300-\u036f]|\u00ad/g, "").replace(/\s+/g, " ");
}

/** @param {string} query */
function searchTerms(query) {
  return foldText(tidyText(query)).split(" ").filter(Boolean);
}

/** @param {SearchEntry[]} entries @returns {Section[]} */
function prepareSections(entries) {
  return entries.map(([address, chapter, section, body]) => {
    const title = tidyText(section || chapter);
    const text = tidyText(body);
    const folded = { foldedTitle: foldText(title), foldedText: foldText(text) };
    return { address, chapter: section && chapter, title, text, ...folded };
  });
}

/**
 * How well a text answers a term. The start of a word counts for more than its middle, and
 * repeats for less and less.
 * @param {string} text
 * @param {string} term
 */
function termWeight(text, term) {
  let weight = 0;
  for (let at = text.indexOf(term); at >= 0; at = text.indexOf(term, at + term.length))
    weight += /[\p{L}\p{N}]/u.test(text.charAt(at - 1)) ? 0.1 : 1;
  return Math.log1p(weight);
}

/**
 * The sections that hold every term, best first.
 * @param {Section[]} sections
 * @param {string[]} terms
 */
function findSections(sections, terms) {
  const TITLE_WEIGHT = 8;
  const sought = terms.length > 1 ? [...terms, terms.join(" ")] : terms;
  return sections
    .filter(({ foldedTitle, foldedText }) =>
      terms.every((term) => foldedTitle.includes(term) || foldedText.includes(term)),
    )
    .map((section) => {
      let score = 0;
      for (const term of sought)
        score += TITLE_WEIGHT * termWeight(section.foldedTitle, term) + termWeight(section.foldedText, term);
      return { section, score };
    })
    .sort((a, b) => b.score - a.score)
    .map(({ section }) => section);
}
