// The map of nodes and their GPUs. A node's history has a letter for each step, from 'a' (idle) to 'u' (full) or '-'
// (out of service): first for each resource, then for each GPU.
'use strict';

/** @param {Run} run */
const nodeSteps = run => Math.ceil(run.end / run.nodeStep);

/** Null where it is out of service. @param {Run} run @param {number} node @param {number} part @param {number} step */
function levelOf(run, node, part, step) {
  const letter = run.nodes.rows[node][2][part * nodeSteps(run) + step];
  return letter === '-' ? null : (letter.charCodeAt(0) - 97) / 20;
}

/** Whether any app lacked this resource during the step. @param {Run} run @param {number} type @param {number} step */
const isAskedFor = (run, type, step) => meanAt(seriesOf(run, 'root')?.[type]?.[PENDING] ?? [], Math.floor((Math.min((step + 1) * run.nodeStep, run.end) - 1) / run.step)) > 0;

/** At the end of the step. Undefined for a node whose holders the page left out. @param {Run} run @param {number} node @param {number} step */
const holdingsOf = (run, node, step) => run.holders.byNode[node]?.filter(([, from, to]) => from <= step && step < to);

/** @param {Element} place @param {Run} run @param {number} node @param {number} step @param {Focus} focus */
function describeNode(place, run, node, step, focus) {
  const [name, gpus, , gib, vcores] = run.nodes.rows[node];
  element(place, 'h3', name);
  if (levelOf(run, node, 0, step) === null) return void element(place, 'p', 'It is out of service.');
  const means = run.resources.flatMap((resource, type) => resource === null || levelOf(run, node, type, step) === null ? [] : [`${resource} ${percent(levelOf(run, node, type, step) ?? 0)}`]);
  element(place, 'p', `Mean use over this step, to the nearest 5%: ${means.join(', ')}.`);
  const holdings = holdingsOf(run, node, step);
  if (!holdings) return void element(place, 'p', 'The run is too large for the page to name who holds this node.');
  const free = [gib, vcores, gpus].map((total, type) => holdings.reduce((left, holding) => left - holding[3 + type], total));
  const stranded = free[2] >= 1 && isAskedFor(run, 2, step) ? ' Its free GPUs are stranded: apps wait for GPUs, and cannot use these.'
    : free[0] > 0 && isAskedFor(run, 0, step) ? ' That room is stranded: apps wait, and cannot use it.' : '';
  element(place, 'p', `Free at the end of the step: ${count(free[0])} GiB, ${countOf(free[1], 'vcore')}${gpus ? ', ' + countOf(free[2], 'GPU') : ''}.${stranded}`);
  const rows = [...new Set(holdings.map(([owner]) => owner))].map(owner => {
    const own = holdings.filter(holding => holding[0] === owner);
    const sum = (/** @type {number} */ column) => own.reduce((total, holding) => total + holding[column], 0);
    const devices = Array.from({length: gpus}, (_, gpu) => gpu).filter(gpu => own.some(holding => holding[6] >>> gpu & 1));
    return [...run.holders.owners[owner], own.length, sum(3), sum(4), ...gpus ? [devices.map(gpu => `GPU ${gpu}`).join(', ')] : []];
  });
  if (rows.length === 0) return;
  table(place, `Holders of ${name}`, [{title: 'app', linkOf: app => placeOf(focus, {app})}, 'user', 'queue',
                                      ...['containers', 'GiB', 'vcores'].map(title => ({title, format: count})), ...gpus ? ['GPUs'] : []], rows);
}

/**
 * Returns the grid that it laid the nodes out in.
 * @param {HTMLCanvasElement} canvas @param {Run} run @param {{type: number, step: number, node: number}} view @param {Focus} focus
 */
