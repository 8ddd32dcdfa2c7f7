// The sections that describe one run.
'use strict';

const shownOf = (list, noun) => list.rows.length < list.all ? ` Showing ${count(list.rows.length)} of ${count(list.all)} ${noun}.` : '';

function drawSummary(parent, run) {
  tiles(element(parent, 'section'), [
    [run.ending, time(run.end)], ['Apps finished', `${count(run.finished)} of ${count(run.apps.all)}`],
    ['Containers', count(run.containers)], [`${count(run.liveNodes)} nodes`, run.cluster], ['Policy', run.policy]]);
  if (run.expectations.all === 0) return;
  table(section('Expectations', shownOf(run.expectations, 'expectations'), parent),
        ['expectation', 'wanted', 'got', {title: 'result', classOf: result => result}], run.expectations.rows);
}

/** A series holds a mean for each step, and ends where it stops changing. */
function points(run, values) {
  const steps = Math.ceil(run.end / run.step);
  return Array.from({length: steps + 1},
                    (_, step) => ({x: Math.min(step * run.step, run.end), y: values[Math.min(step, values.length - 1)] ?? 0}));
}

function timeChart(parent, title, datasets, end, stacked = false) {
  const cell = element(parent, 'div');
  element(cell, 'h3', title);
  chart(cell, {type: 'line', data: {datasets}, options: {
    datasets: {line: {stepped: 'before', pointRadius: 0, borderWidth: 1.5}},
    interaction: {mode: 'nearest', axis: 'x', intersect: false},
    scales: {x: timeAxis(end), y: {beginAtZero: true, stacked}},
    plugins: {tooltip: {callbacks: {title: items => time(items[0].parsed.x)}}}}}, 230);
}

const [USED, PENDING, GUARANTEED, MAXIMUM] = [0, 1, 2, 3];
const line = (label, values, tint, more = {}) => ({label, data: values, borderColor: tint, backgroundColor: tint + '00', ...more});
const area = (label, values, tint, more = {}) => line(label, values, tint, {backgroundColor: tint + '55', fill: true, ...more});
const peak = values => Math.max(...values.map(({y}) => y));
/** A limit far above all else would flatten the chart, so it starts hidden, with its height in the legend. */
function ceiling(label, values, below, tint, more = {}) {
  const hidden = peak(below) > 0 && peak(values) > 5 * peak(below);
  return line(hidden ? `${label} (${count(peak(values))})` : label, values, tint, {hidden, borderDash: [2, 3], ...more});
}
const unitOf = (run, type) => type === 0 ? 'memory (GiB)' : run.resources[type];

/** Who held the cluster: the root's children, or deeper queues for as long as there are colours for them. */
function drawShares(parent, run) {
  const series = new Map(run.series.rows);
  const childrenOf = name => [...series.keys()].filter(path => path.slice(0, path.lastIndexOf('.')) === name);
  let names = childrenOf('root');
  for (;;) {
    const deeper = names.flatMap(name => childrenOf(name).length ? childrenOf(name) : [name]);
    if (deeper.length > PALETTE.length || deeper.every((name, index) => name === names[index])) break;
    names = deeper;
  }
  if (!series.has('root') || names.length === 0) return;
  names = names.slice(0, PALETTE.length).sort();
  const grid = element(section('Who held the cluster', `Means over each ${time(run.step)}.`, parent), 'div', '', 'columns');
  run.resources.forEach((resource, type) => {
    if (resource === null) return;
    const used = name => points(run, series.get(name)[type][USED]);
    const sets = names.map((name, index) => area(name, used(name), colour(index), {fill: index ? '-1' : true}));
    const whole = used('root');
    const rest = whole.map(({x, y}, step) => ({x, y: Math.max(0, sets.reduce((left, set) => left - set.data[step].y, y))}));
    if (rest.some(({y}, step) => y > 0.005 * whole[step].y)) sets.push(area('others', rest, GREY, {fill: '-1'}));
    sets.push(ceiling('cluster', points(run, series.get('root')[type][MAXIMUM]), whole, GREY, {stack: 'total'}));
    timeChart(grid, unitOf(run, type), sets, run.end, true);
  });
}

/** `other` is the other side of a diff, if there is one: {label, run}. */
function drawQueueUse(parent, run, other) {
  if (run.series.rows.length === 0) return;
  const rows = [...run.series.rows].sort(([a], [b]) => (a > b) - (a < b));
  const busiestLeaf = run.series.rows.find(([name]) => !rows.some(([path]) => path.startsWith(name + '.')));
  const card = section('Use and demand of a queue', 'Pending is what its apps have asked for and lack.' +
                       shownOf(run.series, 'queues, the busiest'), parent);
  chooser(card, 'Queue', rows.map(([name]) => name), (index, place) => {
    const [name, series] = rows[index];
    const ofOther = other?.run.series.rows.find(([path]) => path === name)?.[1];
    const end = Math.max(run.end, other?.run.end ?? 0);
    const grid = element(place, 'div', '', 'columns');
    run.resources.forEach((resource, type) => {
      if (resource === null) return;
      const own = quantity => points(run, series[type][quantity]);
      const otherSeries = ofOther?.[other.run.resources.indexOf(resource)];
      const beside = quantity => otherSeries ? [line(other.label, points(other.run, otherSeries[quantity]), colour(4))] : [];
      timeChart(grid, `${unitOf(run, type)} in use`, [
        area('used', own(USED), colour(0), {order: 1}), line('guarantee', own(GUARANTEED), colour(2), {borderDash: [6, 4]}),
        ceiling('maximum', own(MAXIMUM), [...own(USED), ...own(GUARANTEED)], colour(7)), ...beside(USED)], end);
      timeChart(grid, `${unitOf(run, type)} pending`, [area('pending', own(PENDING), colour(1), {order: 1}), ...beside(PENDING)], end);
    });
  }, Math.max(rows.indexOf(busiestLeaf), 0));
}

