// The page of a diff: its tables, both sides on the same axes, and then either side's run.
'use strict';

{
  const head = section(main, data.summary, data.method);
  facts(head, [['Before', data.labels[0]], ['After', data.labels[1]]], 'inputs');
  for (const remark of data.remarks) element(head, 'p', remark, 'lead');
  if (data.isJittered) element(head, 'p', 'The charts show the first of the runs.');

  for (const {title, note, html, omitted} of data.tables) {
    const card = section(main, title, note);
    if (html) written(scroller(card, title), html);
    if (omitted) element(card, 'p', omitted);
  }

  /** @type {Side[]} */
  const sides = ['before', 'after'].map((label, side) => ({label, run: data.runs[side]})).filter(side => side.run);
  let shown = sides.length - 1;
  if (sides.length > 0) {
    followFocus(main, sides, (place, focus) => {
      drawOverTime(place, sides, focus);
      chooser(place, 'One side in full', sides.map(side => side.label), (index, inner) => {
        shown = index;
        drawAccount(inner, sides[index].run);
        drawApps(inner, sides[index].run, focus);
        drawNodes(inner, sides[index].run, focus);
      }, shown);
    });
  }
}
