"use strict";
const byId = (id) => document.getElementById(id);
const study = JSON.parse(byId("study").textContent);
const total = study.questions.length;

// What differs between the studies. `picks` holds the positions of the options chosen, in the order of choosing.
const kind = {
  questionnaire: {
    header: ["word", "answer"],
    options: () => study.answers,
    prompt: (question) => question.items[0],
    choose: (picks, position) => [position],
    complete: (picks) => picks.length === 1,
    advances: true,
    rows: (question, picks) => [[question.items[0], study.answers[picks[0]]]],
  },
  "ranking-check": {
    header: ["phrase", "outlier"],
    options: (question) => [...question.items, study.inOrder],
    prompt: () => "Most positive first. Mark any outliers.",
    choose(picks, position, question) {
      if (picks.includes(position)) return picks.filter((pick) => pick !== position);
      const inOrder = question.items.length;
      return position === inOrder ? [position] : [...picks.filter((pick) => pick !== inOrder), position];
    },
    complete: (picks) => picks.length > 0,
    rows: (question, picks) => kind.options(question).map((phrase, at) => [phrase, picks.includes(at) ? "x" : ""]),
  },
  "best-worst": {
    header: ["item1", "item2", "item3", "item4", "best", "worst"],
    options: (question) => question.items,
    prompt: (question, picks) => (picks.length === 1 ? "And the least positive?" : "Which is the most positive?"),
    choose: (picks, position) => (picks.length !== 1 ? [position] : picks[0] === position ? [] : [picks[0], position]),
    complete: (picks) => picks.length === 2,
    advances: true,
    labels: ["most positive", "least positive"],
    rows: (question, picks) => [[...question.items, picks[0] + 1, picks[1] + 1]],
  },
}[study.kind];

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    byId("no-storage").hidden = false;
    return null;
  }
}

let state = withStorage((storage) => JSON.parse(storage.getItem(study.id)));
const current = () => study.questions[state.order[state.at]];
const picksOf = (question) => state.picks[question.number] || [];

function element(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

function show() {
  withStorage((storage) => storage.setItem(study.id, JSON.stringify(state)));
  byId("welcome").hidden = Boolean(state);
  byId("asking").hidden = !state || state.at === total;
  byId("finished").hidden = !state || state.at < total;
  if (byId("asking").hidden) return;
  const question = current();
  const picks = picksOf(question);
  Object.assign(byId("progress"), { max: total, value: state.at });
  byId("position").textContent = `${state.at + 1} of ${total}`;
  byId("prompt").textContent = kind.prompt(question, picks);
  byId("definitions").replaceChildren(...(question.definitions || []).map((text) => element("li", text)));
  const buttons = kind.options(question).map((text, position) => {
    const button = element("button", "");
    const label = kind.labels?.[picks.indexOf(position)] || "";
    button.append(element("kbd", position + 1), element("span", text), element("small", label));
    button.setAttribute("aria-pressed", picks.includes(position));
    button.onclick = () => choose(position);
    return button;
  });
  byId("choices").replaceChildren(...buttons);
  byId("back").disabled = state.at === 0;
  byId("next").disabled = !kind.complete(picks);
  byId("prompt").focus({ preventScroll: true });
}

function choose(position) {
  const question = current();
  const picks = (state.picks[question.number] = kind.choose(picksOf(question), position, question));
  move(kind.advances && kind.complete(picks) ? 1 : 0);
}

function move(step) {
  if (step > 0 && !kind.complete(picksOf(current()))) return;
  state.at = Math.max(state.at + step, 0);
  show();
}

function csvCell(value) {
  const text = String(value).replace(/^(?=\s*[=+@-])/, "'"); // A spreadsheet must not run it as a formula.
  return `"${text.replaceAll('"', '""')}"`;
}

function save() {
  const rows = [["study", "rater", "question", ...kind.header]];
  for (const question of study.questions.filter((each) => kind.complete(picksOf(each)))) {
    for (const row of kind.rows(question, picksOf(question))) rows.push([study.id, state.rater, question.number, ...row]);
  }
  const text = "\ufeff" + rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  const link = element("a", "");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  link.download = `${study.id}-${state.rater.replace(/[^\p{L}\p{N}]+/gu, "-")}.csv`;
  link.click();
}

byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  const order = study.questions.map((_, index) => [Math.random(), index]).sort((a, b) => a[0] - b[0]);
  const code = Math.random().toString(36).slice(2, 7); // Two raters may give the same name.
  const rater = `${byId("name").value.trim() || "rater"} ${code}`;
  state = { rater, order: order.map(([, index]) => index), at: 0, picks: {} };
  byId("instructions").open = false;
  show();
};
byId("back").onclick = byId("review").onclick = () => move(-1);
byId("next").onclick = () => move(1);
byId("save").onclick = byId("save-early").onclick = save;
byId("again").onclick = () => {
  if (!confirm("This clears the answers in this browser. Have you saved them?")) return;
  state = null;
  byId("instructions").open = true;
  show();
};
document.onkeydown = (event) => {
  if (byId("asking").hidden || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  const position = Number(event.key) - 1;
  if (position >= 0 && position < kind.options(current()).length) choose(position);
  else if (event.key === "ArrowLeft") move(-1);
  else if (event.key === "ArrowRight" || (event.key === "Enter" && !event.target.matches("button, summary"))) move(1);
};
byId("instructions").open = !state;
show();
