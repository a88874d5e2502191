// Shortcuts only: every page works without this file.
// `data-key="a"` or `data-key="g q"` presses an element, and `data-row` makes it a stop for j and k.
let prefix = "";

const isShown = (element) => element.checkVisibility();
const withKey = (key) => [...document.querySelectorAll("[data-key]")].filter((one) => one.dataset.key === key);

function step(by) {
  const rows = [...document.querySelectorAll("[data-row]")].filter(isShown);
  const focused = rows.indexOf(document.activeElement);
  const chosen = rows.findIndex((row) => row.hasAttribute("aria-current"));
  const next = rows[Math.max(0, (chosen < 0 ? focused : chosen) + by)];
  next?.focus();
  // Beside a detail, moving to a row also shows it.
  if (chosen >= 0 && next !== rows[chosen]) next?.click();
  return rows.length > 0;
}

function stepInside(menu, event) {
  const by = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 }[event.key];
  const choices = [...menu.querySelectorAll(".choices button")];
  if (!by) return;
  event.preventDefault();
  choices.at((choices.indexOf(document.activeElement) + by) % choices.length)?.focus();
}

function leave(element) {
  const menu = document.querySelector("details.menu[open]");
  if (menu) menu.open = false;
  element.blur();
}

addEventListener("keydown", (event) => {
  const field = event.target.closest("textarea, select, input:not([type=radio], [type=checkbox])");
  const hasModifier = event.ctrlKey || event.metaKey;
  if (event.key === "Escape") return leave(event.target);
  if (field?.form && hasModifier && event.key === "Enter") {
    event.preventDefault();
    return field.form.querySelector("button")?.click();
  }
  if (field || hasModifier || event.altKey || event.key === "Shift") return;
  const menu = document.querySelector("details.menu[open]");
  if (menu) return stepInside(menu, event);

  const key = prefix + event.key;
  // Choices that share a key take turns.
  const shown = withKey(key).filter(isShown);
  const named = shown[(shown.findIndex((one) => one.checked) + 1) % shown.length] ?? withKey(key)[0];
  const by = { j: 1, k: -1 }[key];
  prefix = key === "g" && !named ? "g " : "";
  if (named && !event.repeat) {
    named.focus();
    named.click();
  } else if (!by || !step(by)) {
    return;
  }
  event.preventDefault();
});

// An open menu takes the focus, and closes at a click beside it.
addEventListener("toggle", ({ target }) => {
  if (target.matches("details.menu[open]")) target.querySelector("textarea, select, input:not([type=hidden]), button")?.focus();
}, true);
addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(target);
});
