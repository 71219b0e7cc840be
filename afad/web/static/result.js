// The result leaves the page: its style, copying and downloading.

import { draft } from "./desk.js";
import { $, act, label, make, notify } from "./dom.js";

function options() {
  const { style, endings, min_confidence, restore_hamzas, spell_numbers } = $("options").elements;
  return {
    style: style.value,
    endings: endings.value,
    min_confidence: min_confidence.valueAsNumber,
    restore_hamzas: restore_hamzas.checked,
    spell_numbers: spell_numbers.checked,
  };
}

async function preview() {
  $("preview").textContent = await draft.styled(draft.pages[draft.page], options());
}

async function copy() {
  if (!navigator.clipboard) throw new Error("Browsers copy only on HTTPS or localhost. Download it.");
  // Safari allows the write only at once, so the text is handed over as a promise.
  const text = draft.plainText(options()).then((x) => new Blob([x], { type: "text/plain" }));
  await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
  notify("success", label("نُسخ النص", "Copied"));
}

let downloaded = "";

async function download() {
  const file = await draft.file(options());
  URL.revokeObjectURL(downloaded);
  downloaded = URL.createObjectURL(new Blob([file], { type: "application/octet-stream" }));
  make("a", { href: downloaded, download: file.name }).click();
}

$("copy").onclick = () => act(copy);
$("download").onclick = () => act(download);
$("options").onchange = () => act(preview);
$("open-style").onclick = () => {
  $("style").showModal();
  act(preview);
};
