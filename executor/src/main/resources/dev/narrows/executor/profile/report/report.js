// Chooses an operator, zooms and pans. It reads no name or figure of the plan.
"use strict";

const LEGIBLE_SCALE = 0.65;
const EASY_SCALE = 0.9;
const LARGEST_SCALE = 2;
const ZOOM_STEP = 1.3;
const MAP_LONGEST_SIDE = 220;
const MAP_SHORTEST_SIDE = 40;

const view = document.getElementById("view");
const plan = document.getElementById("plan");
const map = document.getElementById("map");
const size = plan.viewBox.baseVal;
let scale = 1;

/** The part of the plan that is in view, in the plan's own units. */
function seen() {
  return {
    x: view.scrollLeft / scale,
    y: view.scrollTop / scale,
    width: Math.min(size.width, view.clientWidth / scale),
    height: Math.min(size.height, view.clientHeight / scale),
  };
}

function markSeen() {
  for (const [name, value] of Object.entries(seen())) {
    document.getElementById("seen").setAttribute(name, value);
  }
}

function centreOn(x, y) {
  view.scrollTo(x * scale - view.clientWidth / 2, y * scale - view.clientHeight / 2);
}

/** Measured without the scroll bars, which go when all is in view. */
function scaleOfWhole() {
  return Math.min(1, (view.offsetWidth - 1) / size.width, (view.offsetHeight - 1) / size.height);
}

function zoomTo(wanted) {
  const before = seen();
  scale = Math.max(scaleOfWhole(), Math.min(wanted, LARGEST_SCALE));
  plan.setAttribute("width", size.width * scale);
  plan.setAttribute("height", size.height * scale);
  document.body.classList.toggle("overflowing", scale > scaleOfWhole());
  centreOn(before.x + before.width / 2, before.y + before.height / 2);
  markSeen();
}

function choose(link) {
  const target = link.getAttribute("href");
  document.querySelectorAll(".chosen").forEach((element) => element.classList.remove("chosen"));
  document.querySelectorAll(`${target}, a[href="${target}"]`).forEach((element) => element.classList.add("chosen"));
  const isTooSmall = scale < LEGIBLE_SCALE;
  if (isTooSmall) {
    zoomTo(EASY_SCALE);
  }
  if (isTooSmall || !plan.contains(link)) {
    const box = plan.querySelector(".chosen").getBBox();
    centreOn(box.x + box.width / 2, box.y + box.height / 2);
  }
}

function followOnMap(event) {
  if (event.buttons === 1) {
    const frame = map.getBoundingClientRect();
    centreOn(
      ((event.clientX - frame.left) / frame.width) * size.width,
      ((event.clientY - frame.top) / frame.height) * size.height,
    );
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link) {
    event.preventDefault();
    choose(link);
  }
});
document.getElementById("smaller").addEventListener("click", () => zoomTo(scale / ZOOM_STEP));
document.getElementById("larger").addEventListener("click", () => zoomTo(scale * ZOOM_STEP));
document.getElementById("whole").addEventListener("click", () => zoomTo(0));
plan.addEventListener("pointermove", (event) => {
  if (event.buttons === 1 && event.pointerType === "mouse") {
    view.scrollBy(-event.movementX, -event.movementY);
  }
});
map.addEventListener("pointerdown", followOnMap);
map.addEventListener("pointermove", followOnMap);
view.addEventListener("scroll", markSeen);
window.addEventListener("resize", () => zoomTo(scale));

document.body.classList.add("scripted");
for (const side of ["width", "height"]) {
  const length = (MAP_LONGEST_SIDE * size[side]) / Math.max(size.width, size.height);
  map.setAttribute(side, Math.max(length, MAP_SHORTEST_SIDE));
}
zoomTo(0);
choose(document.querySelector("nav a") ?? plan.querySelector("a"));
