// The page of a diff: its tables, and then either side's run.

const head = section(data.summary, data.method);
element(head, 'p', 'Before: ' + data.labels[0]);
element(head, 'p', 'After: ' + data.labels[1]);

for (const {title, note, columns, textColumns, rows, omitted} of data.tables) {
  const card = section(title, note);
  if (rows.length === 0) continue;
  const isFigure = index => index >= textColumns && index < columns.length - 1;
  const style = effect => effect.match(/^[a-z]*/i)[0].toLowerCase();
  // A figure sorts by its number and shows its words, which ride along after the row's own cells.
  table(card, columns.map((column, index) => isFigure(index) ? {title: column, format: (_, row) => row[columns.length + index]}
                                           : index < textColumns ? column : {title: column, classOf: style}),
        rows.map(([cells, figures]) => [...cells.map((cell, index) => isFigure(index) ? figures[index - textColumns] : cell), ...cells]));
  if (omitted) element(card, 'p', omitted);
}

const sides = ['before', 'after'].map((label, side) => ({label, run: data.runs[side]})).filter(side => side.run).reverse();
if (sides.length > 0) {
  chooser(main, data.isJittered ? 'The first of the runs' : 'The run', sides.map(side => side.label),
          (index, place) => drawRun(place, sides[index].run, sides[1 - index]));
}
