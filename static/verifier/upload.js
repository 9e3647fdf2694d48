// Sends the form without leaving it, so the files stay chosen. The browser notes them and the answer,
// so that Back finds both again. The server keeps neither.
import { announce, showTrouble } from "../ui/site.js";

const form = document.getElementById("upload");
const answer = document.getElementById("answer");
const pickers = [...form.querySelectorAll("[type=file]")];
const typed = [...form.querySelectorAll("textarea, [type=text]")];
let sending = null;

// A tab's history cannot hold files. The browser's database keeps the latest, until a fresh visit.
function shelf(use) {
  const opening = indexedDB.open("upload");
  opening.onupgradeneeded = () => opening.result.createObjectStore("files");
  opening.onsuccess = () => use(opening.result.transaction("files", "readwrite").objectStore("files"));
}

function remember() {
  const [id, files] = [Date.now(), pickers.map((picker) => [...picker.files])];
  history.replaceState({ id, texts: typed.map((each) => each.value), html: answer.innerHTML }, "");
  shelf((store) => {
    store.clear();
    store.put(files, id);
  });
}

function restore({ id, texts, html }) {
  answer.innerHTML = html;
  typed.forEach((each, at) => (each.value = texts[at]));
  shelf((store) => {
    store.get(id).onsuccess = ({ target }) => target.result?.forEach(choose);
  });
}

function choose(files, at) {
  const chosen = new DataTransfer();
  for (const file of files) chosen.items.add(file);
  pickers[at].files = chosen.files;
}

async function send(signal) {
  const body = new FormData(form);
  const bar = document.createElement("progress");
  bar.max = 100;
  bar.ariaLabel = form.dataset.working;
  form.querySelector("progress")?.remove();
  form.append(bar);
  try {
    const response = await fetch(form.action, { method: "POST", body, signal });
    const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
    let text = "";
    for (let piece; !(piece = await reader.read()).done; ) {
      text += piece.value;
      const share = [...piece.value.matchAll(/<progress max="100" value="(\d+)"/g)].at(-1);
      if (share) bar.value = share[1];
    }
    show(new DOMParser().parseFromString(text, "text/html"));
  } catch {
    if (!signal.aborted) showTrouble(form.dataset.unsent);
  } finally {
    bar.remove();
  }
}

function show(page) {
  // A refusal, such as a rate limit's, is another page or plain text.
  const part = page.getElementById("answer") ?? page.querySelector("main") ?? page.body;
  const columns = page.getElementById("id_column");
  if (columns) form.querySelector("#id_column").value = columns.value;
  answer.replaceChildren(...part.childNodes);
  if (answer.querySelector("#asking")) form.querySelector("details").open = true;
  showTrouble("");
  answer.focus({ preventScroll: true });
  answer.scrollIntoView();
  announce(answer.querySelector("#verdict p")?.textContent ?? answer.textContent);
  remember();
}

form.addEventListener("submit", (event) => {
  if (event.submitter?.matches("[name], [formaction]")) return; // a download
  event.preventDefault();
  sending?.abort();
  sending = new AbortController();
  send(sending.signal);
});

if (history.state?.html) restore(history.state);
else shelf((store) => store.clear());
