// Step 4: a teleprompter, one line at a time.

import { playingScenes, sceneLoader, titleOf } from "./beats.js";
import { button, clock, fill, h, isTyping, keyed, live, notice, refresh, waiting } from "./dom.js";
import { switchField } from "./fields.js";
import { openMicrophone } from "./microphone.js";
import { address, ask, inTurn, setting, unsaved } from "./store.js";

const STATUSES = { recorded: "Recorded", "out-of-date": "Out of date", missing: "Not recorded" };
const TOO_LOUD = 0.99;
let chosen = null; // a line's id, kept while another step is open
const unsent = new Set(); // takes that could not be saved: { line, sound, message }

export function recordStep(left) {
  let home = null; // the scene of the line on show, which is loaded first
  const slugs = () => playingScenes().map(({ slug }) => slug);
  const scenes = sceneLoader(() => slugs().toSorted((a, b) => (b === home) - (a === home)), left);
  const linesOf = (scene) => (scenes.get(scene)?.beats ?? []).filter((beat) => beat.text && !beat.skipped).map((beat) => ({ ...beat, scene }));
  const lines = () => slugs().flatMap(linesOf);
  const place = () => Math.max(0, lines().findIndex(({ id }) => id === chosen));
  const line = () => lines()[place()];

  const booth = { microphone: null, take: null, isSaving: false, trouble: null };
  const player = h("audio", { onplay: refresh, onpause: refresh });
  const choose = (next) => {
    if (!next || booth.take) return;
    player.pause();
    [chosen, home, booth.trouble] = [next.id, next.scene, null];
    refresh();
    const row = document.querySelector(".line[aria-current]");
    if (document.activeElement.matches(".line")) row.focus();
    row.scrollIntoView({ block: "nearest" });
  };
  const toDo = () => [...lines().slice(place() + 1), ...lines().slice(0, place())].find(({ status }) => status !== "recorded");

  async function keep(take) {
    unsent.delete(take);
    unsaved.add(take);
    [booth.isSaving, booth.trouble] = [true, null];
    refresh();
    try {
      await inTurn(() => ask("take", { beat: take.line.id, text: take.line.text }, take.sound));
      unsaved.delete(take);
    } catch ({ message }) {
      unsent.add(Object.assign(take, { message }));
    }
    scenes.forget(take.line.scene);
    booth.isSaving = false;
    refresh();
  }

  async function switchOn() {
    try {
      const microphone = await openMicrophone();
      if (left.aborted || booth.microphone) microphone.close();
      else booth.microphone = microphone;
      booth.trouble = null;
    } catch ({ name }) {
      booth.trouble = name === "NotAllowedError"
        ? "The browser may not use the microphone. Allow it, beside the address, and try again."
        : "No microphone can be opened. Plug one in, or close the program that is using it.";
    }
    refresh();
  }

  async function toggle() {
    if (booth.take) return booth.take.stop();
    if (!booth.microphone) await switchOn();
    if (!booth.microphone || !line() || booth.take) return;
    player.pause();
    const read = line();
    const take = (booth.take = { ...booth.microphone.record(), began: performance.now() });
    chosen = read.id;
    unsaved.add(take);
    refresh();
    const sound = await take.sound;
    unsaved.delete(take);
    booth.take = null;
    keep({ line: read, sound });
  }

  const takeAddress = (number) => address("take", { beat: line().id, number, made: line().takes[number] });
  const listen = (number = 0) => {
    if (booth.take || !line()?.takes.length) return;
    if (!player.paused && player.src.endsWith(takeAddress(number))) return player.pause();
    player.src = takeAddress(number);
    player.play().catch(() => {}); // it was paused before it began
  };
  const restore = async (number) => keep({ line: line(), sound: await (await fetch(takeAddress(number))).blob() });

  const moves = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };
  addEventListener("keydown", (event) => {
    if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.toLowerCase();
    if (event.key in moves) choose(lines()[place() + moves[event.key]]);
    else if (key === "r" && !event.repeat) toggle();
    else if (key === "l") listen();
    else if (key === "n") choose(toDo());
    else return;
    event.preventDefault();
  }, { signal: left });
  left.addEventListener("abort", () => {
    booth.take?.stop();
    booth.microphone?.close();
  });

  const isBusy = () => booth.isSaving || (line() && scenes.isStale(line().scene));
  const control = (key, onclick, kind, label, isPossible) =>
    live(button("", onclick, kind, { "aria-keyshortcuts": key }), (element) => {
      if (element.firstChild?.textContent !== label()) fill(element, label(), h("kbd", { "aria-hidden": "true" }, key));
      element.disabled = !line() || !isPossible();
    });
  const controls = h(
    "div.controls",
    {},
    control("R", toggle, "record", () => (booth.take ? "Stop" : line()?.takes.length ? "Retake" : "Record"), () => true),
    control("L", () => listen(), "", () => (player.paused ? "Listen" : "Pause"), () => !booth.take && line().takes.length),
    control("N", () => choose(toDo()), "", () => "Next to do", () => !booth.take && toDo()),
  );
  const prompter = keyed(h("div.prompter"), () => [line(), lines()[place() + 1]?.text, isBusy(), Boolean(booth.take)], () => {
    if (!line()) return waiting("Rehearsing the lecture…");
    const status = booth.take ? "Recording" : isBusy() ? "Saving…" : STATUSES[line().status];
    return [
      h("p.where", {}, h("span", {}, `Line ${place() + 1} · ${titleOf(line())}`), h("span.status", { role: "status", "data-status": booth.take ? "live" : line().status }, status)),
      h("p.current", { lang: setting("youtube", "language") }, line().text),
      line().status === "out-of-date" && h("p.hint", {}, "Its words or numbers have changed since it was recorded. The old take is kept."),
      h("p.next", {}, lines()[place() + 1]?.text ?? "That is the last line."),
    ];
  });
  const earlier = keyed(h("div.earlier"), () => [line()?.id, line()?.takes], () =>
    line()?.takes.slice(1).map((_, n, all) =>
      h("span.chip", {}, `Take ${all.length - n}`, button("Listen", () => listen(n + 1), "link"), button("Use it", () => restore(n + 1), "link")),
    ),
  );
  const faults = () => slugs().map((slug) => scenes.get(slug)?.fault).filter(Boolean);
  const troubles = keyed(h("div.stack"), () => [booth.trouble, faults(), [...unsent]], () => [
    [booth.trouble, ...new Set(faults())].map((trouble) => trouble && notice("fault", trouble)),
    [...unsent].map((take) => unsentNotice(take, keep)),
  ]);
  const stage = live(h("section.card.booth", { "aria-label": "Teleprompter" }, prompter, meter(booth, switchOn, left), controls, earlier, player), (element) =>
    element.classList.toggle("live", Boolean(booth.take)),
  );
  const page = h("div.page.record", {}, lineList(scenes, linesOf, lines, line, choose), h("div.stack", {}, troubles, stage));
  return live(page, scenes.update);
}

