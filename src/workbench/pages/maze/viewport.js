// The drawing, with pan and zoom.

import { button, counted, fill, h, repeatingButton, svg } from "../shared/dom.js";
import { ARROWS } from "../shared/keys.js";

const SMALLEST = 0.02;
const LARGEST = 4;
const LARGEST_FITTED = 1.25;
const ZOOM_STEP = 1.25;
const PAN_STEP = 60;
const MARGIN = 20;
/** A press that moves fewer pixels than this is a click. */
const WOBBLE = 5;

export class Viewport {
  #layer = svg("g");
  #canvas = svg("svg", {
    class: "canvas",
    tabindex: 0,
    role: "group",
    "aria-label": "Drawing. Arrow keys pan, plus and minus zoom, and 0 fits.",
  });
  #caption = h("p", { class: "caption", "aria-live": "polite" });
  /** Says how many of the marked rooms are not drawn. */
  #unseen = h("span", { class: "bad" });
  /** @type {Set<number>} */
  #marked = new Set();
  #legend = svg("svg");
  #legendBox = h("details", { class: "legend" }, h("summary", {}, "Legend"), this.#legend);
  #stage = h("div", { class: "stage" }, this.#canvas, this.#legendBox);
  element = h("div", { class: "viewport" }, this.#stage, this.#caption);
  #view = { x: 0, y: 0, scale: 1 };
  /** Until the user pans or zooms, the drawing is kept fitted. */
  #fitted = true;
  /**
   * The room last clicked, which stays under the pointer if the layout shifts.
   * @type {string | undefined}
   */
  #anchor;

  /** @param {(model: number) => void} onFlip */
  constructor(onFlip) {
    this.#canvas.append(this.#layer);
    const zoomIn = repeatingButton("+", () => this.#zoom(ZOOM_STEP), { "aria-label": "Zoom in" });
    const zoomOut = repeatingButton("−", () => this.#zoom(1 / ZOOM_STEP), {
      "aria-label": "Zoom out",
    });
    const fit = button("Fit", () => this.fit());
    this.#stage.append(h("div", { class: "zoom" }, zoomOut, zoomIn, fit));
    new ResizeObserver(() => this.#fitted && this.fit()).observe(this.#stage);
    this.#legendBox.addEventListener("toggle", () => this.#sizeLegend());

    this.#canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
      this.#zoom(Math.exp(-pixels / (event.ctrlKey ? 150 : 600)), event);
    });
    this.#canvas.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      const control = { "+": zoomIn, "=": zoomIn, "-": zoomOut, 0: fit }[event.key];
      if (event.ctrlKey || event.metaKey || event.altKey || !(arrow || control)) return;
      event.preventDefault();
      if (arrow) this.#pan(-PAN_STEP * arrow[1], -PAN_STEP * arrow[0]);
      control?.click();
    });
    this.#canvas.addEventListener("pointerover", ({ target }) =>
      this.highlight(roomAt(target)?.dataset.model),
    );
    this.#canvas.addEventListener("pointerleave", () => this.highlight());
    this.#watchPointers(onFlip);
  }

  /**
   * @param {string} markup The library's SVG.
   * @param {boolean} isFlip Whether only the flips have changed.
   */
  show(markup, isFlip) {
    const drawing = new DOMParser().parseFromString(markup, "image/svg+xml");
    const part = (/** @type {string} */ name) => [...(drawing.querySelector(name)?.children ?? [])];
    const anchor = () =>
      this.#layer.querySelector(`[data-room="${this.#anchor}"]`)?.getAttribute("transform");
    const before = anchor();
    const rooms = this.#roomList();
    fill(this.#layer, part(".pm-maze"));
    fill(this.#legend, [svg("g", {}, ...part(".pm-legend"))]);
    // A notice that rooms are left out comes first, where it cannot be scrolled out of sight.
    const words = (/** @type {string} */ colour) =>
      [...drawing.querySelectorAll(`.pm-caption > .pm-fill-${colour}`)].map(
        (line) => `${line.textContent} `,
      );
    fill(this.#caption, [
      this.#unseen,
      h("span", { class: "bad" }, ...words("blocked")),
      ...words("muted"),
    ]);
    this.#showMarks();
    this.#sizeLegend();
    this.element.classList.remove("stale", "blank");
    const after = anchor();
    this.#anchor = undefined;
    if (isFlip && before && after) {
      const [from, to] = [before, after].map((transform) =>
        (transform.match(/-?[\d.]+/g) ?? []).map(Number),
      );
      if (before !== after)
        this.#pan((from[0] - to[0]) * this.#view.scale, (from[1] - to[1]) * this.#view.scale);
    } else if (this.#fitted && !(isFlip && rooms === this.#roomList())) this.fit();
  }

  /** Dims a drawing that no longer matches the script. */
  markStale() {
    this.element.classList.add("stale");
  }

  /** @param {string} reason */
  clear(reason) {
    fill(this.#layer, []);
    this.#caption.textContent = reason;
    this.element.classList.add("blank");
    this.#fitted = true;
  }

  /** Picks out the rooms of one model. @param {string} [model] */
  highlight(model) {
    for (const room of this.#layer.querySelectorAll(".pm-room")) {
      room.classList.toggle("lit", room.getAttribute("data-model") === model);
    }
  }

  /** Lights up these rooms, in this drawing and the next. @param {number[]} rooms */
  mark(rooms) {
    this.#marked = new Set(rooms);
    this.#showMarks();
  }

  #showMarks() {
    for (const room of this.#layer.querySelectorAll(".pm-room")) {
      room.classList.toggle("pm-marked", this.#marked.has(Number(room.getAttribute("data-room"))));
    }
    this.element.classList.toggle("marking", this.#marked.size > 0);
    const unseen = this.#marked.size - this.#layer.querySelectorAll(".pm-marked").length;
    const advice = `Not drawn: ${counted(unseen, "lit room")}; raise “Rooms drawn”. `;
    this.#unseen.textContent = unseen > 0 ? advice : "";
  }

  fit() {
    const box = this.#layer.getBBox();
    const { width, height } = this.#canvas.getBoundingClientRect();
    this.#fitted = true;
    if (!box.width || !width) return;
    const room = Math.min(
      (width - 2 * MARGIN) / box.width,
      (height - 2 * MARGIN) / box.height,
      LARGEST_FITTED,
    );
    const scale = Math.max(SMALLEST, room);
    this.#place(
      width / 2 - (box.x + box.width / 2) * scale,
      height / 2 - (box.y + box.height / 2) * scale,
      scale,
    );
  }

  #roomList() {
    return [...this.#layer.querySelectorAll(".pm-room")]
      .map((room) => room.getAttribute("data-room"))
      .join();
  }

  #sizeLegend() {
    const { x, y, width, height } = this.#legend.getBBox();
    this.#legend.setAttribute("viewBox", `${x - 2} ${y - 2} ${width + 4} ${height + 4}`);
  }

  /** @param {number} x @param {number} y @param {number} scale */
  #place(x, y, scale) {
    this.#view = { x, y, scale };
    this.#layer.setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  }

  /** @param {number} x @param {number} y */
  #pan(x, y) {
    this.#fitted = false;
    this.#place(this.#view.x + x, this.#view.y + y, this.#view.scale);
  }

  /**
   * @param {number} factor
   * @param {{clientX: number, clientY: number}} [around] By default, the middle.
   */
  #zoom(factor, around) {
    const { x, y, scale } = this.#view;
    const box = this.#canvas.getBoundingClientRect();
    const [left, top] = around
      ? [around.clientX - box.x, around.clientY - box.y]
      : [box.width / 2, box.height / 2];
    const ratio = Math.min(LARGEST, Math.max(SMALLEST, scale * factor)) / scale;
    this.#fitted = false;
    this.#place(left - (left - x) * ratio, top - (top - y) * ratio, scale * ratio);
  }

  /** One pointer drags or clicks, and two pinch. @param {(model: number) => void} onFlip */
  #watchPointers(onFlip) {
    /** @type {Map<number, PointerEvent>} */
    const pointers = new Map();
    /** The press, while it may still be a click. @type {PointerEvent | undefined} */
    let press;
    /** @type {(a: PointerEvent, b: PointerEvent) => number} */
    const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
    this.#canvas.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      press = pointers.size === 0 ? event : undefined;
      pointers.set(event.pointerId, event);
      this.#canvas.setPointerCapture(event.pointerId);
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      const last = pointers.get(event.pointerId);
      if (!last || (press && distance(press, event) < WOBBLE)) return;
      press = undefined;
      pointers.set(event.pointerId, event);
      const other = [...pointers.values()].find((pointer) => pointer !== event);
      if (other) this.#zoom(distance(event, other) / (distance(last, other) || 1), other);
      else this.#pan(event.clientX - last.clientX, event.clientY - last.clientY);
    });
    this.#canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
    this.#canvas.addEventListener("pointerup", (event) => {
      const room = pointers.delete(event.pointerId) && press && roomAt(press.target);
      if (!room) return;
      this.#anchor = room.dataset.room;
      onFlip(Number(room.dataset.model));
    });
  }
}

/** @param {EventTarget | null} target */
function roomAt(target) {
  const room = target instanceof Element && target.closest(".pm-room");
  return room instanceof SVGElement ? room : undefined;
}
