// A deleted account takes its log along, but only where this tab asked: the house's word is not enough.
import { say } from "../fair/words.js";
import { erase } from "./store.js";

const ASKED = "fairhand.deleting";

document.getElementById("delete-account")?.addEventListener("submit", ({ target }) => {
  sessionStorage.setItem(ASKED, target.account.value);
});

const notice = document.querySelector("[data-deleted]");
if (notice && notice.dataset.deleted === sessionStorage.getItem(ASKED)) {
  await erase(notice.dataset.deleted);
  sessionStorage.removeItem(ASKED);
  notice.append(" ", say("So is this browser's log of it."));
}
