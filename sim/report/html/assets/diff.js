// The page of a diff: its tables, and then either side's run.

const head = section(data.summary, data.method);
element(head, 'p', 'Before: ' + data.labels[0]);
element(head, 'p', 'After: ' + data.labels[1]);

for (const {title, note, html, omitted} of data.tables) {
  const card = section(title, note);
  element(card, 'div', '', 'scroll').innerHTML = html;
  if (omitted) element(card, 'p', omitted);
}

const sides = ['before', 'after'].map((label, side) => ({label, run: data.runs[side]})).filter(side => side.run).reverse();
if (sides.length > 0) {
  chooser(main, data.isJittered ? 'The first of the runs' : 'The run', sides.map(side => side.label),
          (index, place) => drawRun(place, sides[index].run, sides[1 - index]));
}
