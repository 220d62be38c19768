// Each box comes with the range that passes and the ranges of the usual slips. This only compares.
const boxes = all(".box");

// Takes a decimal comma, any minus sign, and a power of ten as 1e-5, 1×10^-5 or 1×10⁻⁵.
function numberIn(text) {
  const plain = text.replace(/10(?=[⁻⁰¹²³⁴-⁹])/, "10^").normalize("NFKC").replace(/\s/g, "");
  const typed = plain.replace(/[−–]/g, "-").replace(",", ".").replace(/[×x*]10\^/, "e");
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed) ? +typed : NaN;
}

function isWithin(range, value) {
  const [low, high] = JSON.parse(range);
  return low <= value && value <= high;
}

for (const box of boxes) {
  const part = (name) => box.querySelector(name);
  const input = part("input");

  function tell(remark) {
    for (const other of all(".feedback p", box)) other.hidden = other !== remark;
  }

  function solve() {
    box.classList.add("solved");
    input.readOnly = true;
    input.ariaInvalid = false;
    part(".reveal").hidden = true;
    for (const operand of all(`[data-from="${box.dataset.name}"]`)) delete operand.dataset.from;
    byId("solved").value = all(".box.solved").length;
    byId("all-solved").hidden = byId("solved").value < boxes.length;
  }

  function moveOn() {
    const open = (other) => !other.classList.contains("solved");
    const next = boxes.slice(boxes.indexOf(box)).find(open) ?? boxes.find(open);
    (next?.querySelector("input") ?? byId("all-solved")).focus();
  }

  function check() {
    if (input.readOnly) return true;
    const value = numberIn(input.value);
    if (isWithin(box.dataset.passes, value)) {
      tell(part(".right"));
      solve();
      return true;
    }
    const slip = all("[data-range]", box).find(({ dataset }) => isWithin(dataset.range, value));
    tell(slip ?? part(Number.isNaN(value) ? ".unread" : ".other"));
    input.ariaInvalid = true;
    part(".reveal").hidden = false;
    return false;
  }

  box.addEventListener("submit", (event) => {
    event.preventDefault();
    if (check()) moveOn();
  });
  input.addEventListener("keydown", ({ key }) => key === "Tab" && input.value && check());
  part(".reveal").addEventListener("click", () => {
    tell(undefined);
    input.value = box.dataset.answer;
    box.classList.add("revealed");
    part(".worked").hidden = false;
    solve();
    moveOn();
  });
}
