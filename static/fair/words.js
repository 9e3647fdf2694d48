// Text for people. Findings are logged and compared, so a phrase is its plain English in every language,
// and only `worded` gives the reader's. A phrase is known again by its text: one cut or glued by hand stays English.
// `make messages` finds a text that is a double-quoted literal in the call.
import { catalogue, local } from "./language.js";

// `!s` is for somebody's own text, which is never respelled; `!c` drops a full stop; `:,` groups thousands.
const PLACE = /\{(\w+)(!s|!c|:,)?\}/g;
const made = new Map();

const inEnglish = (forms, { count }) => (count === "1" ? forms[0] : forms.at(-1));

/** A catalogue brings its language's `Plural-Forms` as a function, which chooses among a text's forms. */
function inLanguage(forms, values) {
  const translated = catalogue.get(forms[0]) ?? inEnglish(forms, values);
  return Array.isArray(translated) ? translated[globalThis.fairhandPlural(Number(values.count))] : translated;
}

function filled(form, values, respell) {
  return form.replace(PLACE, (_, name, how) => {
    if (how === "!s") return values[name];
    const text = respell(how === ":," ? Number(values[name]).toLocaleString("en") : values[name]);
    return how === "!c" ? text.replace(/\.$/, "") : text;
  });
}

function make(forms, given) {
  const values = Object.fromEntries(Object.entries(given).map(([name, value]) => [name, String(value)]));
  const english = filled(inEnglish(forms, values), values, String);
  if (!Object.values(values).includes(english)) made.set(english, { forms, values });
  return english;
}

export const phrase = (text, values) => (values ? make([text], values) : text);

/** The value named `count` chooses between the two texts. */
export const counted = (one, many, values) => make([one, many], values);

/** Several texts as one. */
export function joined(texts, by = " ") {
  const given = texts.filter(Boolean);
  return make([given.map((_, at) => `{${at}}`).join(by)], given);
}

export const allOf = (texts) => texts.reduce((first, second) => phrase("{first} and {second}", { first, second }));

/** A sentence without its full stop, so that another can go on from it. */
export const clause = (text) => phrase("{text!c}", { text });

/** In the page's language, for the moment that a text is put on the page. */
export function worded(english) {
  const { forms, values } = made.get(english) ?? {};
  if (forms) return filled(inLanguage(forms, values), values, worded);
  const translated = catalogue.get(english);
  return typeof translated === "string" ? translated : local(english);
}

/** For a text that is only shown, and never logged or compared. Its values are placed as they are given. */
export const say = (text, values = {}) => filled(inLanguage([text], values), values, String);

/** How these texts were made, as JSON from which a later page can `recall` them. */
export function wordingOf(texts) {
  const phrases = texts.flatMap((text) => made.get(text) ?? []);
  return [...new Set(phrases.flatMap((each) => [each, ...wordingOf(Object.values(each.values))]))];
}

export const recall = (wording) => wording.forEach(({ forms, values }) => make(forms, values));
