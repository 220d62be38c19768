#show: handout.with("Notes")

#data.summary
The times are those of the video.
#if not data.whole [The network is too large to work in full, so we follow the path drawn in bold.]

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
  if "plot" in drawing { plot(drawing.plot) }
  if "table" in drawing { data-table(drawing.table) }
  if "tally" in drawing { tally(drawing.tally) }
}

#let illustration((panels,)) = block(width: 100%, breakable: false, spacing: 1.5em, grid(
  columns: (1fr,) * panels.len(),
  column-gutter: 0.6cm,
  row-gutter: 0.9em,
  align: (_, row) => center + if row == 0 { horizon } else { top },
  ..panels.map(panel),
  ..panels.map(drawing => text(9pt, grey, drawing.caption)),
))

#for scene in data.scenes {
  heading[#scene.title #h(1fr) #text(9pt, grey, weight: "regular", scene.clock)]
  for (words, formulas, figures) in scene.paragraphs {
    if words != "" { block(width: 100%, sticky: formulas + figures != (), par(justify: true, words)) }
    if formulas != () { pad(left: 2em, formulas.map(formula).join()) }
    figures.map(illustration).join()
  }
}
