// What the overview of many sites does in the browser: it finds overdue sites, and searches by URL.
// The page embeds this file as it is compiled, so it imports nothing.

const all = <Found extends HTMLElement>(selector: string, parent: ParentNode = document): Found[] => [
  ...parent.querySelectorAll<Found>(selector),
];

const one = <Found extends HTMLElement>(selector: string, parent: ParentNode = document): Found =>
  parent.querySelector(selector) as Found;

const sites = all('.site');
const search = one<HTMLInputElement>('#url-search');

function hideEmptySections(): void {
  for (const section of all('section')) section.hidden = all('.site', section).every((site) => site.hidden);
}

/** A scheduler that has died writes no new page, so the page itself must notice that runs are overdue. */
function markOverdue(): void {
  const overdue = all('#calm .site').filter((site) => Date.now() > Number(site.dataset.overdue));
  if (overdue.length === 0) return;
  for (const site of overdue) {
    one('.concerns', site).innerHTML =
      '<li><span class="badge warning">Overdue</span><p class="concern-text">' +
      'A run was due, and this page has not been written since. Reload it, and check the scheduler.</p></li>';
    one('#attention .sites').append(site);
  }
  const count = all('#attention .site').length;
  const noun = sites.length === 1 ? 'site' : 'sites';
  const verb = count === 1 ? 'needs' : 'need';
  one('h1').textContent = `${count} of ${sites.length} ${noun} ${verb} attention`;
  hideEmptySections();
}

/** People type "café" as well as "caf%C3%A9". */
function searchable(url = ''): string {
  try {
    return decodeURI(url).toLowerCase();
  } catch {
    return url.toLowerCase();
  }
}

function applySearch(): void {
  const query = searchable(search.value.trim());
  let found = 0;
  for (const site of sites) {
    const rows = all('tr', site);
    for (const row of rows) row.hidden = !searchable(one<HTMLAnchorElement>('a', row).href).includes(query);
    const matches = rows.filter((row) => !row.hidden).length;
    const isNamed = searchable(site.dataset.address).includes(query);
    site.hidden = matches === 0 && !isNamed;
    site.querySelector('details')?.toggleAttribute('open', matches > 0 && !isNamed);
    found += matches;
  }
  hideEmptySections();
  const status = found === 1 ? '1 recent change matches.' : `${found} recent changes match.`;
  one('#search-status').textContent = query === '' ? '' : status;
}

markOverdue();
setInterval(markOverdue, 60_000);
search.addEventListener('input', applySearch);
one('#search-box').hidden = false;
