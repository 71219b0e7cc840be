// The first screen: a pasted text or a file becomes a draft.

import { call } from "./api.js";
import { begin, draft, select } from "./desk.js";
import { $, act, onSubmit } from "./dom.js";
import { Draft } from "./draft.js";
import { offerPartsOfSpeech } from "./lexicon.js";
import "./result.js";

let largestFile = Infinity;

function showDesk(shown) {
  for (const id of ["desk", "new", "open-style", "copy", "download"]) $(id).hidden = !shown;
  $("start").hidden = shown;
  $("resume").hidden = !draft;
}

async function open(file) {
  if (file.size > largestFile) {
    throw new Error(`${file.name} is larger than the limit of ${largestFile >> 20} MB.`);
  }
  const opened = await Draft.open(file, $("discard").checked);
  showDesk(true);
  begin(opened);
}

// With a byte order mark in front, no pasted text can be taken for another encoding.
onSubmit($("start"), () => open(new File(["\ufeff", $("text").value], "text.txt")));
$("text").onkeydown = (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) $("start").requestSubmit();
};
$("browse").onclick = () => $("file").click();
$("file").onchange = () => {
  const [file] = $("file").files;
  $("file").value = "";
  if (file) act(() => open(file));
};
document.ondragover = (event) => {
  if (event.dataTransfer.types.includes("Files")) event.preventDefault();
};
document.ondrop = (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  act(() => open(file));
};
$("new").onclick = () => {
  showDesk(false);
  $("text").select();
};
$("resume").onclick = () => {
  showDesk(true);
  select();
};

act(async () => {
  const settings = await call("GET", "settings");
  largestFile = settings.largest_file;
  $("file").accept = settings.extensions.join();
  offerPartsOfSpeech(settings.parts_of_speech);
});
