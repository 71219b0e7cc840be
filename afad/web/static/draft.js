// The text that is being proofread. Only one page of it is analyzed at a time, so a book opens
// as fast as a paragraph. Choices live in the user lexicon; `steps` lists this sitting's.

import { base64, call, request } from "./api.js";

const PAGE = 2500; // characters
const LINE = 40; // what a passage counts for besides its text, so that short lines fill a page too
const COPIED_AT_ONCE = 100_000;

const bare = (text) => text.replace(/[\u064b-\u0652]/g, "");
const samePlace = (a, b) => a.passage === b.passage && a.index === b.index;

function ranges(passages, size) {
  const found = [];
  let filled = Infinity;
  passages.forEach((text, number) => {
    if (filled >= size) {
      found.push([]);
      filled = 0;
    }
    found.at(-1).push(number);
    filled += text.length + LINE;
  });
  return found;
}

export class Draft {
  static async open(file, discardMarks) {
    const source = { name: file.name, data: await base64(file) };
    const found = await call("POST", "documents/passages", {
      ...source,
      discard_marks: discardMarks,
    });
    if (!found.passages.some((text) => /\p{Script=Arabic}/u.test(text))) {
      throw new Error("There is no Arabic text to proofread.");
    }
    const draft = new Draft(source, found, discardMarks);
    await draft.turnTo(0);
    return draft;
  }

  constructor(source, { format, passages }, discardMarks) {
    Object.assign(this, { source, format, passages, discardMarks, steps: [], edits: {} });
    this.pages = ranges(passages, PAGE);
  }

  text(passage) {
    return this.edits[passage] ?? this.passages[passage];
  }

  // Sets `lines`, each a list of gaps (strings) and words, and `words`.
  async turnTo(page) {
    const numbers = this.pages[page];
    const text = numbers.map((number) => this.text(number)).join("\n");
    const { words } = await call("POST", "analyze", { text });
    let offset = 0;
    let next = 0;
    this.lines = numbers.map((passage) => {
      const points = [...this.text(passage)]; // offsets count code points, not UTF-16 units
      const line = [];
      let done = 0;
      for (let index = 0; words[next]?.start < offset + points.length; index++) {
        const word = words[next++];
        Object.assign(word, { passage, index, start: word.start - offset, end: word.end - offset });
        this.#recall(word);
        line.push(points.slice(done, word.start).join(""), word);
        done = word.end;
      }
      offset += points.length + 1;
      return [...line, points.slice(done).join("")];
    });
    Object.assign(this, { page, words });
  }

  // A corrected word has no alternatives left, so it keeps those that it was chosen from.
  #recall(word) {
    const step = this.steps.find((x) => samePlace(x, word));
    word.chosen = Boolean(step);
    word.doubtful &&= !step;
    const { diacritized, confidence } = word;
    word.choices = step?.choices ?? [{ diacritized, confidence }, ...word.alternatives];
  }

  // The whole page is read again, because a name carries to its other occurrences.
  async choose({ passage, index, choices, text: typed }, diacritized) {
    const choice = { text: this.text(passage), index, diacritized };
    const { correction, text } = await call("POST", "corrections", choice);
    this.edits[passage] = text;
    const step = { id: correction.id, page: this.page, passage, index, choices, typed };
    this.steps.push(step);
    step.shown = (await this.#word(step)).diacritized;
    await this.#defendEarlierChoices(step.shown);
    await this.turnTo(this.page);
  }

  // The lexicon holds one reading for a sentence. If the text has the sentence twice, as a word
  // list may, the choice that was overruled is written into the text.
  async #defendEarlierChoices(latest) {
    const standing = new Map(this.steps.map((step) => [`${step.passage} ${step.index}`, step]));
    for (const step of standing.values()) {
      if (!step.shown || step.shown === latest || bare(step.typed) !== bare(latest)) continue;
      const word = await this.#word(step);
      if (word.diacritized !== step.shown) this.#retype(step, word, step.shown);
    }
  }

  // Gives the word back its typed marks, once its correction is gone. Returns its place.
  async forget(step) {
    this.steps.splice(this.steps.indexOf(step), 1);
    this.#retype(step, await this.#word(step), step.typed);
    await this.turnTo(step.page);
    return this.words.findIndex((word) => samePlace(word, step));
  }

  async #word({ passage, index }) {
    return (await call("POST", "analyze", { text: this.text(passage) })).words[index];
  }

  #retype({ passage }, { start, end }, typed) {
    const points = [...this.text(passage)];
    points.splice(start, end - start, typed);
    this.edits[passage] = points.join("");
  }

  async styled(numbers, options) {
    const ending = this.format === "text" ? "" : "\n";
    const text = numbers.map((number) => this.text(number) + ending).join("");
    return (await call("POST", "diacritize", { text, options })).text;
  }

  async plainText(options) {
    let text = "";
    for (const part of ranges(this.passages, COPIED_AT_ONCE)) text += await this.styled(part, options);
    return text.replace(/^\ufeff/, "");
  }

  async file(style) {
    const options = { ...style, discard_marks: this.discardMarks };
    const body = { ...this.source, edits: this.edits, options };
    const response = await request("POST", "documents/diacritize", body);
    return new File([await response.blob()], this.source.name.replace(/(\.[^.]+)?$/, ".vocalized$&"));
  }
}