function unsentNotice(take, keep) {
  const discard = () => (unsent.delete(take), unsaved.delete(take), refresh());
  return notice(
    "fault",
    `This take of “${titleOf(take.line)}” is not saved. ${take.message}`,
    button("Try again", () => keep(take)),
    h("a.button", { href: URL.createObjectURL(take.sound), download: take.line.id }, "Download it"),
    button("Discard it", discard, "quiet"),
  );
}

function meter(booth, switchOn, left) {
  const bar = h("div.meter", { role: "meter", "aria-label": "Microphone level", "aria-valuemax": 100 });
  const words = h("span.muted");
  const test = button("Test the microphone", switchOn, "link");
  let shown = 0, loudAt = -Infinity;
  const draw = (now) => {
    if (left.aborted) return;
    requestAnimationFrame(draw);
    if (!booth.microphone) return;
    const level = booth.microphone.level();
    if (level > TOO_LOUD) loudAt = now;
    shown = Math.max(level, shown - 0.015);
    bar.style.setProperty("--level", shown);
    bar.ariaValueNow = Math.round(100 * shown);
    test.hidden = true;
    const time = booth.take && clock(Math.max(0, now - booth.take.began) / 1000);
    words.textContent = now - loudAt < 1500 ? "Too loud: move back a little" : time || booth.microphone.name;
  };
  requestAnimationFrame(draw);
  return h("div.level", {}, bar, words, test);
}

function lineList(scenes, linesOf, lines, line, choose) {
  const count = (status) => lines().filter((other) => other.status === status).length;
  const isWhole = () => playingScenes().every(({ slug }) => scenes.get(slug));
  const progress = live(h("div.stack.tight"), (element) =>
    fill(
      element,
      h("h2", {}, `${count("recorded")} of ${isWhole() ? lines().length : "…"} lines recorded`),
      h("progress", { value: count("recorded"), max: lines().length || 1, "aria-label": "Lines recorded" }),
      h("p.key", {}, Object.entries(STATUSES).slice(1).map(([status, name]) => h("span.status", { "data-status": status }, `${count(status)} ${name.toLowerCase()}`))),
    ),
  );
  const mix = keyed(h("div.stack"), () => Boolean(setting("voice", "recordings")), () =>
    setting("voice", "recordings")
      ? switchField("The synthetic voice says the rest", ["voice", "mix"])
      : h("p.hint", {}, "This step is optional. The synthetic voice says any line that you don't record."),
  );
  const row = (each) =>
    button(h("span", {}, each.text), () => choose(each), "line status", {
      "data-status": each.status,
      "data-focus": each.id,
      "aria-current": each.id === line().id && "true",
      "aria-label": `${STATUSES[each.status]}: ${each.text}`,
      tabindex: each.id === line().id ? 0 : -1,
    });
  const scene = ({ slug, title }) =>
    keyed(h("div"), () => [linesOf(slug), Boolean(scenes.get(slug)), line()?.scene === slug && line().id], () => [
      h("h3", {}, title),
      scenes.get(slug) ? linesOf(slug).map(row) : waiting("Rehearsing…"),
    ]);
  const list = keyed(h("nav.lines", { "aria-label": "Lines" }), playingScenes, () => playingScenes().map(scene));
  return h("div.card.line-list", {}, progress, mix, list);
}
