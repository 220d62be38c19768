// What the notes, the worksheet and the answers share: black and grey on white, for any printer.
#let grey = luma(80)
#let pale = luma(170)
#let thick-space = h(0.28em)

#let handout(body) = {
  let footer = context text(8.5pt, grey, grid(
    columns: (1fr, auto),
    gutter: 2em,
    data.title,
    data.footer.map(piece => [#piece]).join(),
  ))
  set document(title: data.title + ": " + data.kind, date: none)
  set page(paper: "a4", margin: (x: 2cm, top: 1.8cm, bottom: 2.1cm), footer: footer)
  set text(10.5pt, lang: data.language)
  show heading: set text(12.5pt)
  show heading: set block(above: 1.4em, below: 0.8em)
  show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

  text(9pt, grey)[#text(tracking: 0.12em, upper(data.kind)) #h(1fr) #data.byline]
  block(above: 1.1em, par(leading: 0.7em, text(20pt, strong(data.title))))
  line(length: 100%, stroke: 0.8pt)
  body
}

// The pieces of a sentence: text, and formulas that are not broken.
#let sentence(pieces) = pieces.map(piece => if type(piece) == str { piece } else { box(piece) }).join()

#let network(drawing) = text(9pt, layout(room => {
  let (columns, edges, whole) = drawing
  let radius = 0.45cm
  let rows = calc.max(..columns.map(array.len))
  let nodes = columns.flatten().filter(node => node != none)
  let has-notes = nodes.any(node => node.below != none)
  let pitch = if rows <= 3 { 2cm } else if has-notes or whole { 1.45cm } else { 1.1cm }
  let name-width = calc.min(2.8cm, 0.15cm + calc.max(..nodes.map(node => measure(node.name).width)))
  let gap = calc.min(4.6cm, (room.width - 2 * (name-width + radius)) / (columns.len() - 1))
  let at(column, row) = (
    room.width / 2 + gap * (column - (columns.len() - 1) / 2),
    radius + pitch * (row + (rows - columns.at(column).len()) / 2),
  )
  let ends(edge) = (at(edge.layer, edge.start), at(edge.layer + 1, edge.end))
  let on-white(body) = box(fill: white, inset: 1.5pt, body)

  let draw-edge(edge) = {
    let (start, end) = ends(edge)
    let stroke = if whole { 0.6pt } else if edge.lit { 1.5pt } else { 0.4pt + pale }
    place(line(start: start, end: end, stroke: stroke))
  }
  // A label lies above its edge, which would otherwise read as a minus sign, and towards the end at
  // which the edges are furthest apart.
  let draw-label(edge) = {
    let (before, after) = columns.slice(edge.layer, count: 2).map(array.len)
    let crowded = whole and calc.min(before, after) > 1
    let share = if not crowded { 0.5 } else if before >= after { 0.3 } else { 0.7 }
    let ((x0, y0), (x1, y1)) = ends(edge)
    let label = on-white(edge.label)
    let lifted = move(dy: -measure(label).height / 2 - 1pt, label)
    let angle = calc.atan2((x1 - x0).pt(), (y1 - y0).pt())
    centred(x0 + (x1 - x0) * share, y0 + (y1 - y0) * share, rotate(angle, lifted))
  }
  let draw-node(node, column, (x, y)) = {
    if node == none { return centred(x, y, text(14pt, $dots.v$)) }
    let stroke = if whole { 0.8pt } else if node.lit { 1.5pt } else { 0.6pt + grey }
    centred(x, y, circle(radius: radius, fill: white, stroke: stroke))
    centred(x, y, node.inside)
    if node.below != none { centred(x, y + radius + 0.27cm, on-white(text(8pt, node.below))) }
    if node.name != none {
      let (side, hug) = if column == 0 { (-1, right) } else { (1, left) }
      let name = align(hug, par(leading: 0.35em, node.name))
      centred(x + side * (radius + 0.15cm + name-width / 2), y, box(width: name-width, name))
    }
  }

  let height = pitch * (rows - 1) + 2 * radius + if has-notes { 0.5cm } else { 0cm }
  block(width: 100%, height: height, breakable: false, {
    for edge in edges { draw-edge(edge) }
    for edge in edges { if edge.label != none { draw-label(edge) } }
    for (c, column) in columns.enumerate() {
      for (r, node) in column.enumerate() { draw-node(node, c, at(c, r)) }
    }
  })
}))
