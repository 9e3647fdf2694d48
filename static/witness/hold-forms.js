// Runs before the page is drawn. A form sent before the witness has loaded would go unseen, so it waits.
{
  let held = null;
  const hold = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
    held ??= event.submitter;
    document.documentElement.classList.add("holding");
  };
  const release = () => {
    removeEventListener("submit", hold, true);
    document.documentElement.classList.remove("holding");
    held?.click();
  };
  addEventListener("submit", hold, true);
  // Modules have run by then; the timeout lets htmx, which waits for the same event, go first.
  addEventListener("DOMContentLoaded", () => setTimeout(release));
}
