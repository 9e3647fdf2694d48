// Files dropped or pasted anywhere on the page are chosen. Only the button sends them.
import { announce } from "../ui/site.js";

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const reader = entry.createReader();
  const files = [];
  for (let batch; (batch = await new Promise((done, fail) => reader.readEntries(done, fail))).length; ) {
    for (const each of batch) if (!each.name.startsWith(".")) files.push(...(await filesIn(each)));
  }
  return files;
}

async function withFoldersOpened(data) {
  const items = [...data.items].filter((item) => item.kind === "file");
  const opened = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [item.getAsFile()];
  });
  return (await Promise.all(opened)).flat();
}

export function takeDrops(input, pictureAdvice) {
  async function take(event) {
    const data = event.clipboardData ?? event.dataTransfer;
    pictureAdvice.hidden = true;
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (!data.files.length || (event.clipboardData && data.getData("text/plain"))) return;
    event.preventDefault();
    const files = await withFoldersOpened(data);
    const chosen = new DataTransfer();
    for (const file of files) if (!file.type.startsWith("image/")) chosen.items.add(file);
    if (chosen.files.length) {
      input.files = chosen.files;
      input.dispatchEvent(new Event("change", { bubbles: true }));
      input.form.querySelector(".primary").focus({ preventScroll: true });
      announce([...chosen.files].slice(0, 3).map((file) => file.name).join(", "));
    } else if (files.length) {
      pictureAdvice.hidden = false;
      announce(pictureAdvice.textContent);
    }
    input.scrollIntoView({ block: "center" });
  }

  document.addEventListener("dragover", (event) => {
    if (event.dataTransfer.types.includes("Files")) event.preventDefault();
  });
  document.addEventListener("drop", take);
  document.addEventListener("paste", take);
}
