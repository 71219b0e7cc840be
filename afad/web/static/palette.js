// Sets a word's marks letter by letter. The text field holds the word; the tiles only show it.

import { $, label, make, shortcut } from "./dom.js";

const SHADDA = "\u0651";
const VOWELS = /[\u064b-\u0650\u0652]/g;
const MARKS = [
  ["\u064e", "فتحة", "a"],
  ["\u064f", "ضمة", "u"],
  ["\u0650", "كسرة", "i"],
  ["\u0652", "سكون", "o"],
  [SHADDA, "شدة", "w"],
  ["\u064b", "فتحتان", "A"],
  ["\u064c", "ضمتان", "U"],
  ["\u064d", "كسرتان", "I"],
  ["", "بلا حركة", "x"],
];

let place = 0;
const letters = () => $("typed").value.match(/\P{M}\p{M}*/gu) ?? [];

// The ending is what is corrected most often, so the last letter is selected first.
export function edit(word) {
  $("typed").value = word;
  show(Infinity);
}

export const focusLetters = () => $("letters").children[place]?.focus();

function show(wanted) {
  const all = letters();
  place = Math.max(Math.min(wanted, all.length - 1), 0);
  const tiles = all.map((letter, i) => {
    const state = { ariaChecked: i === place, tabIndex: i === place ? 0 : -1 };
    const onclick = () => moveTo(i);
    return make("button", { type: "button", role: "radio", onclick, ...state }, letter);
  });
  $("letters").replaceChildren(...tiles);
}

function moveTo(wanted) {
  show(wanted);
  focusLetters();
}

function withMark(letter, mark) {
  const base = letter.replace(VOWELS, "").replaceAll(SHADDA, "");
  const doubled = letter.includes(SHADDA);
  if (mark !== SHADDA) return base + (doubled && mark && mark !== "\u0652" ? SHADDA : "") + mark;
  return base + (doubled ? "" : SHADDA) + (letter.match(/[\u064b-\u0650]/)?.[0] ?? "");
}

function put(mark) {
  $("typed").value = letters().map((x, i) => (i === place ? withMark(x, mark) : x)).join("");
  moveTo(place);
}

// An Arabic keyboard's own mark keys work too.
function markFor(event) {
  const key = shortcut(event);
  const latin = event.shiftKey ? key : key?.toLowerCase();
  return MARKS.find(([mark]) => mark === event.key) ?? MARKS.find((x) => x[2] === latin);
}

$("letters").onkeydown = (event) => {
  const mark = markFor(event);
  if (mark) put(mark[0]);
  else if (event.key === "ArrowLeft") moveTo(place + 1);
  else if (event.key === "ArrowRight") moveTo(place - 1);
  else if (event.key === "Home") moveTo(0);
  else if (event.key === "Enter") $("palette").requestSubmit();
  else return;
  event.preventDefault();
};
$("typed").oninput = () => show(place);
$("marks").append(
  ...MARKS.map(([mark, name, key]) =>
    make(
      "button",
      { type: "button", onclick: () => put(mark) },
      make("b", { ariaHidden: true }, `\u0640${mark}\u0640`),
      label(name, key),
    ),
  ),
);
