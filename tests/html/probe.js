// Runs first in a page under test. Once the page has loaded, uses every control and writes down what it saw.
const seen = {errors: []};
addEventListener('error', event => seen.errors.push(event.message));
addEventListener('securitypolicyviolation', event => seen.errors.push('blocked ' + event.blockedURI));

const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const rowsOf = caption => all('table').filter(table => table.caption.textContent === caption)
  .flatMap(table => all('tbody tr', table)).map(row => [...row.cells].map(cell => cell.textContent));
const goTo = place => new Promise(done => {
  addEventListener('hashchange', done, {once: true});
  location.hash = place;
});

async function probeRun() {
  const appsTable = all('table').find(table => table.caption.textContent === 'Apps');
  seen.apps = rowsOf('Apps');
  seen.causes = rowsOf('Causes by queue');
  const byEnd = all('button', appsTable).find(button => button.textContent === 'end');
  seen.orders = [0, 1].map(() => (byEnd.click(), rowsOf('Apps').map(([name]) => name)));

  const readout = () => document.querySelector('.readout').textContent;
  const slider = all('input[type=range]').at(-1);
  seen.firstNode = readout();
  slider.value = slider.max;
  slider.dispatchEvent(new Event('input'));
  seen.firstNodeAtEnd = readout();
  document.querySelector('.map').dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
  seen.nextNode = readout();
  seen.nodes = all('select').at(-1).length;

  await goTo(appsTable.querySelector('a').hash);
  seen.app = document.querySelector('.chosen').textContent;
  await checkAccess();
  await goTo('queue=root.b&from=1000000&to=1300000');
  seen.focused = rowsOf('Apps').map(([name]) => name);
  await goTo('queue=root');
  Object.assign(document.querySelector('[type=search]'), {value: '1+'}).dispatchEvent(new Event('input'));
  seen.found = rowsOf('Apps').map(([name]) => name);
}

async function checkAccess() {
  if (!window.axe) return;
  const {violations} = await axe.run();
  seen.errors.push(...violations.filter(({impact}) => impact === 'serious' || impact === 'critical').map(({id, nodes}) => `${id}: ${nodes[0].html}`));
}

addEventListener('load', async () => {
  const isInked = canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  try {
    seen.titles = all('h1, h2').map(title => title.textContent);
    seen.text = document.querySelector('main').textContent;
    seen.cells = all('td').map(cell => cell.textContent);
    seen.blankCanvases = all('canvas').filter(canvas => !isInked(canvas)).length;
    seen.overflow = document.body.scrollWidth - document.body.clientWidth;
    await checkAccess();
    if (document.querySelector('.map')) await probeRun();
    for (const choices of all('select').reverse()) {
      for (const option of choices.options) {
        option.selected = true;
        choices.dispatchEvent(new Event('change'));
      }
    }
    seen.foreignElements = all('main script, img, i').length;
  } catch (error) {
    seen.errors.push(String(error));
  }
  const report = JSON.stringify(seen).replace(/[<>&]/g, letter => '\\u00' + letter.charCodeAt(0).toString(16));
  document.documentElement.textContent = `SEEN${report}SEEN`;
});
