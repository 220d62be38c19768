// Step 1: an example or a table; then each column's fate, and the words.

import { button, card, counted, errorLine, filePicker, fill, h, keyed, live, waiting } from "./dom.js";
import { addPicture, attempt, field, radios, selectField, textField } from "./fields.js";
import { networkPicture } from "./network.js";
import { ask, following, given, inTurn, lesson, setting } from "./store.js";

const KINDS = { numbers: "numbers", labels: "names", "yes-no": "yes or no", empty: "empty", pixels: "pixels" };
const MOST_OFFERED = 60; // columns, until a search narrows them

export function startStep(left) {
  const page = h("div.page");
  const showLesson = () => fill(page, openLesson(showChooser));
  const showChooser = () => {
    fill(page, chooser(page, lesson() && showLesson, showChooser, left));
    page.querySelector("button")?.focus({ focusVisible: false });
  };
  const drop = (event) => {
    event.preventDefault();
    page.classList.toggle("dragging", event.type === "dragover");
    const [file] = event.dataTransfer.files;
    if (event.type === "drop" && file) chooseTarget(page, file, showChooser);
  };
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, drop, { signal: left });
  if (lesson()) showLesson();
  else showChooser();
  return page;
}

const heading = (title, words, ...actions) =>
  h("div.heading", {}, h("div", {}, h("h1", {}, title), h("p.muted", {}, words)), actions);

async function begin(error, request) {
  fill(error);
  error.after(waiting("Writing the lesson…"));
  await inTurn(request).catch((refusal) => fill(error, refusal.message));
  error.nextSibling.remove();
}

function chooser(page, back, again) {
  const error = errorLine();
  const examples = h("div.examples", {}, waiting("Finding the examples…"));
  const example = ({ name, title, question, sizes }) =>
    button(
      [networkPicture(sizes, 220, 96), h("strong", {}, title), h("span.muted", {}, question)],
      () => begin(error, () => ask("example", { name }, {})),
      "tile",
    );
  ask("examples").then(
    (list) => fill(examples, list.map(example)),
    (refusal) => fill(error, refusal.message),
  );
  return [
    heading(
      "What should the network learn?",
      back ? "The new lesson gets a folder of its own. The open one stays as it is." : "Bring a table of your own, or start from an example.",
      back && button("Back to the open lesson", back),
    ),
    h(
      "div.drop",
      {},
      filePicker("Choose a table", ".csv,.tsv,.txt,.xlsx,.gz", (file) => chooseTarget(page, file, again), "primary"),
      h("p.muted", {}, "or drop it here: CSV, TSV or Excel, with a row for each case. It stays on this computer."),
    ),
    error,
    h("h2", {}, "Examples"),
    examples,
  ];
}

function contentsOf({ kind, values, different }) {
  return [h("span.tag", {}, KINDS[kind] ?? kind), h("span.values", {}, values.join(", "), different > values.length && ", …")];
}

async function chooseTarget(page, file, back) {
  const error = errorLine();
  const list = h("div.targets", {}, waiting("Reading the table…"));
  const search = h("input", { type: "text", placeholder: "Find a column", "aria-label": "Find a column", hidden: true });
  const words = `Pick the column of ${file.name} that holds the answers.`;
  fill(page, heading("What should it predict?", words, search, button("Back", back)), error, list);
  const offer = (column) =>
    button(
      [h("strong", {}, column.key), h("span.contents", {}, contentsOf(column))],
      () => begin(error, () => ask("table", { name: file.name, target: column.key }, file)),
      "tile",
    );
  try {
    const columns = await ask("table", { name: file.name }, file);
    search.hidden = columns.length <= MOST_OFFERED;
    search.oninput = () => {
      const found = columns.filter(({ key }) => key.toLowerCase().includes(search.value.toLowerCase()));
      // A wide table has its answers at one end or the other.
      const ends = found.filter((_, n) => n < MOST_OFFERED / 2 || n >= found.length - MOST_OFFERED / 2);
      fill(list, ends.map(offer));
    };
    search.oninput();
    list.querySelector("button")?.focus({ focusVisible: false });
  } catch (refusal) {
    fill(list);
    fill(error, refusal.message);
  }
}

function openLesson(startAnother) {
  const summary = live(h("span"), (span) => {
    const { rows, sizes } = lesson();
    const source = setting("data", "file") ?? "the lesson file";
    fill(span, `${counted(rows, "row")} from ${source}, as ${counted(sizes[0], "input")}.`);
  });
  const title = live(h("span"), (span) => fill(span, setting("title")));
  return [
    heading(title, summary, button("Start another lesson", startAnother), h("a.button.primary", { href: "#tune" }, "Next: Tune")),
    h("div.start", {}, h("div.stack", {}, card("Columns", columnTable(), dataNotes()), cardsCard()), wordsCard()),
  ];
}

const dataNotes = () => keyed(h("ul.notes"), () => lesson().notes, () => lesson().notes.map((note) => h("li", {}, note)));

