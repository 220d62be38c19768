// The plots and tables of the notes. With no colour to use, shapes tell the classes apart.
#let class-mark(class, size) = {
  let (fill, stroke) = (if calc.even(class) { white } else { black }, 0.5pt)
  let corners = (0, 3, 4, 5, 6).at(calc.rem(class, 5))
  box(width: size, height: size, place(center + horizon, if corners == 0 {
    circle(radius: size / 2, fill: fill, stroke: stroke)
  } else {
    polygon.regular(vertices: corners, size: 1.25 * size, fill: fill, stroke: stroke)
  }))
}
#let class-shade(class, count) = luma(100% - class * calc.min(15%, 40% / calc.max(1, count - 1)))

// Points lie in a unit square. `regions` has rings for each class, and `dots` has points for each.
// `letters` replace the classes' shapes. `curves`, `borders` and `mesh` are lists of lines, and `legend` names the curves.
#let no-marks = (
  under: none, regions: (), mesh: (), borders: (), dots: (), key: (), ringed: (), curves: (),
  letters: (), legend: (), dashed: (), solid: (), hollow: (), ticks: ((), ()), ruled: true,
)
#let curve-stroke(n) = (thickness: 1.3pt, join: "round", dash: (none, "dashed").at(n))

#let marks(drawing, width, height) = {
  let drawing = no-marks + drawing
  let at((x, y)) = (x * width, (1 - y) * height)
  let path(points) = (curve.move(at(points.first())), ..points.slice(1).map(p => curve.line(at(p))))
  let through(points, stroke) = if points != () { place(curve(stroke: stroke, ..path(points))) }
  let stamp(points, size, mark) = for (x, y) in points {
    if 0 <= calc.min(x, y) and calc.max(x, y) <= 1 {
      place(dx: x * width - size / 2, dy: (1 - y) * height - size / 2, mark)
    }
  }
  let discs(points, size, ..style) = stamp(points, size, circle(radius: size / 2, ..style))
  let clipped(body) = place(box(width: width, height: height, clip: true, body))

  clipped({
    if drawing.under != none { place(image(drawing.under, width: width, height: height, fit: "stretch")) }
    for (class, rings) in drawing.regions.enumerate() {
      let shade = class-shade(class, drawing.regions.len())
      place(curve(fill: shade, fill-rule: "even-odd", stroke: 0.7pt, ..rings.map(path).flatten()))
    }
    if drawing.ruled {
      for (x, _) in drawing.ticks.first() { through(((x, 0), (x, 1)), 0.3pt + pale) }
      for (y, _) in drawing.ticks.last() { through(((0, y), (1, y)), 0.3pt + pale) }
    }
    for points in drawing.mesh { through(points, 0.35pt + pale) }
  })
  place(rect(width: width, height: height, stroke: 0.6pt))
  let is-crowded = drawing.dots.map(array.len).sum(default: 0) > 100 or width < 4cm
  let size = if is-crowded { 2.8pt } else { 4pt }
  for (class, points) in drawing.dots.enumerate() {
    stamp(points, size, if drawing.letters == () { class-mark(class, size) } else {
      box(width: size, height: size, place(center + horizon, text(6.5pt, drawing.letters.at(class))))
    })
  }
  clipped({
    for points in drawing.borders { through(points, 0.9pt) }
    for (n, points) in drawing.curves.enumerate() { through(points, curve-stroke(n)) }
    through(drawing.dashed, (thickness: 0.7pt, dash: "dashed"))
  })
  let ring = if drawing.ringed.len() > 10 { 6pt } else { 10pt }
  discs(drawing.ringed, ring, stroke: ring / 2.4 + white)
  discs(drawing.ringed, ring, stroke: ring / 8)
  discs(drawing.solid, 5.2pt, fill: black, stroke: 1pt)
  discs(drawing.hollow, 5.2pt, fill: white, stroke: 1pt)
}

#let key(drawing) = {
  let (key, legend, regions) = no-marks + drawing
  let of-class((class, name)) = box({
    let swatch = (fill: class-shade(class, regions.len()), stroke: 0.3pt + grey)
    box(inset: 2.5pt, baseline: 2pt, ..if regions != () { swatch }, class-mark(class, 4pt))
    h(0.4em) + name
  })
  let of-curve((n, name)) = box({
    box(baseline: -0.3em, line(length: 1.8em, stroke: curve-stroke(n))) + h(0.4em) + name
  })
  let entries = key.enumerate().map(of-class) + legend.enumerate().map(of-curve)
  if entries != () { block(above: 0.5em, text(8.5pt, entries.join(h(1.2em, weak: true)))) }
}

