// Presenter mode plays one beat, muted, and waits on its last picture for the next key.
const { steps } = lecture;
const classes = document.body.classList;
const STOP_EARLY = 0.08; // seconds; stopping late would flash the start of the next beat
const LONGEST_GAP = 3; // seconds; more than this between two beats is a question's timer
let shown = -1; // the step that is playing or has settled
let wasMuted;

function present() {
  if (isPresenting()) return;
  wasMuted = video.muted;
  video.muted = true;
  classes.add("presenting");
  document.activeElement.blur();
  document.documentElement.requestFullscreen?.().catch(() => {}); // a course site's frame may refuse
  presentFrom(video.currentTime);
}

function leave() {
  if (!isPresenting()) return;
  video.pause();
  video.muted = wasMuted;
  classes.remove("presenting", "blank");
  byId("present").focus();
  if (document.fullscreenElement) document.exitFullscreen();
}

function announce(index, label = steps[index]?.label, chapter = steps[index]?.chapter ?? 0) {
  shown = index;
  classes.remove("blank");
  byId("place").textContent = label ?? byId("place").dataset.begin;
  byId("jump").selectedIndex = chapter;
}

function settle(index) {
  video.pause();
  announce(index);
  seek(steps[index]?.settled ?? 0);
}

// A chapter opens before its first beat, so that the next press plays that beat.
function openChapter(chapter) {
  if (!chapters[chapter]) return;
  video.pause();
  announce(steps.findLastIndex((step) => step.chapter < chapter), null, chapter);
  seek(+chapters[chapter].dataset.seek);
}

function presentFrom(time) {
  const chapter = chapters.findIndex((link) => Math.abs(link.dataset.seek - time) < SEEK_MARGIN);
  if (chapter >= 0) openChapter(chapter);
  else settle(steps.findLastIndex((step) => step.start <= time + SEEK_MARGIN));
}

function forward() {
  if (waiting) return;
  if (!video.paused || shown === steps.length - 1) return settle(shown);
  announce(shown + 1);
  const { start } = steps[shown];
  if (shown && start - video.currentTime > LONGEST_GAP) seek(start, play);
  else play();
}

const back = () => settle(Math.max(-1, shown - 1));
const openAhead = (count) => () => openChapter(byId("jump").selectedIndex + count);
const blank = () => classes.toggle("blank");
const stay = () => {};
// Clickers send the page keys, "b" or "." to blank the screen, and F5, which would reload.
const KEYS = {
  ArrowRight: forward, ArrowDown: forward, PageDown: forward, " ": forward,
  ArrowLeft: back, ArrowUp: back, PageUp: back, n: openAhead(1), p: openAhead(-1),
  Home: () => openChapter(0), b: blank, ".": blank, F5: stay, Escape: leave,
};

addEventListener("keydown", (event) => {
  const { key, target } = event;
  const action = /^[1-9]$/.test(key) ? () => openChapter(key - 1) : (KEYS[key] ?? KEYS[key.toLowerCase()]);
  const isForControl = key === " " && target.closest("#remote");
  if (!isPresenting() || !action || isForControl || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
});
for (const action of [present, leave, forward, back]) byId(action.name).addEventListener("click", action);
byId("jump").addEventListener("change", ({ target }) => {
  openChapter(target.selectedIndex);
  target.blur();
});
video.addEventListener("click", () => isPresenting() && forward());
whilePlaying(() => {
  if (isPresenting() && video.currentTime >= steps[shown]?.settled - STOP_EARLY) settle(shown);
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave());
