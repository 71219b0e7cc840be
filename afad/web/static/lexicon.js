// The dialog in which entries are browsed and edited, and corrections undone.

import { call } from "./api.js";
import { refresh } from "./desk.js";
import { $, act, label, make, onSubmit } from "./dom.js";
import { PARTS_OF_SPEECH, named } from "./names.js";

const form = $("entry");
let edited = null;

const address = (entry) => `entries/${encodeURIComponent(entry.diacritized)}`;
const cell = (...content) => make("td", {}, ...content);
const button = (name, action) => make("button", { onclick: () => act(action) }, name);

const ROWS = {
  entries: (entry) => [
    make("th", { scope: "row" }, entry.diacritized),
    cell(entry.pos ? label(...named(PARTS_OF_SPEECH, entry.pos)) : ""),
    cell(entry.root ?? ""),
    cell(entry.pattern ?? ""),
    cell(
      button(label("عدّل", "Edit"), () => startEditing(entry)),
      button(label("احذف", "Remove"), () => remove(entry)),
    ),
  ],
  corrections: ({ id, text, word, diacritized }) => [
    make("th", { scope: "row" }, word === null ? "" : diacritized),
    cell(word === null ? diacritized : text),
    cell(button(label("تراجع", "Undo"), () => undo(id))),
  ],
};

async function list(kind, offset = 0) {
  const query = new URLSearchParams({ search: $("search").value, offset });
  const { total, items } = await call("GET", `${kind}?${query}`);
  const [body, more] = [$(kind).querySelector("tbody"), $(kind).querySelector(".more")];
  body[offset ? "append" : "replaceChildren"](...items.map((x) => make("tr", {}, ...ROWS[kind](x))));
  $(kind).querySelector(".total").textContent = total;
  more.hidden = body.rows.length >= total;
  more.onclick = () => act(() => list(kind, body.rows.length));
}

const listAll = () => Promise.all(Object.keys(ROWS).map((kind) => list(kind)));

async function changed(removedCorrection) {
  await listAll();
  await refresh(removedCorrection);
  form.diacritized.focus();
}

function setEdited(entry) {
  edited = entry;
  $("adding").hidden = Boolean(entry);
  $("replacing").hidden = !entry;
}

function fill(entry) {
  for (const [name, value] of Object.entries(entry)) form[name].value = value ?? "";
  form.diacritized.focus();
}

function startEditing(entry) {
  setEdited(entry);
  fill(entry);
}

// The entry stays in the form, so a slip is undone by adding it again.
async function remove(entry) {
  await call("DELETE", address(entry));
  setEdited(null);
  fill(entry);
  await changed();
}

async function undo(id) {
  await call("DELETE", `corrections/${id}`);
  await changed(id);
}

export function offerPartsOfSpeech(terms) {
  const option = (term) => new Option(named(PARTS_OF_SPEECH, term).join(" · "), term);
  form.pos.append(...terms.map(option));
}

onSubmit(form, async () => {
  const entry = Object.fromEntries(new FormData(form));
  await (edited ? call("PUT", address(edited), entry) : call("POST", "entries", entry));
  form.reset();
  await changed();
});
form.onreset = () => setEdited(null);
$("search").oninput = () => act(listAll);
$("open-lexicon").onclick = () => {
  form.reset();
  $("lexicon").showModal();
  act(listAll);
};
