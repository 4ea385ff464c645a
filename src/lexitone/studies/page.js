"use strict";
const byId = (id) => document.getElementById(id);
const study = JSON.parse(byId("study").textContent);
const total = study.questions.length;
// A choice stays in view this long, in milliseconds, and a second tap within that time is a slip.
const PAUSE = 450;
const SAME_SPOT = 16; // In pixels.

// What differs between the studies. `picks` holds the positions of the options chosen, in the order of choosing.
const oneOfSeveral = {
  options: () => study.answers,
  choose: (picks, position) => [position],
  complete: (picks) => picks.length === 1,
  advances: true,
};
const kind = {
  questionnaire: {
    ...oneOfSeveral,
    header: ["word", "answer"],
    prompt: (question) => question.items[0],
    rows: (question, picks) => [[question.items[0], study.answers[picks[0]]]],
  },
  labels: {
    ...oneOfSeveral,
    header: ["text", "answer", "row"],
    prompt: () => "",
    passage: (question) => question.items[0],
    // A spreadsheet's cell holds only so much, and `row` is what ties the answer to its text.
    rows: (question, picks) => [[question.items[0].slice(0, 2000), study.answers[picks[0]], question.row]],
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
    prompt(question, [best = null, worst = null]) {
      if (best === null) return "Which is the most positive?";
      return worst === null ? "And the least positive?" : "Tap a pick to change it.";
    },
    choose([best = null, worst = null], position) {
      if (position === best) return [null, worst];
      if (position === worst) return [best, null];
      if (best === null) return [position, worst];
      return worst === null ? [best, position] : [position, null]; // A third item starts the answer afresh.
    },
    complete: (picks) => picks.length === 2 && !picks.includes(null),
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

// Each rater has a record of their own. The record under the study's bare id is that of the last one to answer.
const recordKey = (rater) => `${study.id} ${rater}`;
const stored = (key) => withStorage((storage) => JSON.parse(storage.getItem(key)));
let state = stored(study.id);
let pause = null;
let lastTap = {};
const current = () => study.questions[state.order[state.at]];
const picksOf = (question) => state.picks[question.number] || [];
const isAnswered = (question) => kind.complete(picksOf(question));
const firstOpen = () => [...state.order.map((index) => isAnswered(study.questions[index])), false].indexOf(false);

function refresh() {
  const { picks, saved } = stored(recordKey(state.rater)) ?? state; // Another tab may have answered more.
  Object.assign(state, { picks, saved });
}

function change(action) {
  refresh();
  action();
  withStorage((storage) => [recordKey(state.rater), study.id].forEach((key) => storage.setItem(key, JSON.stringify(state))));
  const isUnsaved = Boolean(state.saved) && state.saved !== JSON.stringify(state.picks);
  byId("unsaved").hidden = !isUnsaved;
  byId("status").textContent = isUnsaved && firstOpen() === total ? "Your latest changes are not saved yet." : "";
  show();
}

function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

function show() {
  byId("welcome").hidden = Boolean(state);
  byId("who").hidden = byId("buttons").hidden = !state;
  byId("asking").hidden = !state || state.at === total;
  byId("finished").hidden = !state || state.at < total;
  if (!state) return showRaters();
  byId("rater").textContent = state.rater;
  byId("back").disabled = state.at === 0;
  byId("next").disabled = state.at === total || !isAnswered(current());
  if (state.at === total) byId("thanks").focus();
  else showQuestion(current(), picksOf(current()));
}

function records() {
  const keys = withStorage((storage) => Object.keys(storage)) ?? [];
  return keys.filter((key) => key.startsWith(recordKey(""))).sort().map(stored);
}

function showRaters() {
  const button = (record) => element("button", `Continue as ${record.rater}`, { type: "button", onclick: () => begin(record) });
  byId("raters").replaceChildren(...records().map(button));
}

function showQuestion(question, picks) {
  const answered = state.order.map((index) => isAnswered(study.questions[index]));
  Object.assign(byId("progress"), { max: total, value: answered.filter(Boolean).length });
  byId("position").textContent = `${state.at + 1} of ${total}`;
  byId("jump").replaceChildren(...answered.map((done, at) => element("option", `Question ${at + 1}${done ? " ✓" : ""}`)));
  byId("jump").selectedIndex = state.at;
  byId("first-open").hidden = firstOpen() === total;
  byId("first-open").disabled = firstOpen() === state.at || pause !== null;
  showPrompt(question, picks);
  Object.assign(byId("passage"), { hidden: !kind.passage, textContent: kind.passage?.(question) ?? "", scrollTop: 0 });
  byId("definitions").replaceChildren(...(question.definitions || []).map((text) => element("li", text)));
  byId("definitions").scrollTop = 0;
  const buttons = kind.options(question).map((text, position) => {
    const button = element("button", "", { disabled: pause !== null, onclick: () => choose(position) });
    const label = kind.labels?.[picks.indexOf(position)] || "";
    button.append(element("kbd", position + 1), element("span", text), element("small", label));
    button.setAttribute("aria-pressed", picks.includes(position));
    return button;
  });
  byId("choices").replaceChildren(...buttons);
  if (document.activeElement !== byId("jump")) byId("prompt").focus({ preventScroll: true });
}

// The prompt takes the room of its longest wording, so the choices never move under a finger.
function showPrompt(question, picks) {
  const prompt = byId("prompt");
  prompt.style.minHeight = "";
  const heights = [[], [0], [0, 1], picks].map((each) => {
    prompt.textContent = kind.prompt(question, each);
    return prompt.offsetHeight;
  });
  prompt.style.minHeight = `${Math.max(...heights)}px`;
}

// The second half of a double tap must not land on whatever has come to stand there.
function dropSlip(event) {
  if (!event.detail || event.target.closest("footer")) return;
  const distance = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY);
  if (distance < SAME_SPOT && event.timeStamp - lastTap.timeStamp < PAUSE) {
    event.stopPropagation();
    event.preventDefault();
  } else lastTap = event;
}

function choose(position) {
  change(() => {
    const question = current();
    state.picks[question.number] = kind.choose(picksOf(question), position, question);
    if (kind.advances && isAnswered(question)) pause = setTimeout(() => move(1), PAUSE);
  });
}

function goTo(at) {
  clearTimeout(pause);
  pause = null;
  change(() => (state.at = at < total ? Math.max(at, 0) : firstOpen()));
}

function move(step) {
  if (step < 0 || (state.at < total && isAnswered(current()))) goTo(state.at + step);
}

function begin(record) {
  state = record;
  byId("instructions").open = false;
  goTo(state.at < total && isAnswered(current()) ? firstOpen() : state.at);
}

function csvCell(value) {
  const text = String(value).replace(/^(?=\s*[=+@-])/, "'"); // A spreadsheet must not run it as a formula.
  return `"${text.replaceAll('"', '""')}"`;
}

function save() {
  refresh();
  const answered = study.questions.filter(isAnswered);
  if (!answered.length) return void (byId("status").textContent = "There is nothing to save yet.");
  const time = new Date().toISOString(); // Of one rater's files, the latest counts.
  const rows = [["study", "rater", "question", ...kind.header, "saved"]];
  for (const question of answered) {
    for (const row of kind.rows(question, picksOf(question))) rows.push([study.id, state.rater, question.number, ...row, time]);
  }
  const text = "\ufeff" + rows.map((row) => row.map(csvCell).join(",") + "\r\n").join("");
  // No two saves have one name, or the browser would add "(1)" and we would name the older file.
  const stamp = time.replace(/\D/g, "").slice(8);
  const name = `${study.id}-${state.rater.replace(/[^\p{L}\p{N}]+/gu, "-")}-${answered.length}-of-${total}-${stamp}.csv`;
  change(() => (state.saved = JSON.stringify(state.picks)));
  element("a", "", { href: URL.createObjectURL(new Blob([text], { type: "text/csv" })), download: name }).click();
  byId("status").textContent = `Saved ${answered.length} of ${total} answers to your downloads, as ${name}.`;
  if (state.at < total) byId("prompt").focus({ preventScroll: true });
}

byId("welcome").onsubmit = (event) => {
  event.preventDefault();
  const name = byId("name").value.trim();
  const known = records().find((record) => name && [record.rater, record.rater.replace(/ \S+$/, "")].some((each) => each.toLowerCase() === name.toLowerCase()));
  if (known) return begin(known);
  const order = study.questions.map((_, index) => [Math.random(), index]).sort((a, b) => a[0] - b[0]);
  const code = Math.random().toString(36).slice(2, 7); // Raters at two machines may give the same name.
  begin({ rater: `${name || "rater"} ${code}`, order: order.map(([, index]) => index), at: 0, picks: {} });
};
document.addEventListener("click", dropSlip, true);
byId("first-open").onclick = () => goTo(firstOpen());
byId("back").onclick = () => move(-1);
byId("next").onclick = () => move(1);
byId("jump").onchange = () => goTo(byId("jump").selectedIndex);
byId("save").onclick = byId("save-early").onclick = save;
byId("again").onclick = () => {
  if (!byId("no-storage").hidden && !confirm("This browser cannot keep your answers. Have you saved them?")) return;
  goTo(state.at);
  state = null;
  withStorage((storage) => storage.removeItem(study.id));
  byId("instructions").open = true;
  byId("name").value = "";
  show();
  byId("name").focus();
};
document.onkeydown = (event) => {
  if (!state || event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target === byId("jump")) return;
  const isChoice = /^[1-9]$/.test(event.key);
  if (pause !== null && (isChoice || event.key === "ArrowLeft")) move(1); // A fast typist need not wait.
  if (isChoice && state.at < total && event.key <= kind.options(current()).length) choose(event.key - 1);
  else if (event.key === "ArrowLeft") move(-1);
  else if (event.key === "ArrowRight" || (event.key === "Enter" && !event.target.matches("button, summary"))) move(1);
};
withStorage((storage) => (storage.setItem("lexitone", ""), storage.removeItem("lexitone"))); // So the warning comes first.
if (state) begin(state);
else show();
