// The transcript follows the video until the reader moves it, and is one stop for the Tab key.
const sentences = all("#transcript [data-seek]");
const chapters = all("#chapters [data-seek]");
const SEEK_MARGIN = 0.01; // seconds; browsers round the time of a seek down
let isFollowing = true;

const reached = (elements) =>
  elements.findLast((element) => element.dataset.seek <= video.currentTime + SEEK_MARGIN);

function mark(elements, current) {
  for (const element of elements) element.ariaCurrent = element === current ? "true" : null;
}

function makeTabStop(chosen) {
  for (const sentence of sentences) sentence.tabIndex = sentence === chosen ? 0 : -1;
}

function bringIntoView(element) {
  const isCalm = matchMedia("(prefers-reduced-motion)").matches;
  element?.scrollIntoView({ block: "center", behavior: isCalm ? "instant" : "smooth" });
}

function follow(wanted) {
  isFollowing = wanted;
  byId("follow").hidden = wanted || !video.played.length;
}

function playFrom(time) {
  follow(true);
  seek(time, play);
}

function keepUp() {
  const sentence = reached(sentences);
  mark(chapters, reached(chapters));
  byId("follow").hidden = isFollowing;
  if (!sentence || sentence.ariaCurrent) return;
  mark(sentences, sentence);
  sentence.classList.remove("unseen");
  if (!sentences.includes(document.activeElement)) makeTabStop(sentence);
  if (isFollowing) bringIntoView(sentence);
}
video.addEventListener("timeupdate", keepUp);
makeTabStop(sentences[0]);

// Scrolling by wheel, finger, scroll bar or key, or opening a derivation, takes the transcript over.
for (const gesture of ["wheel", "touchmove", "pointerdown", "keydown", "toggle"]) {
  byId("reading").addEventListener(gesture, (event) => {
    const isChoosing = event.target.closest("#about, #follow") && gesture.endsWith("down");
    if (!isChoosing) follow(false);
  }, { capture: true, passive: true });
}
video.addEventListener("play", () => video.currentTime || all("details[open]").length || follow(true));
byId("follow").addEventListener("click", () => {
  const sentence = reached(sentences) ?? sentences[0];
  sentence.focus({ preventScroll: true });
  follow(true);
  bringIntoView(sentence);
});

byId("to-chapters").addEventListener("click", () => {
  byId("reading").scrollTo({ top: 0 });
  (reached(chapters) ?? chapters[0]).focus();
});

for (const sentence of sentences) {
  sentence.addEventListener("click", () => getSelection().isCollapsed && playFrom(+sentence.dataset.seek));
  sentence.addEventListener("focus", () => makeTabStop(sentence));
}

const firstOf = (section) => section?.querySelector("[data-seek]");
const MOVES = {
  ArrowDown: (index) => sentences[index + 1],
  ArrowUp: (index) => sentences[index - 1],
  PageDown: (index) => firstOf(sentences[index].closest("section").nextElementSibling),
  PageUp: (index) => firstOf(sentences[index - 1]?.closest("section")),
  Home: () => sentences[0],
  End: () => sentences.at(-1),
};
byId("transcript").addEventListener("keydown", (event) => {
  const index = sentences.indexOf(event.target);
  if (index < 0) return;
  if (event.key === "Enter") playFrom(+event.target.dataset.seek);
  if (!MOVES[event.key]) return;
  event.preventDefault();
  MOVES[event.key](index)?.focus();
});

function stepBy(count) {
  const sentence = sentences[sentences.indexOf(reached(sentences)) + count];
  if (sentence) seek(+sentence.dataset.seek, video.paused ? undefined : play);
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (isPresenting() || byId("watch").hidden || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key === " " && !target.closest("button, select, summary")) togglePlay();
  else if (key === "ArrowRight" && !target.closest("select")) stepBy(1);
  else if (key === "ArrowLeft" && !target.closest("select")) stepBy(-1);
  else return;
  event.preventDefault();
});
