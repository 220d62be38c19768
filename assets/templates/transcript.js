const video = document.querySelector("video");
const sentences = [...document.querySelectorAll("#transcript [data-seek]")];
const chapters = [...document.querySelectorAll("nav [data-seek]")];
const READER_PAUSE_MS = 5000; // how long the transcript stays where the reader has scrolled it
let scrolledAt = -Infinity;

// A page opened from a folder may not fetch a caption file, so the cues are added here.
const captions = video.addTextTrack("captions", "Captions", document.documentElement.lang);
for (const [start, end, text] of lecture.cues) captions.addCue(new VTTCue(start, end, text));
captions.mode = "showing";

// The browser's controls would cover the poster's formula, so they wait until the poster has gone.
const start = document.getElementById("start");
video.controls = start.hidden = false;
for (const element of [start, video]) element.addEventListener("click", () => start.hidden || video.play());
for (const event of ["play", "seeking", "error"]) {
  video.addEventListener(event, () => {
    if (start.hidden) return;
    video.controls = !document.body.classList.contains("presenting");
    if (document.activeElement === start) video.focus();
    start.hidden = true;
  });
}

// Mark the last of the elements that the video has reached. Return it if that is a change.
function markCurrent(elements) {
  // The margin is for browsers that round the time of a seek down.
  const current = elements.findLast((element) => element.dataset.seek <= video.currentTime + 0.01);
  if (current?.hasAttribute("aria-current")) return undefined;
  for (const element of elements) element.removeAttribute("aria-current");
  current?.setAttribute("aria-current", "true");
  return current;
}

video.addEventListener("timeupdate", () => {
  markCurrent(chapters);
  const sentence = markCurrent(sentences);
  if (sentence && performance.now() - scrolledAt > READER_PAUSE_MS) {
    sentence.scrollIntoView({ block: "center", behavior: "smooth" });
  }
});

for (const gesture of ["wheel", "touchmove", "toggle"]) {
  addEventListener(gesture, () => (scrolledAt = performance.now()), { capture: true, passive: true });
}

for (const element of [...chapters, ...sentences]) {
  element.addEventListener("click", () => {
    video.currentTime = element.dataset.seek;
    video.play();
  });
}
for (const sentence of sentences) {
  sentence.addEventListener("keydown", (event) => event.key === "Enter" && sentence.click());
}
