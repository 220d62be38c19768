// Step 3: each beat as a still with its words.

import { isSkipped, playingScenes, sceneLoader, titleOf } from "./beats.js";
import { button, counted, errorLine, filePicker, fill, h, isTyping, keyed, latest, live, notice, refresh, waiting } from "./dom.js";
import { addPicture, attempt, field, switchField } from "./fields.js";
import { lookPanel } from "./look.js";
import { ask, given, lesson, setting, store } from "./store.js";

const ADDED = ["outline", "add"];
const chosen = { scene: null, beat: null }; // kept while another step is open

export function editStep(left) {
  if (!lesson().scenes.some(({ slug }) => slug === chosen.scene)) chosen.scene = playingScenes()[0].slug;
  const scenes = sceneLoader(() => (isSkipped(chosen.scene) ? [] : [chosen.scene]), left);
  const beats = () => (!isSkipped(chosen.scene) && scenes.get(chosen.scene)?.beats) || [];
  const current = () => beats().find(({ id }) => id === chosen.beat) ?? beats()[0];
  const stills = stillLoader(() => [current(), ...beats()].filter(Boolean), left);

  const move = (by) => {
    chosen.beat = (beats()[beats().indexOf(current()) + by] ?? current())?.id;
    refresh();
    const row = document.querySelector(".beat[aria-current]");
    if (document.activeElement.matches(".beat, body")) row?.focus();
    row?.scrollIntoView({ block: "nearest" });
  };
  addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!by || isTyping(event) || event.target.matches("input, video")) return;
    event.preventDefault();
    move(by);
  }, { signal: left });

  const bench = keyed(
    h("div.stack.bench"),
    () => [current()?.id, current()?.added, chosen.scene, isSkipped(chosen.scene), !current() && scenes.get(chosen.scene)?.fault],
    () => {
      if (current()) return workbench(current, beats, stills, () => scenes.isStale(chosen.scene));
      if (isSkipped(chosen.scene)) return h("div.screen", {}, h("p.muted", {}, "This scene is left out. Switch it on to see its beats."));
      const scene = scenes.get(chosen.scene);
      return scene ? notice("fault", scene.fault ?? "This scene has no beats.") : h("div.screen", {}, waiting("Rehearsing the scene…"));
    },
  );
  const fault = () => current() && scenes.get(chosen.scene).fault;
  const page = h(
    "div.page.edit",
    {},
    h("nav.outline", { "aria-label": "Scenes and beats" }, keyed(h("div"), () => lesson().scenes, () => lesson().scenes.map((scene) => sceneRow(scene, beats, current, stills)))),
    h("div.stack", {}, keyed(h("div.stack"), fault, () => fault() && notice("fault", fault())), bench, cutNotes()),
    h("div.stack.look", {}, lookPanel()),
  );
  return live(page, () => {
    scenes.update();
    if (!scenes.isStale(chosen.scene)) stills.update();
  });
}

function cutNotes() {
  const cuts = () => lesson().cuts.map((note) => note.replace("outline.skip: ", ""));
  const details = () =>
    h("details", {}, h("summary.muted", {}, `${counted(cuts().length, "note")} on what you have skipped`), h("ul.notes", {}, cuts().map((note) => h("li", {}, note))));
  return keyed(h("div.stack"), cuts, () => cuts().length > 0 && details());
}

// Draws the stills of the beats that `wanted` lists, in that order. An old one stays until then.
function stillLoader(wanted, left) {
  const stills = new Map(); // by beat: { url, fault, look }
  const isStale = ({ id }) => stills.get(id)?.look !== lesson().look;
  const drawing = new Set();
  const draw = async (beat, query) => {
    if (!beat || drawing.has(beat.id) || left.aborted || store.state.fault) return;
    const { look } = lesson();
    drawing.add(beat.id);
    const still = await ask("still", { beat: beat.id, ...query }).then((png) => ({ url: URL.createObjectURL(png) }), ({ message }) => ({ fault: message }));
    drawing.delete(beat.id);
    URL.revokeObjectURL(stills.get(beat.id)?.url);
    stills.set(beat.id, { ...still, look });
    refresh();
  };
  // The one on the bench never waits for a thumbnail.
  const first = latest(() => draw(wanted().slice(0, 1).find(isStale)));
  const rest = latest(() => !isStale(wanted()[0] ?? {}) && draw(wanted().find(isStale), { together: 1 }));
  left.addEventListener("abort", () => stills.forEach(({ url }) => URL.revokeObjectURL(url)));
  return { get: ({ id }) => stills.get(id), isStale, update: () => (first(), rest()) };
}

