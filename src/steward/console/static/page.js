// Comforts only: every page works without this file.

// A list keeps its place when one of its rows is opened, and shows that row.
const list = document.querySelector(".list .scroller");
if (list) {
  const name = `scroll ${location.pathname.split("/")[1]}`;
  list.scrollTop = sessionStorage.getItem(name) ?? 0;
  if (list.scrollHeight > list.clientHeight) list.querySelector(".item:has([aria-current])")?.scrollIntoView({ block: "nearest" });
  addEventListener("pagehide", () => sessionStorage.setItem(name, list.scrollTop));
}

// A second press, before the next page has come, would send the same form again.
let isSending = false;
addEventListener("submit", (event) => {
  if (event.target.method !== "post") return;
  if (isSending) event.preventDefault();
  isSending = true;
  setTimeout(() => (isSending = false), 10_000);
});
addEventListener("pageshow", () => (isSending = false));

// A page that is left open says when more has come. It never reloads under somebody's hands.
const news = document.querySelector("#news");
async function lookForNews() {
  const now = await fetch(news.dataset.source).then((answer) => answer.json()).catch(() => null);
  if (!now) return;
  const isAlarming = now.emergencies > news.dataset.emergencies;
  news.hidden = !isAlarming && now.total <= news.dataset.total;
  news.classList.toggle("alarm", isAlarming);
  news.textContent = isAlarming ? "A new emergency has come. See the queue" : "There is more in the queue. See it";
  if (isAlarming) document.title = "Emergency · Steward";
}
if (news) {
  setInterval(lookForNews, 30_000);
  document.addEventListener("visibilitychange", () => document.hidden || lookForNews());
}
