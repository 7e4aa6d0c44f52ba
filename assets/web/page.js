// The page: tabs, following the party, tapping a hex and, when it is served, staying up to date.
// It is joined after camera.js. All markup comes from the program, which has escaped the users' text.

/** @typedef {Point & {name: string}} Cell */

const MOST_NUMBERS = 2000;
/** The server speaks every ten seconds, so a longer silence is a dead connection. */
const SILENCE_MS = 25000;

/** @param {string} id */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} selector */
const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);

/** @type {Cell[]} */
let cells = [];
/** @type {Cell | undefined} */
let picked;
let following = false;
let numbering = 0;

const camera = new Camera(/** @type {SVGSVGElement} */ (document.querySelector("#map")), {
  drawn(box) {
    clearTimeout(numbering);
    if (cells.length > MOST_NUMBERS) numbering = setTimeout(() => number(box), 80);
  },
  dragged: () => setFollowing(false),
  tapped(at) {
    const near = cells.filter((cell) => distance(cell, at) <= HEX / 2);
    const [cell] = near.sort((a, b) => distance(a, at) - distance(b, at));
    pick(cell === picked ? undefined : cell);
  },
});

function readGrid() {
  const words = (part("cells").textContent ?? "").split(" ");
  cells = Array.from({ length: Math.floor(words.length / 3) }, (_, at) => (
    { x: Number(words[3 * at]), y: Number(words[3 * at + 1]), name: words[3 * at + 2] }
  ));
  const [x, y, width, height] = (part("extent").textContent ?? "").split(" ").map(Number);
  camera.extent = { x, y, width, height };
}

/** Numbers the hexes in view, on a map too large to number whole. @param {Box} box */
function number({ x, y, width, height }) {
  const seen = cells.filter((cell) => (
    cell.x > x - HEX && cell.x < x + width + HEX && cell.y > y - HEX && cell.y < y + height + HEX
  ));
  const labels = seen.length > MOST_NUMBERS ? [] : seen;
  part("numbers").innerHTML = labels.map((cell) => `<text x="${cell.x}" y="${cell.y}">${cell.name}</text>`).join("");
}

/** @returns {Point | undefined} */
function party() {
  const [x, y] = all("[data-party]").pop()?.dataset.party?.split(" ").map(Number) ?? [];
  return x === undefined ? undefined : { x, y };
}

/** Near enough to read the names: a few hexes on a phone, more on a large screen. */
function closeView() {
  const at = party();
  return at ? { ...at, scale: Math.max(camera.scaleFor(6), 1.1) } : camera.whole();
}

/** @param {boolean} on */
function setFollowing(on) {
  following = on;
  part("follow").setAttribute("aria-pressed", String(on));
}

/** Shows what is known of a hex. @param {Cell | undefined} cell */
function pick(cell) {
  picked = cell;
  part("card").hidden = !cell;
  const ring = { cx: cell?.x ?? 0, cy: cell?.y ?? 0, r: cell ? 34 : 0 };
  Object.entries(ring).forEach(([name, value]) => part("picked").setAttribute(name, String(value)));
  if (!cell) return;
  const point = camera.svg.createSVGPoint();
  [point.x, point.y] = [cell.x, cell.y];
  const covers = (/** @type {Element} */ path) => path instanceof SVGGeometryElement && path.isPointInFill(point);
  const terrain = all("[data-terrain] > path").find(covers)?.parentElement?.dataset.terrain;
  const heading = document.createElement("h3");
  heading.textContent = `${cell.name} ${terrain ?? "Not yet seen"}`;
  const entry = all("#places article").find((article) => article.dataset.hex === cell.name);
  part("card").replaceChildren(entry?.cloneNode(true) ?? heading);
}

/** @type {Record<string, () => void>} */
const actions = {
  closer: () => camera.glide({ ...camera.view, scale: camera.view.scale * 1.5 }),
  further: () => camera.glide({ ...camera.view, scale: camera.view.scale / 1.5 }),
  whole() {
    setFollowing(false);
    camera.glide(camera.whole());
  },
  follow() {
    setFollowing(true);
    camera.glide(closeView());
  },
};

/** @param {number} right @param {number} down */
const nudge = (right, down) => () => {
  setFollowing(false);
  camera.pan(right * HEX * camera.view.scale, down * HEX * camera.view.scale);
};

/** @type {Record<string, (() => void) | undefined>} */
const keys = {
  "+": actions.closer, "=": actions.closer, "-": actions.further, 0: actions.whole, f: actions.follow,
  ArrowLeft: nudge(-1, 0), ArrowRight: nudge(1, 0), ArrowUp: nudge(0, -1), ArrowDown: nudge(0, 1),
  Escape: () => pick(undefined),
};

