// Elements are built from nodes and strings, never from HTML, so a user's text stays text.

export const $ = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const label = (arabic, english) =>
  make("span", {}, arabic, " ", make("small", { lang: "en" }, english));

// A modal dialog covers the page, so each has a notice of its own.
export function notify(kind, ...message) {
  for (const notice of document.querySelectorAll(".notice")) notice.replaceChildren();
  const place = document.querySelector("dialog[open] .notice") ?? $("desk").nextElementSibling;
  if (kind) place.append(make("span", { className: kind, dir: "auto" }, ...message));
}

let queue = Promise.resolve();
let waiting = 0;

// Actions run one after another, so a quick typist's keys each meet the state they expect.
export function act(action) {
  waiting += 1;
  document.body.ariaBusy = true;
  queue = queue
    .then(() => notify(null))
    .then(action)
    .catch((error) => notify("error", error.message))
    .finally(() => (document.body.ariaBusy = --waiting > 0));
}

export function onSubmit(form, action) {
  form.onsubmit = (event) => {
    event.preventDefault();
    act(action);
  };
}

// The key's place, so that shortcuts work with an Arabic layout too.
export function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return null;
  const place = /^(?:Key|Digit)(.)$/.exec(event.code)?.[1];
  return /^[a-z0-9]$/i.test(event.key) ? event.key.toUpperCase() : (place ?? event.key);
}