function paintMap(canvas, run, {type, step, node: chosen}, focus) {
  const nodes = run.nodes.rows;
  const across = Math.max(canvas.clientWidth, 200);
  const width = Math.max(7, Math.min(104, Math.floor(Math.sqrt(across * 420 / nodes.length))));
  const height = Math.min(width, nodes.some(([, gpus]) => gpus) ? 56 : 40);
  const gap = width > 20 ? 4 : 1;
  const columns = Math.floor(across / width);
  Object.assign(canvas, {width: across * 2, height: Math.ceil(nodes.length / columns) * height * 2});
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
  pen.scale(2, 2);
  const [ink, warning] = [themed('--text'), themed('--worse')];
  const lacksGpus = isAskedFor(run, 2, step);
  nodes.forEach(([name, gpus], node) => {
    const [x, y, inner] = [node % columns * width, Math.floor(node / columns) * height, width - gap];
    const strip = gpus ? Math.round((height - gap) * 0.4) : 0;
    const holdings = holdingsOf(run, node, step);
    const isInFocus = focus.queue === 'root' || !holdings || holdings.some(([owner]) => isWithin(run.holders.owners[owner][2], focus.queue));
    /** @param {number | null} fraction @param {string} tint @param {[number, number, number, number]} box */
    const fill = (fraction, tint, box) => {
      Object.assign(pen, {globalAlpha: fraction === null ? 0.3 : 0.12 + 0.58 * fraction, fillStyle: fraction === null || !isInFocus ? GREY : tint});
      pen.fillRect(...box);
    };
    fill(levelOf(run, node, type, step), colour(0), [x, y, inner, height - gap - strip]);
    for (let gpu = 0; gpu < gpus; ++gpu) {
      const level = levelOf(run, node, run.resources.length + gpu, step);
      const held = level === null || !holdings ? level : Number(holdings.some(holding => holding[6] >>> gpu & 1));
      const isStranded = held === 0 && lacksGpus;
      fill(isStranded ? 1 : held, isStranded ? warning : colour(2), [x + gpu * inner / gpus, y + height - gap - strip + 1, inner / gpus * 0.88, strip - 1]);
    }
    Object.assign(pen, {globalAlpha: 1, fillStyle: ink, strokeStyle: ink, lineWidth: 2, font: '11px system-ui, sans-serif'});
    if (node === chosen) pen.strokeRect(x + 1, y + 1, inner - 2, height - gap - 2);
    if (width >= 60) pen.fillText(name.length > 16 ? '\u2026' + name.slice(-15) : name, x + 5, y + 19, inner - 10);
  });
  return {columns, width, height};
}

/** @param {Element} parent @param {Run} run @param {Focus} focus */
function drawNodes(parent, run, focus) {
  const nodes = run.nodes.rows;
  const last = Math.min(Math.ceil(focus.to / run.nodeStep), nodeSteps(run)) - 1;
  const first = Math.min(Math.floor(focus.from / run.nodeStep), last);
  if (last < 0 || nodes.length === 0) return;
  const hasGpus = nodes.some(([, gpus]) => gpus);
  const named = run.holders.byNode.length;
  const card = section(parent, hasGpus ? 'Nodes and GPUs' : 'Nodes',
    `A tile is a node: the stronger its colour, the fuller. Grey is out of service${focus.queue === 'root' ? '' : ', or holds nothing of this queue'}.` +
    (hasGpus ? ' Below it is a cell for each GPU: green is held, and red is free while apps wait for GPUs.' : '') +
    ' Tap a node, or use the arrow keys, to see who holds it.' + shownOf(run.nodes, 'nodes') +
    (named < nodes.length ? ` To keep the page small, it names the holders of only the first ${countOf(named, 'node')}.` : ''));
  const types = [...run.resources.keys()].filter(type => run.resources[type] !== null);
  const resources = list(card, 'Resource', types.map(type => run.resources[type] ?? ''));
  const choices = list(card, 'Node', nodes.map(([name]) => name));
  const loads = Array.from({length: last - first + 1}, (_, index) => nodes.reduce((sum, _row, node) => sum + (levelOf(run, node, 0, first + index) ?? 0), 0));
  const label = element(card, 'label', 'Time');
  const slider = Object.assign(element(label, 'input'), {type: 'range', min: String(first), max: String(last), value: String(first + loads.indexOf(Math.max(...loads)))});
  const span = element(label, 'span');
  const canvas = Object.assign(element(card, 'canvas', '', 'map'), {tabIndex: 0, role: 'application', ariaLabel: 'Map of the nodes. The arrow keys choose one.'});
  const readout = Object.assign(element(card, 'div', '', 'readout'), {ariaLive: 'polite'});

  const paint = () => paintMap(canvas, run, {type: types[resources.selectedIndex], step: slider.valueAsNumber, node: choices.selectedIndex}, focus);
  let grid = paint();
  const draw = () => {
    const step = slider.valueAsNumber;
    slider.ariaValueText = span.textContent = `${time(step * run.nodeStep)} to ${time(Math.min((step + 1) * run.nodeStep, run.end))}`;
    grid = paint();
    readout.replaceChildren();
    describeNode(readout, run, choices.selectedIndex, step, focus);
  };
  const choose = (/** @type {number} */ node) => {
    if (node < 0 || node >= nodes.length) return;
    choices.selectedIndex = node;
    draw();
  };
  canvas.onclick = ({offsetX, offsetY}) => offsetX < grid.columns * grid.width && choose(Math.floor(offsetY / grid.height) * grid.columns + Math.floor(offsetX / grid.width));
  canvas.onkeydown = event => {
    const move = new Map([['ArrowLeft', -1], ['ArrowRight', 1], ['ArrowUp', -grid.columns], ['ArrowDown', grid.columns]]).get(event.key);
    if (!move) return;
    event.preventDefault();
    choose(choices.selectedIndex + move);
  };
  slider.oninput = resources.onchange = choices.onchange = darkTheme.onchange = onresize = onbeforeprint = onafterprint = draw;
  draw();
}
