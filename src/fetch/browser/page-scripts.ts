// The code that runs inside a page. It is text, since it is written for the browser and not for Node.

/** What a page is doing. */
export interface Activity {
  isLoaded: boolean;
  /** How often the document has changed so far. */
  changes: number;
  /** The shortest delay among the timers that have yet to fire, or null when there is none. */
  shortestTimerMs: number | null;
  textLength: number;
}

/** Runs before the page's own scripts. */
export const INSTALL_OBSERVERS = `(() => {
  for (const name of ['RTCPeerConnection', 'webkitRTCPeerConnection', 'WebTransport', 'SharedWorker']) delete window[name];
  window.open = () => null;

  const timers = new Map();
  for (const kind of ['Timeout', 'Interval']) {
    const set = window['set' + kind];
    const clear = window['clear' + kind];
    window['set' + kind] = (action, delayMs, ...values) => {
      const id = set((...given) => {
        timers.delete(id);
        if (typeof action === 'function') action.apply(window, given);
        else (0, eval)(String(action));
      }, delayMs, ...values);
      timers.set(id, Number(delayMs) || 0);
      return id;
    };
    window['clear' + kind] = (id) => {
      timers.delete(id);
      clear(id);
    };
  }

  let changes = 0;
  const observer = new MutationObserver(() => changes++);
  const watched = { subtree: true, childList: true, characterData: true, attributeFilter: ['href', 'content', 'rel'] };
  observer.observe(document, watched);
  const { attachShadow } = Element.prototype;
  const shadows = new WeakMap();
  const roots = [document];
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    observer.observe(root, watched);
    shadows.set(this, root);
    roots.push(root);
    return root;
  };

  // The engines index what web components show, so their shadow trees are copied in.
  const flatten = (node, inert) => {
    const copy = inert.importNode(node, false);
    const slotted = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    const children = slotted.length > 0 ? slotted : (shadows.get(node) ?? node.shadowRoot ?? node).childNodes;
    if (node.localName !== 'noscript') for (const child of children) copy.appendChild(flatten(child, inert));
    return copy;
  };

  Object.defineProperty(window, '__sitetrawl', { value: {
    activity: () => ({
      isLoaded: document.readyState === 'complete',
      changes,
      shortestTimerMs: timers.size > 0 ? [...timers.values()].reduce((a, b) => Math.min(a, b)) : null,
      textLength: document.body?.innerText?.trim().length ?? 0,
    }),
    checksStyles: () => roots.some((root) => root.querySelector('link[integrity]')),
    html(maxLength) {
      const root = document.documentElement;
      const whole = root && roots.length > 1 ? flatten(root, document.implementation.createHTMLDocument()) : root;
      return ('<!doctype html>' + (whole?.outerHTML ?? '')).slice(0, maxLength);
    },
  } });
})()`;

export const CHECKS_STYLES = '__sitetrawl.checksStyles()';

export const READ_ACTIVITY = '__sitetrawl.activity()';

export const readHtmlUpTo = (maxLength: number): string => `__sitetrawl.html(${maxLength})`;
