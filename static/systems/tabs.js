// The bet panel's two tabs, `rounds/modes.html`. The stake and the target belong to both.
import { byId } from "../ui/dom.js";

const ACROSS = { "tab-manual": "tab-auto", "tab-auto": "tab-manual" };

export const onAutoTab = () => !byId("autoplay").hidden;

/** Stop is on the Auto tab, so a run that is placing bets keeps that tab open. */
export function lockTabs(locked) {
  byId("tab-manual").disabled = locked;
}

function select(tab) {
  Object.assign(byId(ACROSS[tab.id]), { ariaSelected: "false", tabIndex: -1 });
  Object.assign(tab, { ariaSelected: "true", tabIndex: 0 }).focus();
  byId("autoplay").hidden = tab.id !== "tab-auto";
  tab.closest(".table-top").classList.toggle("auto", onAutoTab());
}

function tabFor({ key, target }) {
  const id = { ArrowLeft: ACROSS[target.id], ArrowRight: ACROSS[target.id], Home: "tab-manual", End: "tab-auto" }[key];
  return id && byId(id);
}

export function watchTabs(changed) {
  for (const tab of byId("modes").children) {
    tab.addEventListener("click", () => {
      select(tab);
      changed();
    });
    tab.addEventListener("keydown", (event) => {
      const next = !event.altKey && tabFor(event);
      if (!next) return;
      event.preventDefault();
      next.click();
    });
  }
}
