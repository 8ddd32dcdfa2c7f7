// A sweep: any figure along any axis, with a line for each setting of the other axes, and every config in a table.
'use strict';

/** @type {{axes: SweepAxis[], figures: SweepFigure[], rows: SweepRow[], intervals?: string}} */
const sweep = data;

/** @param {SweepAxis} axis */
function linesAlong(axis) {
  const lines = /** @type {Map<string, Map<string, SweepRow>>} */ (new Map());
  for (const row of sweep.rows.filter(each => each.figures)) {
    const label = sweep.axes.filter(other => other !== axis && other.values.length > 1).map(other => `${other.title}=${row.values[other.key]}`).join(', ');
    lines.set(label, (lines.get(label) ?? new Map()).set(row.values[axis.key], row));
  }
  return [...lines];
}

/** @param {Element} parent @param {SweepAxis} axis @param {SweepFigure} figure */
function plot(parent, axis, figure) {
  const MOST_LINES = 20;
  const lines = linesAlong(axis);
  const spell = spellerOf(figure.unit);
  const datasets = lines.slice(0, MOST_LINES).flatMap(([label, rows], index) => {
    const values = (/** @type {'mean' | 'low' | 'high'} */ part) => axis.values.map(value => rows.get(value)?.figures?.[figure.name]?.[part] ?? null);
    const edge = {pointRadius: 0, pointHitRadius: 0, borderWidth: 0, backgroundColor: colour(index) + '30', isEdge: true};
    const fills = axis.values.map(value => rows.get(value)?.status === 'passed' ? colour(index) : 'transparent');
    return [
      {label: label || figure.title, data: values('mean'), borderColor: colour(index), backgroundColor: colour(index),
       pointBackgroundColor: fills, pointRadius: 5, borderWidth: 2, isEdge: false},
      {...edge, data: values('low')},
      {...edge, data: values('high'), fill: '-1'}];
  });
  const highest = datasets.flatMap(set => set.data.map(value => value ?? 0)).reduce((most, value) => Math.max(most, value), 0);
  const y = figure.unit === 'ms' ? timeAxis(0, highest * 1.05) : {min: 0, ticks: {callback: spell}};
  chart(parent, `${figure.title} along ${axis.title}`, {type: 'line', data: {labels: axis.values, datasets}, options: {
    scales: {x: {offset: true, title: {display: true, text: axis.title}}, y},
    plugins: {
      legend: {labels: {filter: (/** @type {{datasetIndex: number}} */ item) => !datasets[item.datasetIndex].isEdge}, onClick: null},
      tooltip: {filter: (/** @type {any} */ item) => !item.dataset.isEdge, callbacks: {label: (/** @type {any} */ item) => `${item.dataset.label}: ${spell(item.raw)}`}},
    }}}, 380);
  if (lines.length > MOST_LINES) element(parent, 'p', `The first ${MOST_LINES} of ${count(lines.length)} lines are drawn.`);
}

{
  const withStatus = (/** @type {string} */ status) => count(sweep.rows.filter(row => row.status === status).length);
  const firstTarget = sweep.figures.findIndex(figure => figure.name.startsWith('expect_'));
  facts(section(main, 'Summary', sweep.intervals), [
    ['configs', count(sweep.rows.length)], ['runs', count(sweep.rows.reduce((sum, row) => sum + row.runs, 0))],
    ['meet every expectation', firstTarget < 0 ? 'none is set' : withStatus('passed')], ['refused by the scheduler', withStatus('refused')]]);

  if (sweep.axes.length > 0) {
    const card = section(main, 'Plot', 'A band is the interval over seeds, and a hollow point misses an expectation. A refused config, or a wait without end, leaves a gap.');
    chooser(card, 'Along', sweep.axes.map(axis => axis.title), (axis, place) =>
      chooser(place, 'Figure', sweep.figures.map(figure => figure.title),
              (figure, inner) => plot(inner, sweep.axes[axis], sweep.figures[figure]), Math.max(firstTarget, 0)));
  }

  table(section(main, 'Configs'), 'Configs',
        [...sweep.axes.map(axis => axis.title), {title: 'status', classOf: status => status === 'passed' ? 'good' : 'bad'},
         ...sweep.figures.map(figure => ({title: figure.title, format: spellerOf(figure.unit)})), 'refusal'],
        sweep.rows.map(row => [...sweep.axes.map(axis => row.values[axis.key]), row.status,
                               ...sweep.figures.map(figure => row.figures?.[figure.name]?.mean), row.refusal]));
}
