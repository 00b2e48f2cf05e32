// Makes the solver's picture of the candidates answer to steps, clicks and keys.

import { element, picture } from "#dom";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** So few candidates in one state are drawn large enough to be found. */
const FEW = 40;

const SVG = "http://www.w3.org/2000/svg";

/** @param {Element} shape @param {Record<string, string | number>} attributes */
function withAttributes(shape, attributes) {
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/** @param {string} name */
const layer = (name) => withAttributes(document.createElementNS(SVG, "path"), { class: `layer ${name}` });

export class BoardView {
  #place;
  #onPick;
  /** @type {Board | null} */
  #board = null;
  /** @type {SVGGElement | null} */
  #cells = null;
  #marks = layer("marks");
  #picked = layer("picked");
  #cursor = layer("cursor");
  /** Reads out where the cursor is. */
  #voice = element("span", { className: "unseen", ariaLive: "polite" });
  /** @type {[string, string] | null} The column and the row, as typed. */
  #pick = null;
  /** The cursor's column and row. */
  #at = [0, 0];

  /** @param {HTMLElement} place @param {(column: string, row: string, isClick: boolean) => void} onPick */
  constructor(place, onPick) {
    this.#place = place;
    this.#onPick = onPick;
    place.onclick = (event) => this.#click(event);
    place.onkeydown = (event) => this.#press(event);
  }

  /** @param {Board | null} board */
  show(board) {
    const svg = board && picture(board.svg);
    this.#board = board;
    this.#cells = svg?.querySelector("g.cells") ?? null;
    this.#cells?.prepend(this.#marks);
    this.#cells?.append(this.#picked, this.#cursor);
    this.#place.replaceChildren(...(svg ? [svg, this.#voice] : []));
    this.#place.hidden = !svg;
    // A small board is drawn larger than life, but not so large that its labels shout.
    if (svg) svg.style.maxWidth = `${svg.width.baseVal.value * 1.2}px`;
    this.#place.classList.toggle("crowded", (board?.presence.length ?? 0) > 5000);
    this.#moveTo(0, 0);
    this.pick(this.#pick);
  }

  /** @param {number} now */
  setStep(now) {
    const paths = [...(this.#cells?.querySelectorAll("[data-count]") ?? [])];
    const states = paths.map((path) => {
      const step = Number(path.getAttribute("data-step") ?? Infinity);
      return step < now ? "fallen" : step === now ? "falling" : "standing";
    });
    const counts = { fallen: Infinity, falling: 0, standing: 0 };
    paths.forEach((path, index) => (counts[states[index]] += Number(path.getAttribute("data-count"))));
    paths.forEach((path, index) => path.setAttribute("class", `${states[index]} ${counts[states[index]] <= FEW ? "few" : ""}`));
  }

  /** @param {string} outline A path around some cells. */
  mark(outline) {
    this.#marks.setAttribute("d", outline);
    this.#marks.classList.toggle("many", outline.split("M", FEW + 2).length > FEW + 1);
  }

  /** Rings a cell. @param {[string, string] | null} pick Its column and row. */
  pick(pick) {
    this.#pick = pick;
    const [column, row] = pick && this.#board ? [this.#board.columns.indexOf(pick[0]), this.#board.rows.indexOf(pick[1])] : [-1, -1];
    const isThere = column >= 0 && row >= 0;
    this.#picked.setAttribute("d", isThere ? this.#ring(column, row) : "");
    if (isThere) this.#moveTo(column, row);
  }

  /** The picture as it stands, without the page's own marks. @param {string} caption Goes under it. */
  svg(caption) {
    const copy = this.#cells?.ownerSVGElement?.cloneNode(true);
    if (!(copy instanceof SVGSVGElement)) return "";
    copy.querySelectorAll(".layer").forEach((layer) => layer.remove());
    copy.removeAttribute("style");
    const [width, height] = [Math.max(copy.width.baseVal.value, 7 * caption.length + 24), copy.height.baseVal.value + 24];
    const words = document.createElementNS(SVG, "text");
    words.textContent = caption.replace(/[\ufffe\uffff]/g, "\ufffd");
    copy.append(withAttributes(words, { x: 12, y: height - 10 }));
    withAttributes(copy, { width, height, viewBox: `0 0 ${width} ${height}` });
    copy.querySelectorAll(".paper").forEach((paper) => withAttributes(paper, { width, height }));
    return new XMLSerializer().serializeToString(copy);
  }

  /** A circle that can be seen however small the cells are. @param {number} column @param {number} row */
  #ring(column, row) {
    const radius = Math.max(0.6, Math.max(this.#board?.columns.length ?? 0, this.#board?.rows.length ?? 0) / 60);
    const half = (/** @type {number} */ way) => `a${radius} ${radius} 0 0 0 ${2 * radius * way} 0`;
    return `M${column + 0.5 - radius} ${row + 0.5}${half(1)}${half(-1)}`;
  }

  /** @param {number} column @param {number} row */
  #moveTo(column, row) {
    this.#at = [column, row];
    this.#cursor.setAttribute("d", this.#ring(column, row));
  }

  /** @param {number} column @param {number} row @param {boolean} isClick */
  #visit(column, row, isClick) {
    const { columns, rows, presence } = this.#board ?? { columns: [], rows: [], presence: "" };
    if (!(column in columns && row in rows)) return;
    this.#moveTo(column, row);
    const isCandidate = presence[row * columns.length + column] === "1";
    this.#voice.textContent = `Column ${columns[column]}, row ${rows[row]}${isCandidate ? "" : ", empty"}`;
    if (isCandidate) this.#onPick(columns[column], rows[row], isClick);
  }

  /** @param {MouseEvent} event */
  #click({ clientX, clientY }) {
    const toCells = this.#cells?.getScreenCTM()?.inverse();
    const point = toCells && new DOMPoint(clientX, clientY).matrixTransform(toCells);
    if (!point) return;
    const { x, y } = this.#enlargedDotAt(point) ?? point;
    this.#visit(Math.floor(x), Math.floor(y), true);
  }

  /** The middle of the nearest dot that covers `point`, among those that may be wider than their cells. @param {DOMPoint} point */
  #enlargedDotAt(point) {
    const dots = [...(this.#cells?.querySelectorAll(".few") ?? [])].flatMap((path) => {
      const { strokeWidth, strokeLinecap } = getComputedStyle(path);
      const reach = strokeLinecap === "square" ? Math.max : Math.hypot;
      const middles = [...(path.getAttribute("d") ?? "").matchAll(/M([\d.]+) ([\d.]+)/g)].map(([, x, y]) => ({ x: Number(x), y: Number(y) }));
      return middles.filter(({ x, y }) => reach(Math.abs(x - point.x), Math.abs(y - point.y)) <= parseFloat(strokeWidth) / 2);
    });
    const distance = (/** @type {{ x: number, y: number }} */ { x, y }) => Math.hypot(x - point.x, y - point.y);
    return dots.sort((one, other) => distance(one) - distance(other)).at(0);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = ARROWS[event.key] ?? (event.key === "Enter" || event.key === " " ? [0, 0] : undefined);
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#visit(this.#at[0] + move[0], this.#at[1] + move[1], false);
  }
}