function listenToThePlayer() {
  Object.entries(actions).forEach(([id, action]) => part(id).addEventListener("click", action));
  addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.metaKey && !event.altKey) keys[event.key]?.();
  });
  for (const button of all("[data-tab]")) {
    button.addEventListener("click", () => {
      all("[data-tab]").forEach((other) => other.setAttribute("aria-pressed", String(other === button)));
      all(".tab").forEach((tab) => tab.classList.toggle("open", tab.id === button.dataset.tab));
    });
  }
  part("card").addEventListener("click", () => pick(undefined));
  part("places").addEventListener("click", ({ target }) => {
    const name = target instanceof HTMLButtonElement && target.closest("article")?.dataset.hex;
    const cell = cells.find((cell) => cell.name === name);
    if (!cell) return;
    setFollowing(false);
    pick(cell);
    camera.glide({ ...cell, scale: Math.max(camera.view.scale, closeView().scale) });
  });
  new ResizeObserver(() => camera.jump({ ...camera.view, ...(following && party()) })).observe(part("stage"));
  addEventListener("beforeprint", () => camera.svg.setAttribute("viewBox", part("extent").textContent ?? ""));
  addEventListener("afterprint", () => camera.jump(camera.view));
}

/**
 * Makes an element's children like those of `fresh`, keeping all that it can: a step changes a few of thousands.
 * @param {Element} old @param {Element} fresh
 */
function mend(old, fresh) {
  const [had, wanted] = [old, fresh].map((parent) => [...(old instanceof SVGElement ? parent.children : parent.childNodes)]);
  const isGroup = (/** @type {Node} */ node) => node.nodeName === "g";
  const keyOf = (/** @type {Node} */ node) => (
    node instanceof Element ? /** @type {Element} */ (isGroup(node) ? node.cloneNode() : node).outerHTML : node.nodeValue
  );
  const keys = wanted.map(keyOf);
  const needed = new Set(keys);
  const kept = had.map((node) => ({ node, key: keyOf(node) })).filter(({ node, key }) => needed.has(key) || node.remove());
  let next = 0;
  wanted.forEach((node, at) => {
    const match = kept[next];
    if (match?.key !== keys[at]) return old.insertBefore(node, match?.node ?? null);
    if (isGroup(node)) mend(/** @type {Element} */ (match.node), /** @type {Element} */ (node));
    next += 1;
  });
  kept.slice(next).forEach(({ node }) => node.remove());
}

/** @param {Record<string, string>} parts */
function update(parts) {
  const oldGrid = part("cells").textContent;
  for (const [id, markup] of Object.entries(parts)) {
    const fresh = /** @type {Element} */ (part(id).cloneNode());
    fresh.innerHTML = markup;
    mend(part(id), fresh);
  }
  document.title = part("title").textContent ?? "";
  if (part("cells").textContent !== oldGrid) {
    readGrid();
    picked = undefined;
    setFollowing(true);
    camera.jump(closeView());
  } else if ("numbers" in parts) {
    camera.jump(camera.view);
  }
  if (following && "pins" in parts) camera.glide({ ...camera.view, ...party() });
  pick(picked);
}

/** @param {string} version The edition that the page was served with. */
function stayUpToDate(version) {
  /** @type {EventSource | undefined} */
  let source;
  let timer = 0;
  /** @param {number} delay */
  const connectIn = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(connect, delay);
  };
  function connect() {
    source?.close();
    // A browser allows six connections to a host, so a tab that is out of sight gives its own up.
    if (document.hidden) return;
    connectIn(SILENCE_MS);
    source = new EventSource(`events?have=${version}`);
    source.onmessage = (event) => {
      connectIn(SILENCE_MS);
      part("notice").hidden = true;
      if (event.data !== "{}") update(JSON.parse(event.data));
      version = event.lastEventId;
    };
    source.onerror = () => {
      const isRefused = source?.readyState === EventSource.CLOSED;
      part("notice").textContent = isRefused ? "Ask the GM for the new address." : "Out of touch. Trying again…";
      part("notice").hidden = false;
      source?.close();
      connectIn(1000);
    };
  }
  document.addEventListener("visibilitychange", connect);
  connect();
}

document.body.classList.add("scripted");
readGrid();
setFollowing(party() !== undefined);
camera.jump(closeView());
listenToThePlayer();
const served = document.currentScript?.dataset.version;
if (served) stayUpToDate(served);
