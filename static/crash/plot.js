// The chart on the board, in pixels so that its text keeps its size. It is a picture, hence the floats.
import { local } from "../fair/language.js";
import { byId, write } from "../ui/dom.js";

export const GROWTH = 0.00006;

const MARGIN = { right: 8, top: 8, bottom: 20 };
const LEAST = { ms: 12_500, multiplier: 2.2 };
const CURVE_STEPS = 48;
const LABEL_HEIGHT = 15;

const timeTo = (multiplier) => Math.log(multiplier) / GROWTH;

/** Round values up to `most`, no more than `count` steps apart from zero. */
function ticks(most, count) {
  const power = 10 ** Math.floor(Math.log10(most / count));
  const step = power * [1, 2, 5, 10].find((each) => each * power * count >= most);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/** Makes a group's `tag` children match `[attributes, text]` rows, keeping the nodes that it has. */
function fill(id, tag, rows) {
  const group = byId(id);
  while (group.children.length > rows.length) group.lastChild.remove();
  rows.forEach(([attributes, text = ""], index) => {
    const node = group.children[index] ?? group.appendChild(document.createElementNS(group.namespaceURI, tag));
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    write(node, text);
  });
}

/** `target` and each of `exits` are {at, label}; an exit without a label is only a dot. */
export function drawPlot({ width, height, multiplier, target, exits, seconds }) {
  const flown = timeTo(multiplier);
  const span = Math.max(flown * 1.05, LEAST.ms);
  const top = Math.max(1 + (multiplier - 1) * 1.12, LEAST.multiplier);
  const steps = height > 260 ? 7 : 4;
  const levels = top < 6 ? ticks(top - 1, steps).map((rise) => 1 + rise) : [1, ...ticks(top, steps).filter((level) => level > 1)];
  const named = (level) => local(`×${level.toLocaleString("en", { minimumFractionDigits: top < 6 ? 1 : 0 })}`);
  const left = 12 + 7 * Math.max(4, named(levels.at(-1)).length);
  const right = width - MARGIN.right;
  const floor = height - MARGIN.bottom;
  const x = (ms) => left + ((right - left) * ms) / span;
  const y = (level) => floor - ((floor - MARGIN.top) * (level - 1)) / (top - 1);

  byId("grid").setAttribute("d", levels.map((level) => `M${left} ${Math.round(y(level)) + 0.5}H${right}`).join(""));
  fill("levels", "text", levels.map((level) => [{ x: left - 8, y: y(level) + 4 }, named(level)]));
  const moments = ticks(span / 1000, width > 420 ? 8 : 5).filter((second) => x(second * 1000) < right - 10);
  fill("moments", "text", moments.map((second) => [{ x: x(second * 1000), y: height - 4 }, seconds(second)]));

  const points = Array.from({ length: CURVE_STEPS + 1 }, (_, step) => (flown * step) / CURVE_STEPS);
  const curve = `M${points.map((ms) => `${x(ms)} ${y(Math.exp(GROWTH * ms))}`).join("L")}`;
  byId("curve").setAttribute("d", curve);
  byId("under-curve").setAttribute("d", `${curve}V${floor}z`);
  fill("tip", "circle", [[{ cx: x(flown), cy: y(multiplier), r: 5 }]]);

  const onChart = target && target.at <= top;
  byId("target-line").setAttribute("d", onChart ? `M${left} ${y(target.at)}H${right}` : "");
  // The curve ends at the right, and the readout is at the upper left, so a high line is named at the left.
  // A narrow board has no room there.
  const line = onChart ? y(target.at) : MARGIN.top;
  const high = line < height * 0.3 && width > 480;
  const label = { x: high ? left + 4 : right, y: Math.max(line - 5, 11), "text-anchor": high ? "start" : "end" };
  fill("target-label", "text", target && !exits.some(({ own }) => own) ? [[label, onChart ? target.label : `↑ ${target.label}`]] : []);

  const marks = exits.filter(({ at }) => at <= multiplier).map((exit) => ({ ...exit, cx: x(timeTo(exit.at)), cy: y(exit.at) }));
  fill("exits", "circle", marks.map(({ cx, cy, own }) => [{ cx, cy, r: own ? 6 : 4, class: own ? "own" : "" }]));
  // The player's own label is placed first, and one that would cover another is left out.
  const labelled = [];
  for (const mark of marks.sort((a, b) => b.own - a.own)) {
    if (labelled.every(({ cy }) => Math.abs(cy - mark.cy) >= LABEL_HEIGHT)) labelled.push(mark);
  }
  fill("exit-labels", "text", labelled.map(({ cx, cy, own, label: text }) => {
    const fits = cx + 12 + 7 * text.length < right && cy + 18 < floor;
    // Under the curve where there is room, and else above it.
    const place = fits ? { x: cx + 10, y: cy + 14 } : { x: Math.max(cx - 4, left + 7 * text.length), y: cy - 10 };
    return [{ ...place, "text-anchor": fits ? "start" : "end", class: own ? "own" : "" }, text];
  }));
}
