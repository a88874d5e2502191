// Shortcuts only: every page works without this file.
addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;

  const named = [...document.querySelectorAll("[data-key]")].find((one) => one.dataset.key === event.key);
  const rows = [...document.querySelectorAll("[data-row]")];
  const step = { j: 1, k: -1 }[event.key];
  if (named && !event.repeat) {
    named.focus();
    named.click();
  } else if (step && rows.length) {
    rows[Math.max(0, rows.indexOf(document.activeElement) + step)]?.focus();
  } else {
    return;
  }
  event.preventDefault();
});
