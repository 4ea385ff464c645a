"use strict";
const PAGE = 50;
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("lexicon-data").textContent);
const words = data.words.map(([word, quoted, total, subjectivity, low, high, polarity, loaded, examples]) => ({
  word, quoted, total, subjectivity, low, high, polarity, loaded, examples, ratio: quoted / total, folded: word.toLowerCase(),
}));
const NEVER_QUOTED = "The corpus never quotes this word. Its estimate comes from words like it.";
const NO_EXAMPLE = data.lacksRoom
  ? "This page had no room for its quotations. They are in quotations.tsv."
  : "No quotation holds it as a word of its own.";
const figure = (value) => value.toLocaleString("en", { minimumSignificantDigits: 2, maximumSignificantDigits: 2 });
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
    quotation.append(element("span", "Quoted in the article ", "quiet"), element("cite", article));
    cell.append(quotation);
  }
  if (!entry.examples.length) cell.append(element("blockquote", entry.quoted ? NO_EXAMPLE : NEVER_QUOTED, "quiet"));
  const below = element("tr", "");
  below.append(cell);
  row.after(below);
}

function rowFor(entry) {
  const row = element("tr", "");
  const name = element("td", "");
  const button = name.appendChild(element("button", entry.word));
  button.setAttribute("aria-expanded", false);
  button.onclick = () => toggleExamples(entry, row, button);
  const numbers = [
    figure(entry.subjectivity),
    `${figure(entry.low)} to ${figure(entry.high)}`,
    entry.polarity === null ? "" : entry.polarity.toFixed(2),
    entry.loaded === null ? "" : entry.loaded.toFixed(2),
    entry.ratio.toFixed(3),
    entry.quoted.toLocaleString("en"),
    entry.total.toLocaleString("en"),
  ];
  row.append(name, ...numbers.map((text) => element("td", text, "number")));
  return row;
}

function whyAbsent(query) {
  const entry = words.find((each) => each.folded === query);
  if (!query || entry?.total >= byId("least").value) return "";
  if (entry) return `“${query}” has only ${entry.total} uses, so the filter hides it.`;
  if (data.stopWords.includes(query)) return `“${query}” is a stop word, and those are left out.`;
  if (query.includes(" ")) return "This table has single words. Expressions follow below, and are all in expressions.tsv.";
  if (/\d/.test(query)) return "Words with digits are not counted.";
  const cut = data.isCut ? " It may also be too rare for this page, and yet in lexicon.tsv." : "";
  return `“${query}” is not listed: a word needs ${data.threshold} uses, and names and titles do not count.${cut}`;
}

function restart() {
  view.shown = PAGE;
  show();
  byId("words").parentElement.scrollTop = 0;
}

function show() {
  const query = byId("search").value.normalize().trim().toLowerCase().replace(/[‘’ʼ´`]/g, "'");
  const least = Number(byId("least").value);
  byId("absent").textContent = whyAbsent(query);
  const { by, sign } = view;
  const matches = words.filter((entry) => entry.total >= least && entry.folded.includes(query));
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
    Object.assign(view, { by, sign: by === view.by ? -view.sign : by === "folded" ? 1 : -1 });
    restart();
  };
}
byId("search").oninput = byId("least").oninput = restart;
// A closed section would print as a bare heading.
window.onbeforeprint = () => {
  const closed = document.querySelectorAll("details:not([open])");
  closed.forEach((section) => (section.open = true));
  window.onafterprint = () => closed.forEach((section) => (section.open = false));
};
byId("more").onclick = () => {
  view.shown += 4 * PAGE;
  show();
};
show();