function stillOf(beat, stills, alt) {
  return live(h("img", { alt }), (image) => {
    const url = stills.get(beat)?.url;
    if (url && image.src !== url) image.src = url;
    image.hidden = !url;
  });
}

function playsSwitch(label, name, more) {
  const others = () => setting("outline", "skip").filter((other) => other.trim().toLowerCase() !== name);
  const valueOf = (plays) => (plays ? (others().length ? others() : null) : [...others(), name]);
  return switchField(label, ["outline", "skip"], { isOn: () => !isSkipped(name), valueOf, ...more });
}

function sceneRow({ slug, title }, beats, current, stills) {
  const isOpen = () => chosen.scene === slug;
  const open = button(title, () => ((chosen.scene = slug), refresh()), "scene-title");
  const row = (first) => {
    const beat = () => beats().find(({ id }) => id === first.id) ?? first;
    const words = live(h("span.words"), (span) => fill(span, h("strong", {}, titleOf(beat())), h("span", {}, beat().text)));
    const choose = () => ((chosen.beat = first.id), refresh());
    return live(button([h("span.thumb", {}, stillOf(first, stills, "")), words], choose, "beat", { "data-focus": first.id }), (element) => {
      element.ariaCurrent = first.id === current()?.id ? "true" : null;
      element.tabIndex = element.ariaCurrent ? 0 : -1;
      element.classList.toggle("skipped", isSkipped(first.id));
      element.classList.toggle("own", beat().own !== null);
    });
  };
  const list = keyed(h("div.beats"), () => isOpen() && beats().map(({ id }) => id), () => isOpen() && beats().map(row));
  return live(h("div.scene", {}, h("div.scene-head", {}, open, playsSwitch(h("span.unseen", {}, `Play ${title}`), slug)), list), (element) => {
    open.ariaExpanded = String(isOpen());
    element.classList.toggle("skipped", isSkipped(slug));
  });
}

function workbench(current, beats, stills, isStale) {
  const first = current();
  const beat = () => (current()?.id === first.id ? current() : first);
  const error = errorLine();
  const added = () => [given(...ADDED) ?? []].flat();
  const withAdded = (changes) => {
    const entries = Object.entries({ ...added()[first.added], ...changes }).filter(([, value]) => value);
    return [[ADDED, added().with(first.added, Object.fromEntries(entries))]];
  };
  const addBeat = async () => {
    const after = first.added === null ? first.id : added()[first.added].after;
    const place = added().filter((other) => other.after === after).length + 1;
    if (!(await attempt(error, () => [[ADDED, [...added(), { after, say: "Your words go here." }]]]))) return;
    chosen.beat = `${after}-added${place > 1 ? `-${place}` : ""}`;
    chosen.isNew = true;
  };
  const removeBeat = () => {
    chosen.beat = beats()[beats().indexOf(beat()) - 1]?.id;
    attempt(error, () => [[ADDED, added().length > 1 ? added().toSpliced(first.added, 1) : null]]);
  };
  const { screen, play } = player(first, stills);
  return [
    screen,
    h(
      "div.toolbar",
      {},
      play,
      h("div.beat-name", {}, h("h1", {}, titleOf(first)), h("code", {}, first.id)),
      first.added === null ? playsSwitch("In the lecture", first.id) : button("Remove this beat", removeBeat),
      button("Add a beat after", addBeat),
    ),
    error,
    wordsField(beat, added, withAdded),
    live(h("p.said"), (p) => {
      fill(p, beat().text === beat().template ? null : [h("span.label", {}, "It says"), beat().text]);
      p.ariaBusy = String(isStale());
    }),
    first.added !== null && exhibit(() => added()[first.added] ?? {}, withAdded),
  ];
}

