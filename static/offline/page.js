// Connects the two forms to their checks. Whatever a file or a field holds is shown as text.
import { phrase, worded } from "../fair/words.js";
import { byId, element } from "../ui/dom.js";
import { checkHistory } from "./history.js";
import { checkRound } from "./round.js";

const told = (tag, className, text) => element(tag, { className }, worded(text));

function show(form, { verdict, summary, facts = [], lines = [] }) {
  const list = element("ul", {}, ...lines.map(({ level, text }) => told("li", level, text)));
  form.querySelector(".answer").replaceChildren(told("p", `verdict ${verdict}`, summary), ...facts.map((fact) => told("p", "", fact)), list);
}

function showError(form, { field, message }) {
  const input = field && form.querySelector(`[name="${field}"]:enabled`);
  show(form, { verdict: "invalid", summary: input ? phrase("Nothing was checked: see the marked field.") : message });
  if (!input) return;
  input.setAttribute("aria-invalid", "true");
  input.after(told("small", "error", message));
  input.focus();
}

function clear(form) {
  form.querySelector(".answer").replaceChildren();
  form.querySelector(".error")?.remove();
  form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

function connect(form, check) {
  const button = form.querySelector("button");
  let edits = 0;
  button.disabled = false;
  // A verdict never stands beside input that it was not reached from.
  form.addEventListener("input", () => {
    edits++;
    clear(form);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const before = edits;
    clear(form);
    show(form, { verdict: "working", summary: phrase("Checking… A long crash chain can take minutes.") });
    button.disabled = true;
    try {
      const answer = await check(Object.fromEntries(new FormData(form)));
      if (edits === before) show(form, answer);
    } catch (error) {
      if (edits === before) showError(form, error);
    }
    button.disabled = false;
  });
}

function showFieldsOfGame(form) {
  const game = form.elements.game.value;
  const kind = game === "chain" || game === "crowd" ? game : "pair";
  for (const label of form.querySelectorAll("[data-for]")) {
    label.hidden = !label.dataset.for.split(" ").some((name) => name === game || name === kind);
    label.control.disabled = label.hidden;
  }
}

/** `games` is a Map from a slug to its module in fair/games/. */
export function start(games) {
  const round = byId("round");
  const { game } = round.elements;
  game.addEventListener("change", () => showFieldsOfGame(round));
  showFieldsOfGame(round);
  byId("save").hidden = location.protocol === "file:";
  byId("no-crypto").hidden = Boolean(crypto.subtle);
  if (!crypto.subtle) return;
  connect(round, (fields) => checkRound(fields, games, game.selectedOptions[0].dataset));
  const history = byId("history");
  connect(history, (fields) => checkHistory(fields, [...history.elements.export.files], games));
}
