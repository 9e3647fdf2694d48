// A deleted account takes its log along, but only where this tab asked: the house's word is not enough.
import { erase } from "./store.js";

const ASKED = "fairhand.deleting";

document.getElementById("delete-account")?.addEventListener("submit", ({ target }) => {
  sessionStorage.setItem(ASKED, target.account.value);
});

const notice = document.querySelector("[data-deleted]");
if (notice && notice.dataset.deleted === sessionStorage.getItem(ASKED)) {
  await erase(notice.dataset.deleted);
  sessionStorage.removeItem(ASKED);
  notice.append(" ", notice.dataset.forgotten);
}