#let chart(drawing) = text(8.5pt, layout(room => {
  let ((widths, heights), head) = (drawing.ticks, 0.6cm)
  let side = 0.25cm + calc.max(0.45cm, ..heights.map(((_, label)) => measure(label).width))
  let most = if "letters" in drawing { (12cm, 7cm) } else if "dots" in drawing { (7.5cm, 4.6cm) } else { (7.5cm, 3.6cm) }
  let width = calc.min(most.first(), room.width - side - 0.3cm)
  let height = calc.min(most.last(), 0.7 * width)
  let picture = box(width: width, height: height, {
    marks(drawing, width, height)
    for (x, label) in widths { centred(x * width, height + 0.3cm, label) }
    for (y, label) in heights {
      centred(-2.15cm, (1 - y) * height, box(width: 4cm, align(right, label)))
    }
    centred(width / 2, height + 0.75cm, drawing.labels.first())
    place(bottom, dx: -0.5cm, dy: -height - 0.25cm, drawing.labels.last())
  })
  let margins = (left: side, right: calc.min(side, room.width - side - width))
  block(breakable: false, inset: (top: head, bottom: 1cm, ..margins), align(left + top, picture))
  key(drawing)
}))

#let side-by-side(charts) = grid(columns: (1fr,) * charts.len(), ..charts.map(drawing => {
  place(top + right, dx: -0.3cm, text(10pt, strong(drawing.name))) + chart(drawing)
}))

#let framed(picture, side) = box(width: side, height: side, {
  image(picture, width: side, height: side, fit: "contain")
  place(top + left, rect(width: side, height: side, stroke: 0.4pt + grey))
})

// Small squares, each a chart with no axes or a picture.
#let tiles(drawing) = text(8.5pt, layout(room => {
  let count = calc.min(8, drawing.tiles.len())
  let side = calc.min(3.8cm, (room.width - 0.3cm * (count - 1)) / count)
  let tile(each) = stack(
    spacing: 0.5em,
    each.title,
    if "picture" in each {
      framed(each.picture, side)
    } else {
      box(width: side, height: side, align(left + top, marks(each.chart, side, side)))
    },
    each.note,
  )
  grid(columns: (side,) * count, gutter: 0.3cm, align: center + top, ..drawing.tiles.map(tile))
  v(0.4em)
  key(drawing)
}))

// What is too wide for its panel shrinks to fit.
#let fitted(body) = text(9pt, layout(room => {
  let share = calc.min(1, room.width / measure(body).width)
  scale(share * 100%, reflow: true, box(width: measure(body).width, body))
}))
#let name-cell(name) = context box(width: calc.min(2.2cm, measure(name).width), name)

#let data-table((rows, inputs, worked)) = fitted(table(
  columns: rows.first().len(),
  align: right + bottom,
  inset: (x: 0.6em, y: 0.45em),
  stroke: (x, y) => (left: if x == inputs { 0.4pt + grey }, top: if y == 1 { 0.6pt }),
  fill: (_, y) => if y == worked { luma(230) },
  ..rows.first().map(name-cell),
  ..rows.enumerate().slice(1).map(((y, row)) => if y == worked { row.map(strong) } else { row }).flatten(),
))

// Many long names stand on end, or their table would shrink too far to read.
#let column-head(name, count) = context {
  let is-wide = measure(name-cell(name)).width * count > 5cm
  rotate(if is-wide { -90deg } else { 0deg }, reflow: true, name-cell(name))
}

#let tally((names, counts, headings)) = fitted(table(
  columns: names.len() + 1,
  align: (x, _) => horizon + if x == 0 { right } else { center },
  inset: if names.len() > 5 { 0.4em } else { 0.7em },
  stroke: (x, y) => if x > 0 and y > 1 { 0.4pt + grey },
  fill: (x, y) => if x > 0 and x == y - 1 { luma(220) },
  [], table.cell(colspan: names.len(), inset: 0pt, emph(headings.last())),
  emph(headings.first()), ..names.map(name => column-head(name, names.len())),
  ..names.zip(counts).map(((name, row)) => (name-cell(name), ..row.map(str))).flatten(),
))
