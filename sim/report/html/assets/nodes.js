// The map of nodes and their GPUs. A node's history has a letter for each step, from 'a' (idle) to 'u' (full) or '-'
// (out of service): first for each resource, then for each GPU.
'use strict';

function drawNodes(parent, run) {
  const steps = Math.ceil(run.end / run.nodeStep);
  const nodes = run.nodes.rows.map(([name, gpus, history]) => ({name, gpus, history}));
  if (steps === 0 || nodes.length === 0) return;
  const types = run.resources.length;
  const level = (node, part, step) => {
    const letter = node.history[part * steps + step];
    return letter === '-' ? null : (letter.charCodeAt(0) - 97) / 20;
  };
  const mostGpus = Math.max(...nodes.map(node => node.gpus));
  const card = section(mostGpus ? 'Nodes and GPUs' : 'Nodes',
                       `A tile is a node${mostGpus ? ', with a cell below it for each GPU' : ''}. The stronger the colour, the ` +
                       'fuller; grey is out of service, or has none.' + shownOf(run.nodes, 'nodes'), parent);
  const choices = [...run.resources.keys()].filter(type => run.resources[type] !== null);
  const load = step => nodes.reduce((sum, node) => sum + level(node, 0, step), 0);
  const loads = Array.from({length: steps}, (_, step) => load(step));
  let step = loads.indexOf(Math.max(...loads));

  chooser(card, 'Resource', choices.map(type => run.resources[type]), (choice, place) => {
    const label = element(place, 'label', 'Time');
    const slider = Object.assign(element(label, 'input'), {type: 'range', min: 0, max: steps - 1, value: step});
    const span = element(label, 'span');
    const canvas = element(place, 'canvas', '', 'map');
    const readout = element(place, 'p', 'Point at a node for its figures.');

    const WIDTH = 1100;
    const width = Math.max(7, Math.min(100, Math.floor(Math.sqrt(WIDTH * 420 / nodes.length))));
    const height = Math.min(width, mostGpus ? 56 : 36);
    const gap = width > 20 ? 4 : 1;
    const columns = Math.floor(WIDTH / width);
    const scale = 2;
    Object.assign(canvas, {width: WIDTH * scale, height: Math.ceil(nodes.length / columns) * height * scale});
    canvas.style.width = WIDTH + 'px';
    const pen = canvas.getContext('2d');
    pen.scale(scale, scale);
    const fill = (fraction, tint, ...box) => {
      pen.globalAlpha = fraction === null ? 0.3 : 0.12 + 0.78 * fraction;
      pen.fillStyle = fraction === null ? GREY : tint;
      pen.fillRect(...box);
    };
    const draw = () => {
      step = Number(slider.value);
      span.textContent = `${time(step * run.nodeStep)} to ${time(Math.min((step + 1) * run.nodeStep, run.end))}`;
      const ink = themed('--text');
      pen.clearRect(0, 0, WIDTH, canvas.height);
      nodes.forEach((node, index) => {
        const [x, y, across] = [index % columns * width, Math.floor(index / columns) * height, width - gap];
        const strip = node.gpus ? Math.round((height - gap) * 0.4) : 0;
        fill(level(node, choices[choice], step), colour(0), x, y, across, height - gap - strip);
        for (let gpu = 0; gpu < node.gpus; ++gpu) {
          const cell = across / node.gpus;
          fill(level(node, types + gpu, step), colour(2), x + gpu * cell, y + height - gap - strip + 1, cell * 0.88, strip - 1);
        }
        if (width < 60) return;
        Object.assign(pen, {globalAlpha: 1, fillStyle: ink, font: '11px system-ui, sans-serif'});
        pen.fillText(node.name.length > 16 ? '\u2026' + node.name.slice(-15) : node.name, x + 5, y + 19, across - 10);
      });
    };
    canvas.onpointermove = event => {
      const zoom = WIDTH / canvas.clientWidth;
      const column = Math.floor(event.offsetX * zoom / width);
      const node = column < columns && nodes[Math.floor(event.offsetY * zoom / height) * columns + column];
      if (!node) return;
      const figure = part => level(node, part, step) === null ? 'none' : percent(level(node, part, step));
      const gpus = Array.from({length: node.gpus}, (_, gpu) => `GPU ${gpu} ${figure(types + gpu)}`);
      readout.textContent = `${node.name}: ${[...choices.map(type => `${run.resources[type]} ${figure(type)}`), ...gpus].join(', ')}`;
    };
    slider.oninput = draw;
    matchMedia('(prefers-color-scheme: dark)').onchange = draw;
    draw();
  });
}
