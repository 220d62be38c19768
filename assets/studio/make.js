// Step 5: the render, and all that comes of it.

import { button, card, clock, errorLine, fill, h, keyed, latest, live, notice, refresh } from "./dom.js";
import { radios } from "./fields.js";
import { ask, store } from "./store.js";

const QUALITIES = [["l", "480p draft"], ["m", "720p"], ["h", "1080p"], ["k", "4K"]];
const STAGES = { speaking: "Speaking", rehearsing: "Rehearsing", drawing: "Drawing", writing: "Writing the files" };
const VOICES = { synthetic: "synthetic voice", recorded: "your voice", mixed: "your voice and the synthetic one", none: "no voice" };
const FILES = {
  "index.html": "The lecture's page",
  "notes.pdf": "Notes",
  "worksheet.pdf": "Worksheet",
  "answers.pdf": "Answers",
  "lecture.mp4": "Video",
  "lecture.srt": "Captions",
};
const EXPORTS = [
  ["site", "Course site", ["site.zip"]],
  ["slides", "Slides", ["slides.pptx", "slides.pdf"]],
  ["moodle", "Moodle questions", ["questions.xml"]],
];
const order = { quality: "h", voiced: true }; // kept while another step is open
const isRunning = () => store.making.phase === "running";

export function makeStep() {
  let output, asked;
  const setOutput = (next) => ((output = next), refresh());
  const load = latest(() => ask("output").then(setOutput, () => {}));
  const page = h(
    "div.page.make",
    {},
    h(
      "div.stack",
      {},
      keyed(h("div.stack"), () => output?.isCurrent, () => output?.isCurrent === false && notice("note", "The lesson has changed since this was made. Making it again redraws only what changed.")),
      keyed(h("div.stack"), () => [output === undefined, output?.made, !output && isRunning()], () => screen(output)),
    ),
    h(
      "div.stack",
      {},
      renderCard(),
      keyed(h("div.stack"), () => output?.made, () => output && [filesCard(() => output, setOutput), uploadCard(output)]),
    ),
  );
  return live(page, () => {
    const now = `${store.state.revision} ${store.making.phase}`;
    if (now !== asked) load();
    asked = now;
  });
}

function screen(output) {
  if (!output) {
    const [title, words] = isRunning()
      ? ["Making your lecture", "You can go on with the other steps meanwhile."]
      : ["Your lecture will play here", "With it come a page, notes, a worksheet, captions and a thumbnail."];
    return h("div.screen", {}, output === null && h("div.empty", {}, h("h1", {}, title), h("p.muted", {}, words)));
  }
  const video = h("video", { controls: true, src: `out/lecture.mp4?${output.made}`, poster: `out/thumbnail.png?${output.made}`, "aria-label": "The lecture" });
  const chapter = ([title, seconds]) => button([h("code", {}, clock(seconds)), title], () => ((video.currentTime = seconds), video.play()), "chip");
  return [
    h("div.screen", {}, video),
    h("div.chips", {}, output.chapters.map(chapter)),
    h("p.hint", {}, `${clock(output.seconds)} at ${output.height}p, with ${VOICES[output.voice]}. It is in ${output.folder}`),
  ];
}

function renderCard() {
  const error = errorLine();
  const quality = radios("Quality", QUALITIES, (value) => (order.quality = value));
  quality.show(order.quality);
  const voice = h("input", { type: "checkbox", role: "switch", id: "voiced", checked: order.voiced, onchange: () => (order.voiced = voice.checked) });
  const act = async () => {
    try {
      store.making = await (isRunning() ? ask("cancel", {}, {}) : ask("make", {}, order));
      fill(error);
    } catch ({ message }) {
      fill(error, message);
    }
    refresh();
  };
  const main = live(button("", act), (element) => {
    element.className = isRunning() ? "" : "primary";
    element.textContent = isRunning() ? "Cancel" : "Make the lecture";
  });
  const status = keyed(h("div.stack.tight"), () => store.making, () => {
    const { phase, stage, share, message } = store.making;
    if (phase === "failed") return notice("fault", message);
    if (phase === "cancelled") return h("p.hint", { role: "status" }, "Cancelled. The next render goes on from the finished beats.");
    if (phase === "done") return h("p.status", { role: "status", "data-status": "recorded" }, "The lecture is ready.");
    return phase === "running" && [
      h("p.spread", {}, h("span", {}, STAGES[stage]), h("span.muted", {}, `${Math.floor(100 * share)}%`)),
      h("progress", { value: share, "aria-label": STAGES[stage] }),
    ];
  });
  const options = h("fieldset.stack", {}, quality, h("div.field.switch", {}, h("label", { for: "voiced" }, "With the voice"), voice));
  return card("Render", live(options, () => (options.disabled = isRunning())), status, main, error);
}

const link = (name, label) => h("a", { href: `out/${name}`, target: "_blank", download: !/\.(html|pdf)$/.test(name) && name }, label);

function filesCard(output, setOutput) {
  const error = errorLine();
  const exportRow = ([to, label, names]) => {
    let isBusy = false;
    const run = async () => {
      isBusy = true;
      fill(error);
      refresh();
      await ask("export", {}, { to }).then(setOutput, ({ message }) => fill(error, message));
      isBusy = false;
      refresh();
    };
    const isThere = () => names.every((name) => name in (output()?.files ?? {}));
    return keyed(h("li.spread"), () => [isBusy, isThere(), isRunning()], () => [
      h("span", {}, label),
      isThere()
        ? h("span.row", {}, names.map((name) => link(name, name)))
        : button(isBusy ? "Exporting…" : "Export", run, "small", { disabled: isBusy || isRunning(), "aria-label": `Export ${label}` }),
    ]);
  };
  const files = Object.entries(FILES).filter(([name]) => name in output().files);
  return card("For your class", h("div.links", {}, files.map(([name, label]) => link(name, label))), h("ul.exports", {}, EXPORTS.map(exportRow)), error);
}

function uploadCard({ upload }) {
  const copy = button("Copy", () => navigator.clipboard.writeText(upload).then(() => fill(copy, "Copied")), "small");
  return card(
    "YouTube",
    h("div.command", {}, h("code", {}, upload), copy),
    h("p.hint", {}, "Run this in a terminal. The first time, add --client and your OAuth client's file, to sign in."),
  );
}