function drawCauses(parent, run) {
  const MOST_BARS = 12;
  if (run.causes.rows.length === 0) return;
  const card = section('Why apps waited', 'Time with an unmet ask, summed over the apps, by the limit that bound.' +
                       shownOf(run.causes, 'queues'), parent);
  const queues = run.causes.rows.filter(([name]) => name).slice(0, MOST_BARS);
  const total = causes => causes.reduce((sum, [, ms]) => sum + ms, 0);
  const datasets = run.overallCauses[1].filter(([, ms]) => ms > 0).map(([cause], index) => ({
    label: cause, backgroundColor: colour(index), maxBarThickness: 22,
    data: queues.map(([, causes]) => causes.find(([name]) => name === cause)?.[1] ?? 0)}));
  chart(card, {type: 'bar', data: {labels: queues.map(([name]) => name), datasets}, options: {
    indexAxis: 'y',
    scales: {x: {...timeAxis(Math.max(0, ...queues.map(([, causes]) => total(causes)))), stacked: true}, y: {stacked: true}},
    plugins: {tooltip: {callbacks: {label: item => `${item.dataset.label}: ${time(item.raw)}`}}}}}, 90 + 26 * queues.length);
  table(card, ['queue', 'cause', {title: 'pending', format: time}, {title: 'apps', format: count}],
        run.causes.rows.flatMap(([name, causes]) => causes.map(cause => [name || '(none)', ...cause])));
}

function drawApps(parent, run) {
  const all = run.apps.rows.map(([name, queue, user, outcome, submit, firstTask, end, pending, preempted]) =>
    ({name, queue, user, outcome, submit, firstTask, end, pending, preempted})).sort((a, b) => (a.submit ?? run.end) - (b.submit ?? run.end));
  if (all.length === 0) return;
  const card = section('Apps', 'Each from its submission to its end.' + shownOf(run.apps, 'apps: the longest waits and an even sample'), parent);
  const queues = [...new Set(all.map(app => app.queue).filter(Boolean))].sort();
  chooser(card, 'Queue', ['all', ...queues], (index, place) => {
    const apps = all.filter(app => index === 0 || app.queue === queues[index - 1]);
    const drawn = apps.filter(app => app.submit !== null);
    const last = app => app.end ?? run.end;
    const bars = (label, tint, span) => ({label, backgroundColor: tint, data: drawn.map(span), grouped: false, maxBarThickness: 16,
                                          barPercentage: 1, categoryPercentage: drawn.length > 100 ? 1 : 0.75});
    chart(place, {type: 'bar', data: {labels: drawn.map(app => app.name), datasets: [
      bars('waiting for its first task', colour(1), app => [app.submit, app.firstTask ?? last(app)]),
      bars('running', colour(0), app => app.firstTask === null ? null : [app.firstTask, last(app)])]}, options: {
      indexAxis: 'y', interaction: {mode: 'nearest', axis: 'y', intersect: false},
      scales: {x: timeAxis(run.end), y: {display: drawn.length <= 40, grid: {display: false}, ticks: {autoSkip: false}}},
      plugins: {tooltip: {callbacks: {label: item => item.raw && `${item.dataset.label}: ${time(item.raw[1] - item.raw[0])}`}}}}},
          Math.min(90 + 20 * drawn.length, 700));
    const times = ['submitted', 'wait', 'pending', 'end'].map(title => ({title, format: time}));
    table(place, ['app', 'queue', 'user', 'outcome', ...times, {title: 'preempted', format: count}], apps.map(app => [
      app.name, app.queue, app.user, app.outcome, app.submit ?? undefined,
      app.submit === null ? undefined : app.firstTask === null ? null : app.firstTask - app.submit,
      app.pending, app.end ?? undefined, app.preempted]));
  });
}

function drawQueues(parent, run) {
  const share = value => percent(value / 100);
  const warmup = run.warmup ? ` The first ${time(run.warmup)} is left out.` : '';
  table(section('Queues', 'Shares are of the resource that a queue holds most of.' + warmup + shownOf(run.queues, 'queues'), parent),
        ['queue', {title: 'apps', format: count}, {title: 'unfinished', format: count}, {title: 'guarantee', format: share},
         {title: 'mean share', format: share}, ...['wait p50', 'wait p95', 'wait max'].map(title => ({title, format: time})),
         {title: 'preempted', format: count}],
        run.queues.rows.map(([name, apps, unfinished, guarantee, used, measured, p50, p95, max, preempted]) =>
          [name, apps, unfinished, guarantee, used, ...[p50, p95, max].map(wait => measured ? wait : undefined), preempted])
          .sort(([a], [b]) => (a > b) - (a < b)));
}

function drawRun(parent, run, other) {
  for (const draw of [drawSummary, drawShares, drawQueues, drawQueueUse, drawCauses, drawApps, drawNodes]) draw(parent, run, other);
}
