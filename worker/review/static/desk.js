// What every page of the desk has: keys, messages, and undoing the last decision.
const texts = JSON.parse(document.body.dataset.texts);
const byId = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
const isTyping = (element) => element.matches("textarea, select, input:not([type=checkbox])");
const draftOf = (id, level) => `draft ${JSON.stringify([document.body.dataset.editor, id, level])}`;
const WAIT_MS = 120_000,
  BETWEEN_LETTERS_MS = 1000,
  MOST_UNDONE = 50;

function complain(message, canReload = false) {
  byId("problem").replaceChildren(...(message ? [message] : []));
  if (canReload)
    byId("problem").append(" ", Object.assign(document.createElement("a"), { href: "", textContent: texts.reload }));
}

// Gives the server's answer, or throws an error that has a message for the editor and a reason.
async function post(path, fields) {
  const body = JSON.stringify(fields, (_, value) => value?.toWellFormed?.() ?? value);
  let response, answer;
  try {
    const headers = { "Content-Type": "application/json" };
    response = await fetch(path, { method: "POST", headers, body, signal: AbortSignal.timeout(WAIT_MS) });
    answer = await (response.ok ? response.text() : response.json());
  } catch {
    throw Object.assign(new Error(texts.offline), { reason: "offline" });
  }
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.message), {
    reason: answer.reason,
    canReload: [401, 409].includes(response.status),
  });
}

// The article is opened again with the text that was decided, so that undoing loses no correction.
async function undo({ id, level, latest, address, text }) {
  try {
    await post("decide", { id, level, latest, action: "undo" });
    remember(recent().filter((each) => each.id !== id || each.level !== level));
    location.assign(text ? `${address}&from=${text}` : address);
  } catch (error) {
    complain(error.message, error.canReload);
  }
}

// This tab's decisions. The page after a decision or an undo offers to undo the latest.
const recent = () => JSON.parse(sessionStorage.getItem("recent")) ?? [];
function remember(decisions) {
  sessionStorage.setItem("recent", JSON.stringify(decisions.slice(-MOST_UNDONE)));
  sessionStorage.setItem("offers undo", "yes");
}

const last = sessionStorage.getItem("offers undo") && recent().at(-1);
sessionStorage.removeItem("offers undo");
if (last) {
  byId("last").hidden = false;
  byId("last").firstChild.textContent = texts[last.action].replace("{headline}", () => last.headline);
  byId("last").lastChild.addEventListener("click", () => undo(last));
}

// Single keys get in the way of speech input, so they can be switched off.
const hasKeys = () => localStorage.getItem("keys") !== "off";
document.body.classList.toggle("without-keys", !hasKeys());
if (byId("shortcuts")) byId("shortcuts").checked = hasKeys();
byId("shortcuts")?.addEventListener("change", ({ target }) => {
  localStorage.setItem("keys", target.checked ? "on" : "off");
  document.body.classList.toggle("without-keys", !hasKeys());
});

let strayAt = -Infinity; // when a letter that is no command was last typed outside a box
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.isComposing) return;
  if (isTyping(event.target)) {
    if (event.key === "Escape") byId("approve")?.focus({ preventScroll: true });
    return;
  }
  const control =
    hasKeys() &&
    all("[aria-keyshortcuts]").find(
      (each) => each.dataset.key === event.key.toLowerCase() && !each.closest("[hidden]"),
    );
  if (!control || event.timeStamp - strayAt < BETWEEN_LETTERS_MS) {
    if (/^\p{L}$/u.test(event.key)) strayAt = event.timeStamp;
    return;
  }
  event.preventDefault();
  control.click();
});

for (const story of all(".stories li").filter(
  (each) => JSON.parse(localStorage.getItem(draftOf(...JSON.parse(each.dataset.key))))?.text,
)) {
  story.lastChild.prepend(
    Object.assign(document.createElement("b"), { className: "tag review", textContent: texts.unsaved }),
  );
}
for (const filters of all(".filters details")) {
  filters.open = innerWidth > 640 || all(".filters select").some((each) => each.value);
}
for (const time of all("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
    dateStyle: "medium",
    timeStyle: "short",
  });
}
