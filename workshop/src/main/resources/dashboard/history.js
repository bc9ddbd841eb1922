import { chosen } from "./address.js";
import { byId, setText, sync } from "./dom.js";

const SECONDS = 60;
const SIGNS = { joined: "+", left: "−", rebalancing: "…", rebalanced: "⇄" };
const FONT = "15px system-ui, sans-serif";
const SHORT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

let marks = [];

const box = byId("chart");
const axis = { stroke: "#475569", font: FONT, grid: { stroke: "#e2e8f0", width: 1 }, ticks: { show: false } };
export const chart = new uPlot({
  width: 100,
  height: 100,
  padding: [20, 22, 0, 0],
  legend: { show: false },
  cursor: { show: false },
  scales: { x: { time: false, range: [-SECONDS, 0] }, y: { range: (_, __, top) => [0, Math.max(20, (top ?? 0) * 1.1)] } },
  axes: [
    { ...axis, size: 26, space: 70, values: (_, ticks) => ticks.map((tick) => (tick === 0 ? "now" : `${tick} s`)) },
    { ...axis, size: 58, space: 26, values: (_, ticks) => ticks.map(SHORT.format) },
  ],
  series: [{}, { stroke: "#b45309", fill: "#f59e0b33", width: 3, points: { show: true, size: 3, width: 0, fill: "#b45309" } }],
  hooks: { draw: [drawMarks] },
}, [[], []], box);
new ResizeObserver(() => chart.setSize({ width: box.clientWidth, height: box.clientHeight })).observe(box);

/** A line through the chart for each join and leave. */
function drawMarks({ ctx, bbox }) {
  ctx.save();
  ctx.font = `bold ${15 * devicePixelRatio}px system-ui, sans-serif`;
  ctx.textAlign = "center";
  ctx.textBaseline = "bottom";
  ctx.fillStyle = "#0f172a";
  let free = 0;
  for (const { age, label } of marks) {
    const x = chart.valToPos(age, "x", true);
    const half = ctx.measureText(label).width / 2;
    const middle = Math.min(x, ctx.canvas.width - half);
    ctx.fillRect(x, bbox.top, 1, bbox.height);
    if (middle - half > free) {
      ctx.fillText(label, middle, bbox.top - 2);
      free = middle + half + 4;
    }
  }
  ctx.restore();
}

export function drawHistory({ lags, happenings }, group) {
  const now = Date.now();
  const age = (at) => (at - now) / 1000;

  marks = happenings
    .filter((each) => each.group === chosen("group") && each.member && age(each.at) > -SECONDS)
    .map((each) => ({ age: age(each.at), label: SIGNS[each.kind] + each.member }));
  chart.setData([lags.map((point) => age(point.at)), lags.map((point) => point.lag)]);
  const why = group?.lag === null ? ` (${group.summary})` : "";
  setText(byId("lag-of"), chosen("group") && `of ${chosen("group")}${why}`);

  sync(byId("happenings"), happenings.toReversed(), (each) => `${each.number} ${each.at}`, "happening-row", (row, each, part) => {
    setText(part("time"), new Date(each.at).toLocaleTimeString("en-GB"));
    setText(part(".sign"), SIGNS[each.kind]);
    setText(part(".what"), each.member ? `${each.member} ${each.kind} ${each.group}` : `${each.group} ${each.kind}`);
    row.title = part(".what").textContent;
  });
}