function wordsField(beat, added, withAdded) {
  const { id, added: place } = beat();
  const input = h("textarea.script", { rows: 3 });
  const key = ["narration", id];
  const own = () => (place === null ? setting(...key) : added()[place]?.say);
  const show = () => {
    const words = own() ?? beat().template;
    const isEmptied = document.activeElement === input && !input.value.trim();
    if (input.value !== words && !isEmptied) input.value = words;
  };
  const values = () => (place === null ? [[key, input.value.trim() ? input.value : null]] : withAdded({ say: input.value }));
  const insert = (name) => {
    input.focus();
    input.setRangeText(`{${name}}`, input.selectionStart, input.selectionEnd, "end");
    input.dispatchEvent(new Event("input"));
  };
  const chip = ([name, value]) => button([h("code", {}, `{${name}}`), h("span", {}, value)], () => insert(name), "chip", { title: value });
  const error = errorLine();
  const reset = button("Go back to the script's words", () => attempt(error, () => [[key, null]]), "link");
  input.addEventListener("blur", refresh);
  if (chosen.isNew && place !== null) requestAnimationFrame(() => (input.focus(), input.select(), (chosen.isNew = false)));
  return [
    field("Words", input, { show, values, pause: 500 }),
    h(
      "div.chips",
      {},
      keyed(h("span"), () => beat().placeholders, () => Object.entries(beat().placeholders).map(chip)),
      live(reset, () => (reset.hidden = place !== null || !own())),
    ),
    error,
  ];
}

// What a beat of one's own shows.
function exhibit(own, withAdded) {
  const error = errorLine();
  const input = h("input.formula", { type: "text", placeholder: "L = (y - \\hat{y})^2", spellcheck: "false" });
  const show = () => input.value !== (own().formula ?? "") && (input.value = own().formula ?? "");
  const values = () => withAdded({ formula: input.value.trim() && input.value, image: null });
  const picture = keyed(h("div.row"), () => own().image, () => [
    filePicker("Or a picture", ".png,.jpg,.jpeg", (file) => addPicture(error, file, (image) => withAdded({ image, formula: null }))),
    own().image && [h("span.muted", {}, own().image), button("Remove", () => attempt(error, () => withAdded({ image: null })), "link")],
  ]);
  return [field("A formula to show, in LaTeX", input, { show, values, pause: 900, beside: picture }), error];
}

function player(beat, stills) {
  const video = h("video", { controls: true, hidden: true, onended: () => stop() });
  const status = h("div.over");
  let playing = null; // the revision whose clip is asked for or on show
  const stop = () => {
    video.pause();
    URL.revokeObjectURL(video.src);
    [video.hidden, playing] = [true, null];
    fill(status);
    refresh();
  };
  const start = async (query = {}) => {
    const mine = (playing = { revision: store.state.revision });
    fill(status, waiting("Drawing and speaking the beat…"));
    refresh();
    try {
      const clip = await ask("clip", { beat: beat.id, ...query });
      if (playing !== mine || !video.isConnected) return;
      [video.src, video.hidden] = [URL.createObjectURL(clip), false];
      fill(status);
      video.play().catch(() => {}); // the browser may want a click on its own controls
    } catch ({ message }) {
      stop();
      fill(status, notice("fault", message, !query.silent && button("Play without sound", () => start({ silent: 1 }))));
    }
  };
  const play = live(button("", () => (playing ? stop() : start()), "primary play"), (element) => {
    if (playing && playing.revision !== store.state.revision && !video.hidden) return stop();
    fill(element, playing ? "Stop" : "Play");
  });
  const note = keyed(h("div.over"), () => [Boolean(stills.get(beat)), stills.get(beat)?.fault], () => {
    const still = stills.get(beat);
    return still ? still.fault && notice("fault", still.fault) : waiting("Drawing the still…");
  });
  const screen = live(h("div.screen", {}, stillOf(beat, stills, "The picture on which this beat ends"), note, video, status), (element) => {
    element.ariaBusy = String(stills.isStale(beat));
    element.classList.toggle("skipped", isSkipped(beat.id));
  });
  return { screen, play };
}
