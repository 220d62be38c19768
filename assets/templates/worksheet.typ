#show: handout.with(if data.solved { "Answers" } else { "Worksheet" })

#let dots = line(length: 100%, stroke: (paint: grey, thickness: 0.5pt, dash: "dotted"))
#let blank = box(width: 1fr, dots)

#if not data.solved {
  block(above: 2em, below: 1.4em)[Name #blank #h(1.5em) Date #box(width: 4cm, dots)]
}

#if data.second_step [
  The lecture took one training step. Take the next one, on the same #data.row, from the weights
  that it left.
] else [
  Take one training step by hand on another #data.row, from the lecture's starting weights.
]
The true answer is #strong(data.truth)#if data.rescaled [, which is scaled below to give $y$].
#if not data.network.whole [
  The network is too large to work in full, so follow the bold path: the rest is given.
]
Keep a digit or two to spare: rounding can change the last digit of an answer.

#block(spacing: 1.6em, network(data.network))

#block(width: 100%, stroke: 0.5pt + grey, inset: (x: 0.9em, y: 0.6em), radius: 3pt, layout(room => {
  let widest = calc.max(..data.givens.map(given => measure(given).width))
  let count = calc.floor((room.width - 1.5cm) / (widest + 0.5cm))
  // The strut gives every entry the same height and depth, so that their baselines agree.
  let entries = data.givens.map(given => box(height: 1.7em, baseline: 0.55em) + given)
  grid(
    columns: (1.5cm, 1fr),
    pad(top: 0.45em, strong[Given]), grid(columns: (1fr,) * count, ..entries),
  )
}))

#let question((number, symbols, numbers, answer, givens, rest), sticky: false) = context {
  let width = 13cm
  let working = if data.solved { numbers } else { blank }
  let needed = if data.solved { measure(numbers).width + 0.7cm } else { width * 0.45 }
  let is-long = measure(symbols).width + needed > width
  let worked = par(leading: 1.2em, hanging-indent: 1.5em, {
    symbols
    if working != none { (if is-long { linebreak() }, $=$, working).join(thick-space) }
  })
  let notes = (
    if givens != () [with #givens.join[, ]],
    if rest != none [where the dots stand for the other terms, which add up to #rest],
  ).filter(note => note != none)
  let hints = if notes != () { block(above: 0.6em, text(9pt, notes.join[, ])) }
  block(breakable: false, sticky: sticky, spacing: if is-long { 1.3em } else { 0.4em }, grid(
    columns: (0.8cm, width, 1fr, 2.5cm),
    align: horizon,
    if number != none { text(9pt, grey)[#number.] },
    pad(y: 0.2em, worked + hints),
    align(center, $=$),
    rect(width: 100%, height: 0.9cm, inset: 0pt, radius: 2pt, stroke: 0.6pt, {
      if data.solved { align(center, answer) }
    }),
  ))
}

// The last questions stay with the closing one, so that none is left on a page of its own.
#let last-number = data.sections.last().questions.last().number
#for section in data.sections {
  heading(section.title)
  if section.note != "" { block(sticky: true, below: 0.9em, text(9pt, section.note)) }
  for each in section.questions {
    let to-follow = last-number - each.number + int(data.check != none)
    question(each, sticky: to-follow in (1, 2))
  }
}

#if data.check != none {
  let (before, change) = data.check
  heading[Did the loss fall?]
  block(sticky: true, below: 0.9em, if data.network.whole [
    Run the same #data.row forward again with the new values, and find the new loss.
  ] else [
    With the whole network updated, the same #data.row gets the new $hat(y)$ below. Find the new loss.
  ])
  question(data.check.question, sticky: true)
  block(above: 1.2em, if not data.solved [
    Is it lower than before, and why? #blank
  ] else if change < 0 [
    Yes: it fell from #before, because the step went downhill, against the gradient.
  ] else if change > 0 [
    No: it rose from #before, because the step was so long that it overshot.
  ] else [
    No: it is still #before, because the step was too small to change the prediction.
  ])
}
