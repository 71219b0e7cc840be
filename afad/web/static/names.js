// The API's terms in Arabic and English.

export const STAGES = {
  user: ["معجمي", "my lexicon"],
  closed_list: ["الأدوات", "closed list"],
  morphology: ["الصرف", "morphology"],
  statistical: ["الإحصاء", "statistics"],
  attention: ["تخمين", "a guess"],
  context: ["السياق", "context"],
};

export const PARTS_OF_SPEECH = {
  proper_noun: ["اسم علم", "name"],
  noun: ["اسم", "noun"],
  adjective: ["صفة", "adjective"],
  verb: ["فعل", "verb"],
  pronoun: ["ضمير", "pronoun"],
  particle: ["حرف", "particle"],
};

export const named = (names, term) => names[term] ?? [term, ""];
