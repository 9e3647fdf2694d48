// Until the operator and the game are chosen, the form has every game's fields. Keep those that apply.
export function narrowQuestions() {
  const form = document.getElementById("questions");
  const fold = form?.querySelector("details[data-game]");
  if (!fold) return;
  const operator = form.elements.operator?.value || fold.dataset.operator;
  const game = form.elements.game?.value || fold.dataset.game;
  const applies = (pair) => pair.endsWith(`/${game}`) && (!operator || pair.startsWith(`${operator}/`));
  const questions = [...fold.querySelectorAll("[data-only-for]")];
  for (const question of questions) {
    question.hidden = !question.dataset.onlyFor.split(" ").some(applies);
    for (const input of question.querySelectorAll("[name]")) input.disabled = question.hidden;
  }
  fold.hidden = questions.every((question) => question.hidden);
  fold.open = true;
}

document.addEventListener("change", ({ target }) => target.form?.id === "questions" && narrowQuestions());
narrowQuestions();
