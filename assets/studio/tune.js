// Step 2: the network and its training, beside what comes of them.

import { panel } from "./charts.js";
import { button, card, errorLine, fill, h, keyed, latest, live, notice, waiting } from "./dom.js";
import { attempt, choiceField, numberField, selectField } from "./fields.js";
import { networkPicture } from "./network.js";
import { ask, given, lesson, setting, store } from "./store.js";

const VERDICTS = {
  learnt: "It learns",
  memorised: "It memorises",
  stalled: "It stalls",
  diverged: "It diverges",
  guesses: "It only guesses",
  "trained-already": "It is trained already",
};
const RATES = [0.001, 0.003, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 10, 30];
const EPOCHS = [1, 2, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 3000, 5000, 10000];
const pairs = (names) => names.map((name) => [name, name === "relu" ? "ReLU" : name]);

export function tuneStep() {
  const { choices } = lesson();
  const seedError = errorLine();
  const reseed = () => attempt(seedError, () => [[["seed"], Math.floor(1000 * Math.random())]]);
  const controls = [
    card(
      "Network",
      keyed(h("div"), () => lesson().sizes, () => networkPicture(lesson().sizes, 280, 104)),
      layers(),
      choiceField("Activation", ["network", "activation"], pairs(choices.activations)),
      ownWeights(),
    ),
    card(
      "Training",
      numberField("Learning rate", ["training", "learning_rate"], { stops: RATES }),
      numberField("Epochs", ["training", "epochs"], { stops: EPOCHS }),
      h(
        "div.pair",
        {},
        selectField("Loss", ["training", "loss"], () => pairs(choices.losses)),
        selectField("Output", ["network", "output"], () => pairs(choices.outputs)),
        numberField("Seed", ["seed"], { beside: button("↻", reseed, "", { "aria-label": "Another seed", title: "Another seed" }) }),
        numberField("Worked row", ["data", "example"]),
      ),
      seedError,
    ),
  ];
  return h("div.page.tune", {}, h("div.stack", {}, controls), outcome());
}

function layers() {
  const error = errorLine();
  const { layers: most, width } = lesson().choices;
  const hidden = () => setting("network", "hidden");
  const change = (how) => attempt(error, () => [[["network", "hidden"], how(hidden())]]);
  const action = (sign, label, how, isPossible = true) =>
    button(sign, () => change(how), "", { "aria-label": label, title: label, "data-focus": label, disabled: !isPossible });
  const layer = (size, n) =>
    h(
      "div.stepper",
      {},
      action("−", `Fewer neurons in layer ${n + 1}`, (all) => (all[n] > 1 ? all.with(n, all[n] - 1) : all.toSpliced(n, 1))),
      h("output", {}, size),
      action("+", `More neurons in layer ${n + 1}`, (all) => all.with(n, all[n] + 1), size < width),
    );
  const row = keyed(h("div.layers"), hidden, () => [
    hidden().map(layer),
    hidden().length < most && action("Add a layer", "Add a layer", (all) => [...all, all.at(-1) ?? 2]),
    hidden().length > 0 && action("Remove", "Remove the last layer", (all) => all.slice(0, -1)),
  ]);
  return h("div.field", {}, h("span.label", {}, "Neurons in each hidden layer"), row, error);
}

function ownWeights() {
  const error = errorLine();
  const hasOwn = () => Boolean(given("network", "weights") ?? given("network", "biases"));
  const forget = () => attempt(error, () => [[["network", "weights"], null], [["network", "biases"], null]]);
  const words = "This lesson gives its own first weights, so its shape is fixed.";
  return keyed(h("div.stack"), hasOwn, () => hasOwn() && [notice("note", words, button("Draw them from the seed", forget)), error]);
}

function outcome() {
  const view = h("div.outcome", {}, waiting("Training…"));
  let asked;
  const load = latest(async () => {
    const { revision } = store.state;
    const parts = await ask("outcome").then(described, (refusal) => notice("fault", refusal.message));
    fill(view, parts);
    view.ariaBusy = String(revision !== store.state.revision);
  });
  return live(view, () => {
    if (asked === store.state.revision || store.state.fault) return;
    asked = store.state.revision;
    view.ariaBusy = "true";
    load();
  });
}

function described({ verdict, summary, notes, scores, step, answers, losses }) {
  const score = (label, marks) =>
    h(
      "div.score",
      {},
      h("b", {}, marks?.text ?? "–"),
      h("span", {}, label),
      h("span.muted", {}, !marks ? "no test" : "right" in marks ? `${marks.right} of ${marks.rows} right` : "mean miss"),
    );
  const error = errorLine();
  const pick = (row) => attempt(error, () => [[["data", "example"], row]]);
  const options = { colours: ["var(--activation)"], worked: setting("data", "example"), pick };
  const howToRead = answers.chart?.rows
    ? "The line is its boundary, and a hollow dot is a row that it gets wrong. The ring marks the worked row: click another dot to change it."
    : answers.caption;
  return [
    h(
      "section.card.verdict",
      { "data-verdict": verdict, "aria-label": "Verdict" },
      h("div", { role: "status" }, h("h1", {}, VERDICTS[verdict]), h("p.muted", {}, summary)),
      h("div.scores", {}, score("Training rows", scores.training), score("Unseen rows", scores.test), score("Always guessing", scores.baseline)),
      h("ul.notes", {}, notes.map((note) => h("li", {}, note))),
    ),
    card("What it has learnt", panel(answers, options), h("p.hint", {}, howToRead), error),
    card(
      "Loss",
      losses ? panel(losses, { colours: ["var(--loss)", "var(--gradient)"] }) : h("p.muted", {}, "The loss overflows at once, so there is no curve."),
      h("p.hint", {}, `Before this, the lecture works one step by hand on row ${options.worked}. That takes the row's loss from ${step[0]} to ${step[1]}.`),
    ),
  ];
}
