// Searches, sorts and pages the groups. Without it, all of them show, the most reviewed first.
"use strict";
const PAGE = 25;
const [controls, search, order, small, list, more, shown] =
  ["controls", "search", "order", "small", "groups", "more", "shown"]
    .map((id) => document.getElementById(id));
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const groups = [...list.children].map((element) => ({
  element,
  // Without intervals, the share itself stands in for their ends.
  values: { low: element.dataset.share, high: element.dataset.share, ...element.dataset },
  words: folded(`${element.dataset.name} ${element.querySelector(".named").textContent}`
    .replace(/\u00a0\(\d+\)/g, "")),
  isSmall: Number(element.dataset.reviews) < Number(small.dataset.below),
}));
const collator = new Intl.Collator(undefined, { numeric: true });
let limit = PAGE;

function compare(one, other) {
  const key = order.value.slice(1);
  const [a, b] = [one.values[key], other.values[key]];
  if (a === undefined || b === undefined) return (a === undefined) - (b === undefined);
  return key === "name" ? collator.compare(a, b) : order.value[0] === "+" ? a - b : b - a;
}

function show() {
  const query = folded(search.value).trim();
  const found = groups
    .filter((group) => (query ? group.words.includes(query) : small.checked || !group.isSmall))
    .sort(compare);
  list.replaceChildren(...found.slice(0, limit).map((group) => group.element));
  more.hidden = found.length <= limit;
  const numbers = [Math.min(limit, found.length), groups.length].map((n) => n.toLocaleString("en"));
  shown.textContent = found.length ? `Showing ${numbers.join(" of ")}.` : "Nothing matches.";
}

controls.addEventListener("input", () => {
  limit = PAGE;
  show();
});
more.addEventListener("click", () => {
  limit *= 4;
  show();
});
const smallOnes = groups.filter((group) => group.isSmall).length;
small.checked = smallOnes === groups.length;
small.parentElement.hidden = smallOnes === 0 || small.checked;
controls.hidden = false;
show();
