// Playback stops where a question's timer starts, and waits for an answer.
const questions = all(".question");
const answered = new Set();
let lastTime = 0;

function putAway() {
  if (questions.some((question) => question.contains(document.activeElement))) byId("play").focus();
  for (const question of questions) question.hidden = true;
}

whilePlaying(() => {
  const isDue = ({ dataset }) => lastTime < dataset.pause && dataset.pause <= video.currentTime;
  const due = questions.find((question) => isDue(question) && !answered.has(question));
  lastTime = video.currentTime;
  if (!due || isPresenting()) return;
  video.pause();
  due.hidden = false;
  due.focus();
});
video.addEventListener("play", putAway);
video.addEventListener("seeking", () => {
  lastTime = video.currentTime; // a question that is jumped over is not put
  putAway();
});

for (const [number, question] of questions.entries()) {
  const part = (name) => question.querySelector(name);
  const choices = all(".choice", question);

  function answer(chosen) {
    const right = part("[data-right]");
    answered.add(question);
    for (const choice of choices) choice.disabled = true;
    for (const sentence of all(`[data-answers="${number}"]`)) sentence.classList.remove("unseen");
    part(".why .right").hidden = chosen !== right;
    part(".why .wrong").hidden = chosen === right;
    right.classList.add("right");
    chosen.classList.toggle("wrong", chosen !== right);
    part(".pass").hidden = true;
    part(".why").hidden = part(".go-on").hidden = false;
    part(".go-on").focus();
  }

  for (const choice of choices) choice.addEventListener("click", () => answer(choice));
  part(".pass").addEventListener("click", play);
  // The timer has been waited out already, so it is left out where that costs no download.
  part(".go-on").addEventListener("click", () => (canSeek() ? seek(+question.dataset.resume, play) : play()));
}
