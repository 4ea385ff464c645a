"use strict";
const PAGE = 50;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("lexicon-data").textContent);
const words = data.words.map(([word, quoted, total, subjectivity, low, high, polarity, examples]) => ({
  word, quoted, total, subjectivity, low, high, polarity, examples, ratio: quoted / total, folded: word.toLowerCase(),
}));
const view = { by: "subjectivity", sign: -1, shown: PAGE };

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

function toggleExamples(entry, row, button) {
  const open = button.getAttribute("aria-expanded") === "true";
  button.setAttribute("aria-expanded", !open);
  if (open) return row.nextSibling.remove();
  const cell = Object.assign(element("td", ""), { colSpan: row.children.length });
  for (const [text, article] of entry.examples.map((index) => data.sentences[index])) {
    const quotation = element("blockquote", `“${text}” `);
    quotation.append(element("cite", `— ${article}`));
    cell.append(quotation);
  }
  const below = element("tr", "");
  below.append(cell);
  row.after(below);
}

function rowFor(entry) {
  const row = element("tr", "");
  const name = element("td", entry.examples.length ? "" : entry.word);
  if (entry.examples.length) {
    const button = element("button", entry.word);
    button.setAttribute("aria-expanded", false);
    button.onclick = () => toggleExamples(entry, row, button);
    name.append(button);
  }
  const numbers = [
    entry.subjectivity.toFixed(3),
    `${entry.low.toFixed(3)} to ${entry.high.toFixed(3)}`,
    entry.polarity === null ? "" : entry.polarity.toFixed(2),
    entry.ratio.toFixed(3),
    entry.quoted.toLocaleString("en"),
    entry.total.toLocaleString("en"),
  ];
  row.append(name, ...numbers.map((text) => element("td", text, "number")));
  return row;
}

function show() {
  const query = byId("search").value.trim().toLowerCase();
  const { by, sign } = view;
  const matches = words.filter((entry) => entry.folded.includes(query));
  matches.sort(
    (a, b) =>
      (b.folded === query) - (a.folded === query) ||
      (a[by] === null) - (b[by] === null) ||
      sign * ((a[by] > b[by]) - (a[by] < b[by])),
  );
  byId("rows").replaceChildren(...matches.slice(0, view.shown).map(rowFor));
  byId("matches").textContent = `${matches.length.toLocaleString("en")} ${matches.length === 1 ? "word" : "words"}`;
  byId("more").hidden = matches.length <= view.shown;
  for (const heading of document.querySelectorAll("th[data-by]")) {
    heading.setAttribute("aria-sort", heading.dataset.by !== by ? "none" : sign > 0 ? "ascending" : "descending");
  }
}

for (const heading of document.querySelectorAll("th[data-by]")) {
  heading.onclick = () => {
    const by = heading.dataset.by;
    Object.assign(view, { by, sign: by === view.by ? -view.sign : by === "folded" ? 1 : -1, shown: PAGE });
    show();
  };
}
byId("search").oninput = () => {
  view.shown = PAGE;
  show();
};
byId("more").onclick = () => {
  view.shown += 4 * PAGE;
  show();
};
show();
