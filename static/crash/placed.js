// A placed bet is answered with a little JSON, so the form that any other answer brings is made here.
// It is swapped in like any other, and the witness and auto-play need not know the difference.
import { local } from "../fair/language.js";
import { say } from "../fair/words.js";
import { decimal, money, shown } from "../ui/amounts.js";
import { byId, element } from "../ui/dom.js";

const JSON_TYPE = "application/json";
const emptyForm = byId("game").cloneNode(false);

function withoutRefusal() {
  const form = emptyForm.cloneNode();
  form.innerHTML = byId("game").innerHTML;
  for (const each of form.querySelectorAll("[data-refused], .error")) each.remove();
  for (const each of form.querySelectorAll("[aria-invalid]")) {
    each.removeAttribute("aria-invalid");
    each.removeAttribute("aria-describedby");
  }
  return form;
}

function fillTicket(part, { bet, receipts, account, now, signed }, target) {
  const { id, round, status, stake } = bet;
  Object.assign(part("#ticket").dataset, { bet: id, round, status, stake, target, staked: decimal(stake, 6), paid: 0 });
  part("#facts").dataset.facts = JSON.stringify({ account, now, bet, acted: true, signed: { ...signed, receipts } });
  part("#max-profit")?.remove();
  part("[name=bet]").value = id;
  part("#id_stake").defaultValue = local(stake);
  part("#id_target").defaultValue = local(target);
  Object.assign(part("#act"), { value: "withdraw", textContent: say("Withdraw"), disabled: false });
  const values = { stake: shown(stake), round: String(round), target: local(target) };
  part("#status").textContent = target
    ? say("{stake} on round {round}, out at ×{target}.", values)
    : say("{stake} on round {round}, to cash out by hand.", values);
}

function fillSeed(part, { bet, seed_counts }) {
  part("#ticket").dataset.counts = seed_counts;
  part("#id_seed").defaultValue = ""; // one that has been sent is never offered again
  part("#seed-verdict").textContent = seed_counts ? say("counts") : say("does not count: three bets came first");
  const values = { round: String(bet.round), seed: bet.seed };
  const text = say("Your bet on round {round} carries {seed}. The first three bets' seeds make the crash point.", values);
  const [before, after] = text.split(bet.seed);
  part("#bet-seed").replaceChildren(before, element("code", {}, bet.seed), after);
}

function balance(answer) {
  const purse = byId("balance").cloneNode();
  const millionths = decimal(answer.balance, 6);
  purse.textContent = money(millionths);
  purse.dataset.millionths = millionths;
  purse.setAttribute("hx-swap-oob", "true");
  return purse;
}

document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (detail.parameters.action === "start") detail.headers.Accept = `${JSON_TYPE}, text/html`;
});

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (!detail.shouldSwap || detail.xhr.getResponseHeader("Content-Type") !== JSON_TYPE) return;
  const [answer, form] = [JSON.parse(detail.serverResponse), withoutRefusal()];
  const part = (selector) => form.querySelector(selector);
  // The highest target stands for none, and would not fit a larger stake.
  fillTicket(part, answer, detail.requestConfig.formData.get("target")?.trim() ? answer.bet.target : "");
  if (answer.bet.seed) fillSeed(part, answer);
  detail.serverResponse = form.outerHTML + balance(answer).outerHTML;
});
