// Sends the verifier's forms without leaving the page, so that files stay chosen and no answer is a posted page,
// which Back and reload would ask to send again. An answer's address holds only the id under which this tab keeps it.
import { say } from "../fair/words.js";
import { byId, element } from "../ui/dom.js";
import { announce, copied, showTrouble } from "../ui/site.js";
import { takeDrops } from "./dropped-files.js";
import { forgetAll, forgetOld, isAnyKept, keep, newId, recall } from "./kept-answers.js";
import { narrowQuestions } from "./questions.js";

const DOOR = "/verify/";
const FILLED_IN = ["q", "operator", "game", "column", "key", "earlier_seeds"];
const shownIn = (page) => page.getElementById("shown") ?? page.querySelector("main");
const address = () => location.pathname + location.search;
const answerId = () => new URLSearchParams(location.search).get("answer");

const form = byId("audit-form"); // a game's own page has none
const shown = shownIn(document);
const opening = { address: address(), answer: answerIn(document) };
let shownAt = opening.address;
let sending = null;

function typed() {
  return form ? Object.fromEntries(FILLED_IN.map((name) => [name, field(form, name).value])) : {};
}

function field(within, name) {
  return within.querySelector(`[name=${name}]`);
}

function answerIn(page) {
  return { title: page.title, html: shownIn(page).innerHTML, error: page.getElementById("error_q")?.outerHTML ?? "" };
}

function show({ title, html, error, values = {} }) {
  // An example's label must not stay above somebody's own answer.
  if (form) for (const notice of document.querySelectorAll("main > .notice[role=status]")) notice.hidden = address() !== opening.address;
  document.title = title;
  shown.innerHTML = html;
  shownAt = address();
  showTrouble("");
  narrowQuestions();
  if (!form) return;
  for (const [name, value] of Object.entries(values)) field(form, name).value = value;
  if (["operator", "game", "column", "key"].some((name) => values[name]) || shown.querySelector("#asking")) {
    for (const fold of form.querySelectorAll("#options, #options > :first-of-type:is(details)")) fold.open = true;
  }
  byId("paste-error").innerHTML = error;
  field(form, "q").ariaInvalid = error ? "true" : null;
  field(form, "q").setAttribute("aria-describedby", error ? "error_q help_q" : "help_q");
  offerToForget();
}

function offerToForget() {
  byId("kept").hidden = !isAnyKept();
  byId("forget").hidden = !(isAnyKept() || field(form, "file").files.length);
}

/** A tab holds about 5 MB, and the downloads inside an answer or a pasted history can be more. */
function lightened(answer) {
  const page = new DOMParser().parseFromString(answer.html, "text/html");
  for (const download of page.querySelectorAll("a[href^='data:']")) {
    download.replaceWith(`${say("{name}: verify again to save this.", { name: download.download })} `);
  }
  return { ...answer, html: page.body.innerHTML, values: { ...answer.values, q: "" } };
}

function arrive(page, how) {
  const answer = { ...answerIn(page), values: typed() };
  // The server gathers what the answer's own fields said, since the next answer may not have them.
  const again = page.getElementById("audit-form");
  if (again) for (const name of ["column", "earlier_seeds"]) answer.values[name] = field(again, name).value;
  const id = newId();
  if (!keep(id, answer)) keep(id, lightened(answer));
  history[how](null, "", `${DOOR}?answer=${id}`);
  show(answer);
  const error = byId("error_q");
  (error ? field(form, "q") : shown).focus({ preventScroll: true });
  if (error) error.scrollIntoView({ block: "center" });
  else scrollTo(0, 0);
  announce((error ?? shown.querySelector("#verdict :is(h2, p)") ?? shown).textContent);
}

async function withProgress(response, bar) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece; !(piece = await reader.read()).done; ) {
    text += piece.value;
    const share = [...piece.value.matchAll(/<progress max="100" value="(\d+)"/g)].at(-1);
    if (share) bar.value = share[1];
  }
  return text;
}

async function send(to, body, beside, how = "pushState") {
  sending?.abort();
  const { signal } = (sending = new AbortController());
  const bar = element("progress", { max: 100, ariaLabel: say("Working") });
  beside.after(bar);
  try {
    const response = await fetch(to, { method: "POST", body, signal });
    if (response.redirected) return location.assign(response.url); // a link to a round of this site
    const text = await withProgress(response, bar);
    if (!response.headers.get("Content-Type")?.startsWith("text/html")) return showTrouble(text);
    const page = new DOMParser().parseFromString(text, "text/html");
    if (response.ok || response.status === 400) return arrive(page, how);
    // A refusal, such as a rate limit's, leaves the last answer and what was typed in it.
    const said = [...page.querySelectorAll("h1, h1 + p")].map((each) => each.textContent.trim());
    showTrouble(said.join(". ") || say("The house answered with error {status}. Reload the page.", response));
  } catch {
    if (!signal.aborted) showTrouble(say("It could not be sent. Check your connection, and choose again any file that has changed."));
  } finally {
    bar.remove();
  }
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  const isOurs = target.method === "post" && new URL(target.action).pathname.startsWith(DOOR);
  if (!isOurs || submitter?.matches("[name=format], [formaction]")) return; // or a download
  event.preventDefault();
  const body = new FormData(target, submitter);
  const beside = submitter?.closest(".row") ?? submitter ?? target;
  if (target === form && field(form, "file").files.length) return send(form.action, body, beside);
  if (target === form && shown.contains(submitter) && shown.querySelector("[data-of-files]")) {
    field(form, "file").focus();
    return showTrouble(say("We keep no files, and a reload lets go of them. Choose them again, and press Verify."));
  }
  const texts = new URLSearchParams([...body].filter(([, value]) => typeof value === "string"));
  send(target === form ? DOOR : target.action, texts, beside);
});

async function copyLink(button) {
  const link = new URL(button.dataset.link, location).href;
  if (await copied(link)) {
    button.textContent = say("Copied");
    announce(button.textContent);
  } else {
    const box = element("input", { type: "text", value: link, readOnly: true, ariaLabel: button.textContent });
    button.replaceWith(box);
    box.select();
  }
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-link]")) copyLink(target);
  if (target.id !== "forget") return;
  forgetAll();
  form.reset();
  location.replace(DOOR);
});

/** Shows what the address names: a shared round, a kept answer, or the page as it came. */
function follow() {
  if (location.hash.startsWith("#operator=")) {
    const values = new URLSearchParams(location.hash.slice(1));
    values.delete("format");
    return send(DOOR, values, shown, "replaceState");
  }
  const id = answerId();
  const answer = id && recall(id);
  if (answer) return show(answer);
  if (address() === opening.address) {
    if (shownAt !== opening.address) show(opening.answer);
    if (id) showTrouble(say("That answer is not kept here. It stays in its own tab, for an hour."));
  } else location.reload();
}

addEventListener("popstate", () => {
  sending?.abort();
  // A jump within the page changes nothing.
  if (address() !== shownAt || location.hash.startsWith("#operator=")) follow();
});
// A page that the browser froze for Back may hold an answer that has been forgotten since.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && answerId() && !recall(answerId())) location.reload();
});

forgetOld();
if (form) {
  takeDrops(field(form, "file"), byId("picture"));
  form.addEventListener("change", offerToForget);
  offerToForget();
}
follow();
