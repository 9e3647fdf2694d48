// Requests of htmx that brought no new page.
import { say } from "../fair/words.js";

export function onFailure(listener) {
  for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, ({ detail }) => listener(detail));
  }
}

/** An error that names its cause, such as a rate limit, changed nothing. */
export const mayHaveActed = ({ status }) => !status || status >= 500;

export function reasonIn(xhr) {
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText.trim();
  return say("The house answered with error {status}. Reload the page.", xhr);
}
