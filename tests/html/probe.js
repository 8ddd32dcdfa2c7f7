// Runs first in a page under test. Once the page has loaded, uses every control and writes down what it saw.
const seen = {errors: []};
addEventListener('error', event => seen.errors.push(event.message));
addEventListener('securitypolicyviolation', event => seen.errors.push('blocked ' + event.blockedURI));

addEventListener('load', () => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const isInked = canvas => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  try {
    seen.titles = all('h1, h2').map(title => title.textContent);
    seen.cells = all('td').map(cell => cell.textContent);
    seen.canvases = all('canvas').length;
    seen.blankCanvases = all('canvas').filter(canvas => !isInked(canvas)).length;

    const apps = all('table').find(table => all('button', table).some(button => button.textContent === 'user'));
    const byEnd = all('button', apps).find(button => button.textContent === 'end');
    seen.orders = [0, 1].map(() => (byEnd.click(), all('tbody tr', apps).map(row => row.cells[0].textContent)));

    const map = document.querySelector('.map');
    const {x, y} = map.getBoundingClientRect();
    map.dispatchEvent(new PointerEvent('pointermove', {clientX: x + 5, clientY: y + 5}));
    seen.firstNode = map.nextSibling.textContent;

    for (const list of all('select').reverse()) {
      for (const option of list.options) {
        option.selected = true;
        list.dispatchEvent(new Event('change'));
      }
    }
    seen.foreignElements = all('main script, img, i').length;
  } catch (error) {
    seen.errors.push(String(error));
  }
  const report = JSON.stringify(seen).replace(/[<>&]/g, letter => '\\u00' + letter.charCodeAt(0).toString(16));
  document.documentElement.textContent = `SEEN${report}SEEN`;
});
