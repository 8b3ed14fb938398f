// Record text reaches the page only through textContent and text nodes.

const KEYS = { s: "same", d: "different", u: "unsure", z: "undo" };
const ANSWERS = ["same", "different", "unsure"];
const IDLE_POLL_MILLIS = 3000;
const WORDS = new Intl.Segmenter(undefined, { granularity: "word" });

const element = (id) => document.getElementById(id);
let view = { pair: null, undo: null };
let busy = false;

/** Letter case and accents are no difference. */
const fold = (word) => word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function make(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}

/** Splits a text into words and what lies between. A number keeps its sign. */
function parts(text) {
  const found = [];
  for (const { segment, index, isWordLike } of WORDS.segment(text)) {
    const signed = /^\d/.test(segment) && /(^|\s)[-+]$/.test(text.slice(Math.max(0, index - 2), index));
    found.push({
      text: signed ? found.pop().text + segment : segment,
      isWord: isWordLike || /\p{S}/u.test(segment),
    });
  }
  return found;
}

/** Returns a cell in which the words that the other text lacks are marked. */
function cell(text, other) {
  const node = make("td");
  node.role = "cell";
  if (!text.trim()) {
    node.className = "missing";
    node.textContent = "missing";
    return node;
  }
  const known = new Set(parts(other).map((part) => fold(part.text)));
  for (const part of parts(text)) {
    const differs = part.isWord && other.trim() && !known.has(fold(part.text));
    node.append(differs ? make("mark", part.text) : part.text);
  }
  return node;
}

function showPair({ task_id: task, left, right }) {
  element("pair").dataset.task = task;
  for (const [side, record] of Object.entries({ left, right })) {
    element(`${side}-source`).textContent = record.source;
    element(`${side}-id`).textContent = record.id;
  }
  const rows = Object.keys(left.values)
    .filter((name) => left.values[name] || right.values[name])
    .map((name) => {
      const [one, other] = [left.values[name], right.values[name]];
      const label = Object.assign(make("th", name), { scope: "row", role: "rowheader" });
      return Object.assign(make("tr", label, cell(one, other), cell(other, one)), { role: "row" });
    });
  element("fields").replaceChildren(...rows);
  scrollTo(0, 0);
}

function show(next) {
  view = next;
  const total = view.answered + view.waiting;
  element("reviewer").textContent = view.reviewer;
  element("count").textContent = `${view.answered} of ${total} answered`;
  Object.assign(element("progress"), { max: total || 1, value: total ? view.answered : 1 });
  element("pair").hidden = !view.pair;
  element("done").hidden = !!view.pair;
  ANSWERS.forEach((answer) => (element(answer).disabled = !view.pair));
  element("undo").disabled = !view.undo;
  if (view.pair) {
    showPair(view.pair);
  }
}

async function request(path, options) {
  const response = await fetch(`${location.pathname}/${path}`, options).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  if (!response.ok) {
    throw new Error(await response.text());
  }
  return response.json();
}

/** Looks for work. A reply that an answer has overtaken is dropped. */
async function poll() {
  const before = view;
  try {
    const next = await request("next");
    if (view === before && !busy) {
      element("problem").textContent = "";
      show(next);
    }
  } catch (error) {
    element("problem").textContent = error.message;
  }
}

/** Sends one answer at a time, so that no key press lands on a pair that was never seen. */
async function act(action) {
  if (busy || element(action).disabled) {
    return;
  }
  busy = true;
  const undo = action === "undo";
  const body = JSON.stringify({
    task_id: undo ? view.undo : view.pair.task_id,
    answer: undo ? "withdrawn" : action,
    answer_id: crypto.getRandomValues(new Uint32Array(3)).join("-"),
  });
  try {
    show(await request("answer", { method: "POST", headers: { "Content-Type": "application/json" }, body }));
    element("problem").textContent = "";
    element("status").textContent = undo ? "Answer taken back" : `Answer ${view.answered} saved: ${action}`;
  } catch (error) {
    element("problem").textContent = `Not saved. ${error.message} Please try again.`;
  } finally {
    busy = false;
  }
}

for (const action of Object.values(KEYS)) {
  element(action).addEventListener("click", () => act(action));
}

addEventListener("keydown", (event) => {
  const action = KEYS[event.key.toLowerCase()];
  const shortcut = event.altKey || ((event.ctrlKey || event.metaKey) && action !== "undo");
  if (action && !shortcut && !event.repeat) {
    event.preventDefault();
    act(action);
  }
});

setInterval(() => view.pair || poll(), IDLE_POLL_MILLIS);
poll();
