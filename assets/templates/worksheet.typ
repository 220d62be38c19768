#show: handout

#let dots = line(length: 100%, stroke: (paint: grey, thickness: 0.5pt, dash: "dotted"))
#let blank = box(width: 1fr, dots)

#if not data.solved {
  block(above: 2em, below: 1.4em)[#data.words.name #blank #h(1.5em) #data.words.date #box(width: 4cm, dots)]
}

#sentence(data.task)

#block(spacing: 1.6em, if data.picture == none { network(data.network) } else {
  grid(columns: (auto, 1fr), align: horizon, framed(data.picture, 3cm), align(top, network(data.network)))
})

#block(width: 100%, stroke: 0.5pt + grey, inset: (x: 0.9em, y: 0.6em), radius: 3pt, layout(room => {
  let side = measure(strong(data.words.given)).width + 0.4cm
  let widest = calc.max(..data.givens.map(given => measure(given).width))
  let count = calc.floor((room.width - side) / (widest + 0.5cm))
  // The strut gives every entry the same height and depth, so that their baselines agree.
  let entries = data.givens.map(given => box(height: 1.7em, baseline: 0.55em) + given)
  grid(
    columns: (side, 1fr),
    pad(top: 0.45em, strong(data.words.given)), grid(columns: (1fr,) * count, ..entries),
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
  let notes = (givens.join[, ], if rest != none { sentence(rest) }).filter(note => note != none)
  let hints = if notes != () { block(above: 0.6em, text(9pt, notes.join(h(1em)))) }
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
  heading(data.check.heading)
  block(sticky: true, below: 0.9em, data.check.task)
  question(data.check.question, sticky: true)
  block(above: 1.2em, if data.solved { sentence(data.check.because) } else [#data.check.why #blank])
}

#let puzzle((question, givens, lines, charts, answer)) = {
  par(sentence(question))
  if givens != () { par(leading: 1em, strong(data.words.given) + h(1em) + sentence(givens)) }
  if lines != () {
    let cells = lines.map(((letter, line)) => (strong(letter), line)).flatten()
    pad(left: 1em, grid(columns: 2, gutter: 1em, align: horizon, ..cells))
  }
  if charts != () { side-by-side(charts) }
  if data.solved {
    block(width: 100%, inset: 0.7em, radius: 2pt, fill: luma(238), sentence(answer))
  } else {
    block(above: 2em, stack(spacing: 2em, dots, dots))
  }
}

#if data.puzzles != () {
  block(breakable: false, above: 2em, {
    heading(data.words.think)
    for (n, each) in data.puzzles.enumerate(start: 1) {
      let mark = text(9pt, grey, numbering("(a)", n))
      block(below: 1.8em, grid(columns: (0.8cm, 1fr), mark, puzzle(each)))
    }
  })
}
