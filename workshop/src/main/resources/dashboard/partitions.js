import { badge, byId, count, lagOf, setText, sync } from "./dom.js";

/** Where an offset lies on its strip. The scale is logarithmic from the end, so that a lag of 3 shows in a long log. */
function place(offset, { first, end }) {
  if (end === first) return "0%";
  const behind = end - Math.min(end, Math.max(first, offset));
  return `${100 * (1 - Math.log1p(behind / 8) / Math.log1p((end - first) / 8))}%`;
}

export function drawPartitions({ partitions, groups }, chosen, playground) {
  const list = byId("partitions");
  list.className = partitions.length > 16 ? "dense" : partitions.length > 5 ? "compact" : "";
  const others = groups.filter((group) => group !== chosen && Object.keys(group.committed).length > 0);
  const players = chosen?.name === playground?.group ? (playground?.players ?? []) : [];
  byId("others-legend").hidden = others.length === 0;
  byId("polled-legend").hidden = players.length === 0;

  sync(list, partitions, (partition) => partition.number, "partition-row", (row, partition, part) => {
    const owner = chosen?.members.find((member) => member.partitions.includes(partition.number));
    const commit = chosen?.committed[partition.number];
    const polled = players.find((player) => player.name === owner?.name)?.positions[partition.number];
    const position = polled === undefined ? undefined : Math.max(polled, commit ?? 0);
    const lag = lagOf(chosen, partition);

    setText(part(".number"), String(partition.number));
    badge(part(".owner"), owner?.name);
    setText(part(".first"), count(partition.first));
    setText(part(".end"), `end ${count(partition.end)}`);
    const places = [["commit", commit], ["position", position]].filter(([, offset]) => offset !== undefined);
    setText(part(".places"), places.map(([name, offset]) => `${name} ${count(offset)}`).join("  ·  "));
    part(".done").style.width = place(commit ?? partition.first, partition);
    part(".polled").style.width = place(position ?? partition.first, partition);
    setText(part(".lag b"), lag === undefined ? "–" : count(lag));

    const records = partition.newest.map((record) => `${record.offset}  ${record.key ?? "null"}  ${record.value ?? "null"}`);
    setText(part(".newest"), records.join("\n"));
    part(".strip").title = records.join("\n");

    const here = others.filter((group) => partition.number in group.committed);
    sync(part(".ticks"), here, (group) => group.name, "tick", (tick, group) => {
      tick.style.left = place(group.committed[partition.number], partition);
      tick.title = `${group.name}: commit ${group.committed[partition.number]}, lag ${lagOf(group, partition)}`;
    });
  });
}
