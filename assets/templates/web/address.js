// The address names a view (#explore), a chapter (#loss), a beat (#loss.square) or a moment (#t=95).
const views = all(".view");

function show(chosen) {
  for (const view of views) view.hidden = view !== chosen;
  mark(all("#views a"), document.querySelector(`#views [href="#${chosen.id}"]`));
  if (chosen !== byId("watch")) video.pause();
}

function timeNamed(name) {
  const moment = /^t=(\d+(?::\d+){0,2}(?:\.\d+)?)s?$/.exec(name);
  if (moment) return moment[1].split(":").reduce((seconds, part) => 60 * seconds + +part, 0);
  const place = all("[data-place]").find(({ dataset }) => [dataset.place, encodeURI(dataset.place)].includes(name));
  return place && +place.dataset.start;
}

// A chapter starts a little before its first sentence. This serves too when there is no video.
const sentenceAt = (time) => sentences.find(({ dataset }) => dataset.seek >= time - SEEK_MARGIN);

function goToAddress() {
  const name = location.hash.slice(1);
  const time = timeNamed(name);
  show(views.find((view) => view.id === name) ?? byId("watch"));
  if (time === undefined) return;
  follow(true);
  bringIntoView(sentenceAt(time));
  if (isPresenting()) presentFrom(time);
  else seek(time, video.paused ? undefined : play);
}
addEventListener("hashchange", goToAddress);
goToAddress();

for (const link of all("a[data-seek]")) {
  link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.hash !== location.hash) history.pushState(null, "", link.hash);
    show(byId("watch"));
    playFrom(+link.dataset.seek);
    bringIntoView(sentenceAt(+link.dataset.seek));
  });
}

byId("share").addEventListener("click", async () => {
  history.replaceState(null, "", `#t=${+video.currentTime.toFixed(2)}`);
  try {
    await navigator.clipboard.writeText(location.href);
    flash(byId("copied"));
  } catch {
    flash(byId("not-copied")); // a page served without https has no clipboard
  }
});

byId("skip-ahead").addEventListener("click", () => {
  show(byId("watch"));
  sentences.find((sentence) => sentence.tabIndex === 0)?.focus();
});
