// The video and its controls. Every jump goes through `seek`.
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const video = document.querySelector("video");
const isPresenting = () => document.body.classList.contains("presenting");
const NOTICE_MS = 3000;
let waiting; // the last jump asked for, until the video can make it
let wasFetched = false;

const canSeek = () => video.seekable.length > 0 && video.seekable.end(0) > 0;
const play = () => video.play().catch(() => {}); // being interrupted or held back is no fault
const togglePlay = () => (video.paused ? play() : video.pause());

function seek(time, then) {
  waiting = () => {
    waiting = undefined;
    video.currentTime = time;
    then?.();
  };
  jumpIfAble();
}

function jumpIfAble() {
  if (!waiting || !video.readyState) return;
  if (canSeek()) waiting();
  else if (!wasFetched) fetchWhole();
}

// A server with no range requests lets a video play only from its start. A copy in memory can jump.
function fetchWhole() {
  const [notice, request] = [byId("fetching"), new XMLHttpRequest()];
  wasFetched = true;
  video.pause();
  notice.hidden = false;
  byId("cannot-jump").hidden = true;
  request.responseType = "blob";
  request.onprogress = ({ loaded, total }) => total && (notice.lastElementChild.value = loaded / total);
  request.onloadend = () => {
    notice.hidden = true;
    if (request.status === 200) return (video.src = URL.createObjectURL(request.response));
    [waiting, wasFetched] = [undefined, false];
    byId("cannot-jump").hidden = false;
  };
  request.open("GET", video.src);
  request.send();
}
video.addEventListener("loadedmetadata", jumpIfAble);

const showFailure = () => (byId("no-video").hidden = !video.error);
video.addEventListener("error", showFailure);
showFailure();

// Calls back on each frame of playback. A hidden window gets no frames, but still gets timeupdate.
function whilePlaying(callback) {
  const check = () => video.paused || video.seeking || callback();
  let request;
  function everyFrame() {
    cancelAnimationFrame(request);
    check();
    if (!video.paused) request = requestAnimationFrame(everyFrame);
  }
  video.addEventListener("play", everyFrame);
  video.addEventListener("timeupdate", check);
}

function flash(notice) {
  notice.hidden = false;
  setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

function fillTo(slider, value) {
  slider.value = value;
  slider.style.setProperty("--done", slider.value / slider.max);
}

function showTime(seconds) {
  const clock = new Date(1000 * seconds).toISOString().slice(seconds < 3600 ? 14 : 12, 19);
  fillTo(byId("scrubber"), seconds);
  byId("scrubber").ariaValueText = byId("clock").firstChild.textContent = clock;
}
video.addEventListener("timeupdate", () => waiting || showTime(video.currentTime));
byId("scrubber").addEventListener("input", ({ target }) => {
  showTime(+target.value);
  seek(+target.value, video.paused ? undefined : play);
});

for (const event of ["play", "pause", "emptied"]) {
  video.addEventListener(event, () => byId("play").classList.toggle("playing", !video.paused));
}
byId("play").addEventListener("click", togglePlay);
video.addEventListener("click", () => isPresenting() || togglePlay());
byId("speed").addEventListener("change", ({ target }) => {
  video.playbackRate = video.defaultPlaybackRate = target.value;
});

function onSwitch(button, apply) {
  button.addEventListener("click", () => {
    const isOn = button.ariaPressed !== "true";
    button.ariaPressed = isOn;
    apply(isOn);
  });
}
onSwitch(byId("sound"), (isOn) => (video.muted = !isOn));
onSwitch(byId("captions"), (isOn) => (byId("caption").hidden = !isOn));

// The track only keeps time. Its words go under the picture, where they cover nothing.
const track = video.addTextTrack("captions", byId("captions").title, document.documentElement.lang);
for (const [start, end, text] of lecture.cues) track.addCue(new VTTCue(start, end, text));
function showCaption() {
  const cue = video.played.length || video.currentTime ? track.activeCues[0] : undefined;
  byId("caption").textContent = cue?.getCueAsHTML().textContent ?? "";
}
track.addEventListener("cuechange", showCaption);
video.addEventListener("timeupdate", showCaption);

byId("enlarge").hidden = !document.fullscreenEnabled;
byId("enlarge").addEventListener("click", () => {
  if (document.fullscreenElement) document.exitFullscreen();
  else byId("stage").requestFullscreen();
});
