// The page of text: which word is selected, and what the keys do to it.

import { call } from "./api.js";
import { $, act, label, make, notify, onSubmit, shortcut } from "./dom.js";
import { inspect } from "./inspector.js";
import { focusLetters } from "./palette.js";

export let draft = null;
let place = 0;
let elements = [];

export function begin(opened) {
  draft = opened;
  render(Math.max(draft.words.findIndex((word) => word.doubtful), 0));
}

// After a change to the lexicon. `removed` is the id of a correction that is gone.
export async function refresh(removed) {
  const step = draft?.steps.find(({ id }) => id === removed);
  if (step) return render(await draft.forget(step));
  if (!draft) return;
  await draft.turnTo(draft.page);
  render(place);
}

export function select(wanted = place) {
  elements[place]?.classList.remove("selected");
  elements[place]?.setAttribute("tabindex", -1);
  place = Math.max(Math.min(wanted, elements.length - 1), 0);
  inspect(draft.words[place], (diacritized) => act(() => choose(diacritized)));
  elements[place]?.classList.add("selected");
  elements[place]?.setAttribute("tabindex", 0);
  elements[place]?.focus({ preventScroll: true });
  elements[place]?.scrollIntoView({ block: "nearest" });
}

function render(selected, before = []) {
  elements = draft.words.map((word, i) => {
    const onclick = () => act(() => select(i));
    const element = make("span", { role: "button", tabIndex: -1, onclick }, word.diacritized);
    element.classList.add("word");
    element.classList.toggle("doubtful", word.doubtful);
    element.classList.toggle("chosen", word.chosen);
    element.classList.toggle("changed", i in before && before[i].diacritized !== word.diacritized);
    if (word.doubtful) element.ariaDescription = "للمراجعة · doubtful";
    return element;
  });
  const rest = elements.values();
  const shown = (piece) => (typeof piece === "string" ? piece : rest.next().value);
  $("sheet").replaceChildren(...draft.lines.map((line) => make("p", {}, ...line.map(shown))));
  $("doubts").textContent = draft.words.filter((word) => word.doubtful).length;
  $("saved").textContent = draft.steps.length;
  $("undo").disabled = !draft.steps.length;
  $("pager").hidden = draft.pages.length < 2;
  $("page-number").textContent = `${draft.page + 1} / ${draft.pages.length}`;
  select(selected);
}

async function choose(diacritized) {
  const { words } = draft;
  const word = words[place];
  if (!diacritized || !word?.editable) return;
  if (word.chosen && word.diacritized === diacritized) return select();
  await draft.choose(word, diacritized);
  render(place, words);
}

async function undo() {
  const step = draft.steps.at(-1);
  if (!step) return;
  await call("DELETE", `corrections/${step.id}`).catch((error) => {
    if (error.status !== 422) throw error; // else it was already removed elsewhere
  });
  await refresh(step.id);
}

async function turn(direction) {
  if (!draft.pages[draft.page + direction]) return;
  await draft.turnTo(draft.page + direction);
  render(0);
}

async function move(direction) {
  if (draft.words[place + direction]) return select(place + direction);
  if (!draft.pages[draft.page + direction]) return;
  await turn(direction);
  if (direction < 0) select(Infinity);
}

// Goes on through the other pages, and round to the start of this one.
async function nextDoubt(direction) {
  const find = direction > 0 ? "findIndex" : "findLastIndex";
  const ahead = draft.words[find]((word, i) => word.doubtful && (i - place) * direction > 0);
  if (ahead >= 0) return select(ahead);
  const count = draft.pages.length;
  let found = -1;
  try {
    for (let turned = 0; turned < count && found < 0; turned++) {
      await draft.turnTo((draft.page + direction + count) % count);
      found = draft.words[find]((word) => word.doubtful);
    }
  } finally {
    render(found < 0 ? place : found);
  }
  if (found < 0) notify("success", label("لم تبقَ كلمات للمراجعة", "No doubtful words are left"));
}

function command(event) {
  const key = shortcut(event);
  if (key === "Escape") return () => select();
  if (event.target.matches("input")) return null;
  if (/^[1-9]$/.test(key)) return () => choose(draft.words[place]?.choices[key - 1]?.diacritized);
  const anywhere = { N: () => nextDoubt(event.shiftKey ? -1 : 1), Z: undo, E: focusLetters };
  const inText = {
    Enter: () => choose(draft.words[place].diacritized),
    ArrowLeft: () => move(1),
    ArrowRight: () => move(-1),
    " ": () => $("choices").firstChild?.focus(),
  };
  return anywhere[key] ?? (event.target.matches(".word") ? inText[key] : null);
}

document.addEventListener("keydown", (event) => {
  if ($("desk").hidden || event.defaultPrevented || document.querySelector("dialog[open]")) return;
  const action = command(event);
  if (!action) return;
  event.preventDefault();
  act(action);
});
$("next").onclick = () => act(() => nextDoubt(1));
$("undo").onclick = () => act(undo);
$("next-page").onclick = () => act(() => turn(1));
$("previous-page").onclick = () => act(() => turn(-1));
onSubmit($("palette"), () => choose($("typed").value));
