#show: handout

#for paragraph in data.opening { par(justify: true, paragraph) }

#block(above: 1.2em, text(9pt, grid(
  columns: (auto, 1fr) * 2,
  column-gutter: 1em,
  row-gutter: 0.6em,
  ..data.settings.map(((name, value)) => (text(grey, name), value)).flatten(),
)))

// The sides of a formula follow one another while they fit, and then line up under the first.
#let formula((subject, ..sides)) = block(breakable: false, spacing: 1em, layout(room => {
  let indent = measure(subject + thick-space).width
  let rows = ()
  for side in sides {
    if rows != () and indent + measure(rows.last() + thick-space + side).width <= room.width {
      rows.last() += thick-space + side
    } else {
      rows.push(side)
    }
  }
  par(leading: 0.9em, hanging-indent: indent, subject + thick-space + rows.join(linebreak()))
}))

#let panel(drawing) = {
  if "network" in drawing { align(top + left, network(drawing.network)) }
  if "chart" in drawing { chart(drawing.chart) }
  if "charts" in drawing { side-by-side(drawing.charts) }
  if "tiles" in drawing { tiles(drawing) }
  if "table" in drawing { data-table(drawing.table) }
  if "tally" in drawing { tally(drawing.tally) }
  if "picture" in drawing { image(drawing.picture, width: 100%, height: 6.5cm, fit: "contain") }
}

#let illustration(panels) = block(width: 100%, breakable: false, spacing: 1.5em, grid(
  columns: (1fr,) * panels.len(),
  column-gutter: 0.6cm,
  row-gutter: 0.9em,
  align: (_, row) => center + if row == 0 { horizon } else { top },
  ..panels.map(panel),
  ..panels.map(drawing => text(9pt, grey, drawing.at("caption", default: ""))),
))

// The answer is at the foot of the page, so that the reader can try first.
#let your-turn(question) = block(
  width: 100%, breakable: false, inset: 0.8em, radius: 3pt, stroke: 0.5pt + grey,
  {
    par[#strong(question.heading) #question.prompt#footnote(question.answer)]
    let tick = box(width: 0.7em, height: 0.7em, stroke: 0.5pt)
    par(question.choices.map(choice => box(tick + h(0.5em) + choice)).join(h(2em, weak: true)))
  },
)
#set footnote(numbering: _ => sym.dagger)

#for scene in data.scenes {
  heading[#scene.title #h(1fr) #text(9pt, grey, weight: "regular", scene.clock)]
  for (words, question, formulas, illustrations) in scene.paragraphs {
    if words != "" { block(width: 100%, sticky: formulas != (), par(justify: true, words)) }
    if question != none { your-turn(question) }
    if formulas != () { pad(left: 2em, formulas.map(formula).join()) }
    illustrations.map(illustration).join()
  }
}
