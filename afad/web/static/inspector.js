// The panel that describes the selected word and offers its readings.

import { $, label, make } from "./dom.js";
import { STAGES, named } from "./names.js";
import { edit } from "./palette.js";

export function inspect(word, choose) {
  $("inspector").hidden = !word;
  if (!word) return;
  $("headword").textContent = word.diacritized;
  $("facts").replaceChildren(
    fact(label("الجذر", "Root"), word.root && [...word.root].join(" ")),
    fact(label("الوزن", "Pattern"), word.pattern),
    fact(label("المرحلة", "Stage"), label(...named(STAGES, word.stage))),
  );
  $("locked").hidden = word.editable;
  $("editing").hidden = !word.editable;
  $("choices").replaceChildren(...word.choices.map((x, i) => choice(word, x, i + 1, choose)));
  edit(word.diacritized);
}

const fact = (name, value) => make("div", {}, make("dt", {}, name), make("dd", {}, value ?? "—"));

function choice(word, { diacritized, confidence }, number, choose) {
  const share = confidence < 0.01 ? "<1%" : `${Math.round(confidence * 100)}%`;
  const button = make(
    "button",
    { ariaPressed: diacritized === word.diacritized, onclick: () => choose(diacritized) },
    make("kbd", {}, number),
    make("b", {}, diacritized),
    make("small", { lang: "en" }, share),
  );
  button.style.setProperty("--share", `${confidence * 100}%`);
  return button;
}
