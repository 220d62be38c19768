// The frame round the five steps: the bar, undo, and what has gone wrong with the file.

import { button, fill, h, isTyping, keyed, live, notice, refresh } from "./dom.js";
import { editStep } from "./edit.js";
import { makeStep } from "./make.js";
import { recordStep } from "./record.js";
import { startStep } from "./start.js";
import { ask, edit, follow, inTurn, lesson, reload, store, unsaved } from "./store.js";
import { tuneStep } from "./tune.js";

const STEPS = { start: startStep, tune: tuneStep, edit: editStep, record: recordStep, make: makeStep };
let refusal = null; // of the last undo or redo
let dismissed = 0; // the outside save whose notice has been closed

const step = () => (lesson() && Object.hasOwn(STEPS, location.hash.slice(1)) ? location.hash.slice(1) : "start");
const named = (keys) => keys.map((key) => key.join(".")).join(", ");

function report(work) {
  refusal = null;
  work.catch((error) => (refusal = error.message)).then(refresh);
}

const takeBack = (way) => report(inTurn(() => ask(way, {}, {})));

function historyButton(way, label) {
  return live(button(label, () => takeBack(way), "quiet"), (element) => {
    const keys = store.state[way];
    element.disabled = !keys || Boolean(store.state.fault);
    element.title = keys ? `${label} the change to ${named(keys)}` : "";
  });
}

function bar() {
  const link = (name, place) =>
    live(h("a", {}, h("b", { "aria-hidden": "true" }, place + 1), name[0].toUpperCase() + name.slice(1)), (a) => {
      if (lesson() || !place) a.href = `#${name}`;
      a.ariaCurrent = name === step() ? "step" : null;
      a.classList.toggle("working", name === "make" && store.making.phase === "running");
    });
  const file = live(h("span.file"), (span) => {
    span.title = store.state.path;
    const name = store.state.path.split(/[\\/]/).slice(-2).join("/");
    fill(span, lesson() && !store.state.fault && !store.isOffline && `Saved in ${name}`);
  });
  return h(
    "header",
    {},
    h("span.brand", {}, h("img", { src: "icon.svg", alt: "" }), "nnlecture"),
    h("nav", { "aria-label": "Steps" }, Object.keys(STEPS).map(link)),
    h("div.history", {}, file, historyButton("undo", "Undo"), historyButton("redo", "Redo")),
  );
}

function notices() {
  const { fault, overwritten, outside } = store.state;
  const close = (forget) => button("Close", () => (forget(), refresh()), "quiet");
  if (store.isOffline) {
    return notice("fault", "The studio has stopped, and all that was saved is in the lesson file. To go on, run “nnlecture studio” again and open the new address.");
  }
  return [
    fault && notice("fault", `${fault}\n\nMend the file in your editor. The studio goes on as soon as you save it.`),
    refusal && notice("fault", refusal, close(() => (refusal = null))),
    !fault && overwritten.length > 0 && dismissed !== outside &&
      notice(
        "note",
        `Another editor's save took back your change to ${named(overwritten.map(([key]) => key))}.`,
        button("Put it back", () => report(edit(() => overwritten))),
        close(() => (dismissed = outside)),
      ),
  ];
}

function paint(body) {
  for (const [name, colour] of Object.entries(store.state.colours)) {
    document.documentElement.style.setProperty(`--${name}`, colour);
  }
  document.documentElement.style.colorScheme = lesson()?.settings.style.theme ?? "dark";
  document.title = lesson() ? `${lesson().settings.title} · nnlecture studio` : "nnlecture studio";
  body.querySelector("main").inert = Boolean(store.state.fault);
}

let leaving = new AbortController(); // tells a step that it has been left

function openStep() {
  leaving.abort();
  leaving = new AbortController();
  return store.state.fault && !lesson() ? null : STEPS[step()](leaving.signal);
}

addEventListener("hashchange", refresh);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping(event)) return;
  event.preventDefault();
  takeBack(key === "y" || event.shiftKey ? "redo" : "undo");
});

await reload();
const troubles = () => [store.isOffline, store.state.fault, store.state.overwritten, refusal, dismissed];
const place = () => [step(), store.state.path, Boolean(lesson()), !lesson() && store.state.fault];
fill(document.body, bar(), keyed(h("div.notices"), troubles, notices), keyed(h("main"), place, openStep));
live(document.body, paint);
follow();