function columnTable() {
  const titles = ["Column", "Use", "Called in the lecture"].map((title) => h("th", { scope: "col" }, title));
  const columns = following("columns");
  const names = () => columns()?.map(({ key, kind }) => [key, kind]);
  const body = keyed(h("tbody"), names, () => columns()?.map((column) => columnRow(column, columns)) ?? h("tr", {}, h("td", {}, waiting("Reading…"))));
  return h("table.columns", {}, h("thead", {}, h("tr", {}, titles)), body);
}

// The keys to set so that a column has this fate.
function withFate(key, fate) {
  const { features, target } = setting("data");
  const others = (names) => names.filter((name) => name !== key);
  const inputs = fate === "input" ? [...others(features), key] : others(features);
  const values = [[["data", "features"], inputs]];
  const filled = given("data", "fill");
  if (filled && fate !== "input") values.push([["data", "fill"], others([filled].flat())]);
  if (fate !== "target" && !target.includes(key)) return values;
  // What was chosen for the old target may not suit the new one.
  const stale = [["network", "output"], ["training", "loss"], ["words", "classes"], ["words", "question"], ["words", "outcome"]];
  return [...values, [["data", "target"], fate === "target" ? key : others(target)], ...stale.map((old) => [old, null])];
}

function columnRow(first, columns) {
  const { key } = first;
  const column = () => columns().find((other) => other.key === key) ?? first;
  const fateNow = () => (setting("data", "target").includes(key) ? "target" : setting("data", "features").includes(key) ? "input" : "out");
  const name = keyed(h("th", { scope: "row" }), column, () => [
    h("strong", {}, key),
    h("span.contents", {}, contentsOf(column())),
    column().gaps > 0 && h("span.reason", {}, `${counted(column().gaps, "empty cell")}`),
  ]);
  if (first.kind === "pixels") return h("tr", { "data-fate": "input" }, name, h("td", {}, "Inputs, as a picture"), h("td"));
  const fates = radios(`Use of ${key}`, [["input", "Input"], ["target", "Target"], ["out", "Left out"]]);
  const show = () => {
    fates.show(fateNow());
    const isOnlyTarget = fateNow() === "target" && setting("data", "target").length === 1;
    fates.querySelectorAll("input").forEach((input) => (input.disabled = isOnlyTarget && !input.checked));
    fates.title = isOnlyTarget ? "To change it, make another column the target" : "";
  };
  const fate = field(null, fates, { show, values: () => withFate(key, fates.read()) });
  const names = keyed(h("td"), () => [fateNow(), column().reason], () =>
    fateNow() === "out"
      ? h("span.reason", {}, column().reason && `It ${column().reason}.`)
      : h(
          "div.names",
          {},
          textField(null, ["words", "names", key], { name: `Name of ${key}`, example: () => column().name }),
          first.kind === "numbers" && (fateNow() === "input" || !lesson().classes.length) && textField(null, ["words", "units", key], { name: `Unit of ${key}`, example: () => column().unit ?? "unit" }),
        ),
  );
  return live(h("tr", {}, name, h("td", {}, fate), names), (row) => (row.dataset.fate = fateNow()));
}

function wordsCard() {
  const className = ([key], place) =>
    textField(
      [h("i.dot", { style: { color: `var(--class-${place + 1})` } }), `Answer “${key}”`],
      ["words", "classes", key],
      { example: () => lesson().classes[place]?.[1] },
    );
  const genders = () => [["", "As the language has it"], ["masculine", "Masculine"], ["feminine", "Feminine"], ["neuter", "Neuter"]];
  return card(
    "Words",
    textField("Title", ["title"]),
    textField("The question", ["words", "question"], { rows: 1, example: () => lesson().question }),
    h("div.pair", {}, textField("One row is a", ["words", "row"]), textField("Several are", ["words", "rows"])),
    keyed(h("div.stack"), () => setting("language") === "en", () => setting("language") !== "en" && selectField("That word's gender", ["words", "gender"], genders)),
    keyed(h("div.pair"), () => lesson().classes.map(([key]) => key), () => lesson().classes.map(className)),
    keyed(h("div.stack"), () => lesson().classes.length === 2, () => lesson().classes.length === 2 && textField("A 42% chance of …", ["words", "outcome"])),
    textField("Where the data comes from", ["words", "source"], { rows: 1, example: "A sentence for the opening" }),
  );
}

function cardsCard() {
  const error = errorLine();
  const key = ["cards", "logo"];
  const logo = keyed(h("div.row"), () => given(...key), () => [
    filePicker(given(...key) ? "Change the logo" : "Add a logo", ".png,.jpg,.jpeg", (file) => addPicture(error, file, (name) => [[key, name]])),
    given(...key) && [h("span.muted", {}, given(...key)), button("Remove", () => attempt(error, () => [[key, null]]), "link")],
  ]);
  return card(
    "Title card",
    h("div.pair", {}, textField("Course", ["cards", "course"]), textField("Lecturer", ["cards", "lecturer"])),
    textField("Closing words", ["cards", "closing"]),
    logo,
    error,
  );
}
