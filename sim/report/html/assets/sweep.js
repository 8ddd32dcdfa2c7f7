// A sweep: any figure along any axis, with a line for each setting of the other axes, and every config in a table.
'use strict';

const MOST_LINES = 20;
const SPELL = {ms: time, share: percent, count};
const hasTargets = data.figures.some(figure => figure.name.startsWith('expect_'));
const withStatus = status => data.rows.filter(row => row.status === status);

function linesAlong(axis) {
  const lines = new Map();
  for (const row of data.rows.filter(row => row.figures)) {
    const label = data.axes.filter(other => other !== axis && other.values.length > 1)
      .map(other => `${other.title}=${row.values[other.key]}`).join(', ');
    if (!lines.has(label)) lines.set(label, new Map());
    lines.get(label).set(row.values[axis.key], row);
  }
  return [...lines];
}

function plot(parent, axis, figure) {
  const lines = linesAlong(axis);
  const spell = SPELL[figure.unit];
  const datasets = lines.slice(0, MOST_LINES).flatMap(([label, rows], index) => {
    const points = part => axis.values.map(value => rows.get(value)?.figures[figure.name][part] ?? null);
    const edge = {pointRadius: 0, pointHitRadius: 0, borderWidth: 0, backgroundColor: colour(index) + '30', isEdge: true};
    const fills = axis.values.map(value => rows.get(value)?.status === 'passed' ? colour(index) : 'transparent');
    return [
      {label: label || figure.title, data: points('mean'), borderColor: colour(index), backgroundColor: colour(index),
       pointBackgroundColor: fills, pointRadius: 5, borderWidth: 2},
      {...edge, data: points('low')},
      {...edge, data: points('high'), fill: '-1'}];
  });
  const highest = datasets.flatMap(set => set.data).reduce((most, value) => Math.max(most, value ?? 0), 0);
  const y = figure.unit === 'ms' ? timeAxis(highest * 1.05) : {min: 0, ticks: {callback: spell}};
  chart(parent, {type: 'line', data: {labels: axis.values, datasets}, options: {
    scales: {x: {offset: true, title: {display: true, text: axis.title}}, y},
    plugins: {
      legend: {labels: {filter: item => !datasets[item.datasetIndex].isEdge}, onClick: null},
      tooltip: {filter: item => !item.dataset.isEdge, callbacks: {label: item => `${item.dataset.label}: ${spell(item.raw)}`}},
    }}}, 380);
  if (lines.length > MOST_LINES) element(parent, 'p', `The first ${MOST_LINES} of ${count(lines.length)} lines are drawn.`);
}

tiles(section('Summary'), [
  ['configs', count(data.rows.length)],
  ['runs', count(data.rows.reduce((sum, row) => sum + row.runs, 0))],
  ...hasTargets ? [['meet every expectation', count(withStatus('passed').length)]] : [],
  ['refused by Hadoop', count(withStatus('refused').length)]]);

if (data.axes.length > 0) {
  const card = section('Plot', 'A band is the 95% interval over seeds, and a hollow point misses an expectation. ' +
                               'A refused config, or a wait without end, leaves a gap.');
  const firstFigure = Math.max(data.figures.findIndex(figure => figure.name === 'expect_1'), 0);
  chooser(card, 'Along', data.axes.map(axis => axis.title), (axis, area) =>
    chooser(area, 'Figure', data.figures.map(figure => figure.title),
            (figure, inner) => plot(inner, data.axes[axis], data.figures[figure]), firstFigure));
}

table(section('Configs'),
      [...data.axes.map(axis => axis.title), 'status',
       ...data.figures.map(figure => ({title: figure.title, format: SPELL[figure.unit]})), 'refusal'],
      data.rows.map(row => [...data.axes.map(axis => row.values[axis.key]), row.status,
                            ...data.figures.map(figure => row.figures?.[figure.name].mean), row.refusal]));
