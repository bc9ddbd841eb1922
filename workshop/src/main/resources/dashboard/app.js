import { byId, count, readsTopic, setText, sync } from "./dom.js";
import { drawGroups } from "./groups.js";
import { drawHistory } from "./history.js";
import { drawPartitions } from "./partitions.js";

const PAUSE_MS = 200;

let topic = "";
let groupName;
let refusal = { text: "", until: 0 };

async function act(action, value = "") {
  const answer = await fetch(`do/${action}?${encodeURIComponent(value)}`, { method: "POST" });
  if (!answer.ok) refusal = { text: await answer.text(), until: Date.now() + 4000 };
}

function drawPlayground(playground) {
  byId("controls").hidden = byId("counters").hidden = !playground;
  if (!playground) return;
  for (const name of ["handled", "repeated", "lost"]) {
    setText(byId(name), count(playground[name]));
    byId(name).classList.toggle("some", playground[name] > 0);
  }
  for (const name of ["rate", "protocol", "strategy"]) {
    if (document.activeElement !== byId(name)) byId(name).value = playground[name];
  }
}

function draw({ picture, playground }) {
  const { groups } = picture;
  const chosen =
    groups.find((group) => group.name === (groupName ?? playground?.group)) ??
    groups.find((group) => readsTopic(group) && group.members.length > 0) ??
    groups.find(readsTopic);

  sync(byId("topic"), picture.topics, (name) => name, "option", (option, name) => setText(option, name));
  if (document.activeElement !== byId("topic")) byId("topic").value = picture.topic;
  setText(byId("broker"), picture.broker);
  drawPlayground(playground);
  drawPartitions(picture, chosen, playground);
  drawGroups(picture, chosen, playground, (name) => (groupName = name), act);
  if (!picture.trouble) drawHistory(picture, chosen);
}

async function refresh() {
  let trouble;
  try {
    const state = await (await fetch(`state?${encodeURIComponent(topic)}`)).json();
    draw(state);
    trouble = state.picture.trouble;
  } catch (failure) {
    console.warn(failure);
    trouble = "The dashboard has stopped. Start it again with ./lab dashboard";
  }
  document.body.classList.toggle("stale", Boolean(trouble));
  setText(byId("trouble"), trouble || (Date.now() < refusal.until ? refusal.text : ""));
  setTimeout(refresh, PAUSE_MS);
}

byId("topic").onchange = (event) => {
  topic = event.target.value;
  groupName = undefined;
};
for (const name of ["add", "partition"]) byId(name).onclick = () => act(name);
for (const name of ["rate", "protocol", "strategy"]) byId(name).onchange = (event) => act(name, event.target.value);
refresh();
