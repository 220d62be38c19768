// The explorer replays runs that were drawn ahead of time. Nothing is computed here.
const slider = byId("epoch");
const stops = JSON.parse(slider.dataset.stops);
const STOP_MS = 140;
let timer;

for (const film of runs.flatMap((run) => run.films)) {
  if (film.dots) film.dots = atob(film.dots);
  if (film.sheet) film.sheet = Object.assign(new Image(), { src: film.sheet, onload: () => drawRun() });
}

function drawFilm(panel, { sheet, lines, dots }, stop) {
  if (sheet?.naturalHeight) {
    const [canvas, side] = [panel.querySelector("canvas"), sheet.naturalHeight];
    canvas.width = canvas.height = side;
    canvas.getContext("2d").drawImage(sheet, -stop * side, 0);
  }
  if (lines) panel.querySelector(".line").setAttribute("d", lines[stop]);
  if (!dots) return;
  all("circle", panel).forEach((circle, row, circles) => {
    circle.setAttribute("cx", `${dots.charCodeAt(stop * circles.length + row) / 2.55}%`);
  });
}

function drawRun() {
  const chosen = +document.querySelector("#rates :checked").value;
  const [{ films, readings, marks }, stop] = [runs[chosen], +slider.value];
  const [curves, links] = [all("#losses .other"), films.filter((film) => film.link)];
  all(".film").forEach((panel, index) => drawFilm(panel, films[index], stop));
  all("#links path").forEach(({ style }, index) => {
    const [sign, width] = links[index].link[stop];
    Object.assign(style, { stroke: `var(--${sign})`, strokeWidth: width });
  });
  curves.forEach((curve, index) => curve.classList.toggle("chosen", index === chosen));
  all("#stories p").forEach((story, index) => story.toggleAttribute("hidden", index !== chosen));
  byId("so-far").firstChild.setAttribute("d", curves[chosen].getAttribute("d"));
  byId("losses").style.setProperty("--x", `${marks[stop][0] / 10}%`);
  byId("losses").style.setProperty("--y", `${marks[stop][1] / 10}%`);
  byId("epoch-name").textContent = stops[stop];
  byId("epoch-reading").textContent = readings[stop];
  slider.ariaValueText = `${stops[stop]}: ${readings[stop]}`;
  fillTo(slider, stop);
}

function halt() {
  timer = clearInterval(timer);
  byId("train").classList.remove("playing");
}

function replay() {
  if (slider.value === slider.max) slider.value = 0;
  byId("train").classList.add("playing");
  drawRun();
  timer = setInterval(() => {
    slider.stepUp();
    drawRun();
    if (slider.value === slider.max) halt();
  }, STOP_MS);
}

byId("train").addEventListener("click", () => (timer ? halt() : replay()));
byId("rates").addEventListener("change", drawRun);
slider.addEventListener("input", () => {
  halt();
  drawRun();
});
addEventListener("pageshow", drawRun); // by then a browser has put back the controls of a last visit
drawRun();
