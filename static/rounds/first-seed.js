// Until the first bet, every tab proposes a client seed of its own. The first one sent stands for them all.
import { byId, orNull } from "../ui/dom.js";

const STORED_AS = "fairhand.first-seed";
let chosen = false;

document.addEventListener("input", ({ target }) => (chosen ||= target.id === "id_client_seed"));

document.addEventListener("htmx:configRequest", ({ detail: { parameters } }) => {
  const field = byId("id_client_seed");
  if (!field || parameters.action !== "start") return;
  const first = orNull(() => JSON.parse(localStorage.getItem(STORED_AS)));
  if (!chosen && first?.commitment === parameters.commitment) parameters.client_seed = field.value = first.seed;
  orNull(() => localStorage.setItem(STORED_AS, JSON.stringify({ commitment: parameters.commitment, seed: field.value })));
});
