// Between the plain spelling of data and the page's language. `games/ui/language.py` reads a typed number the same way.

const NUMBER = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?(?:e[-+]?\d+|[kMG])?`;
const SIGN = "(?:[-+−–×xX%<>≈≤≥#()/:… ]|, )";
const FIGURES = new RegExp(`^${SIGN}*(?:${NUMBER}(?:${SIGN}+|$))+$`);
const TERM = "term\u0004";

const parts = new Intl.NumberFormat(document.documentElement.lang || "en").formatToParts(1_000_000.5);
const [group, decimal] = ["group", "decimal"].map((kind) => parts.find(({ type }) => type === kind).value);

/** Translations by their English text. An English page has none. */
export const catalogue = new Map(Object.entries(globalThis.fairhandWords ?? {}));

const termsByWord = new Map([...catalogue].flatMap(([key, word]) => (key.startsWith(TERM) ? [[word, key.slice(TERM.length)]] : [])));

/** Figures and terms change. Any other text is somebody's data, and stays as it is. Never apply it twice. */
export function local(text) {
  if (FIGURES.test(text)) return text.replace(/[.,](?=\d)/g, (mark) => (mark === "," ? group : decimal));
  const words = text.split(", ").map((word) => catalogue.get(TERM + word));
  return words.every(Boolean) ? words.join(", ") : text;
}

/** The inverse for a figure, where it is spelled as this language's pages spell it. */
export function plain(typed) {
  const figure = Array.from(typed.trim(), (char) => (char === group ? "," : char === decimal ? "." : char)).join("");
  return FIGURES.test(figure) ? figure : typed;
}

export const plainTerms = (typed) => typed.replace(/[\p{L}\d_]+/gu, (word) => termsByWord.get(word.toLowerCase()) ?? word);
