// An article's page. Every keystroke is kept in the browser until the server has confirmed a decision.
const CHECK_AFTER_MS = 500,
  UNREAD_MS = 700;

function openArticle(story) {
  const boxes = all("textarea");
  const fields = [...boxes, ...all("#headline")];
  const draftName = draftOf(story.id, story.level);
  const basis = `${story.revision} ${story.earlier} ${fields.length}`;
  const isEdited = (field) => field.value !== field.defaultValue;
  const ticked = (name) => all(`[name=${name}]:checked`).map((box) => box.value);
  const overruled = new Set(ticked("overruled"));
  let warned = [],
    edits = 0,
    timer,
    isChecking = false,
    isDeciding = false;

  const request = () => ({
    ...story,
    rows: story.earlier || boxes.some(isEdited) ? rows() : null,
    easy_title: byId("headline") && (story.earlier || isEdited(byId("headline"))) ? byId("headline").value : null,
    terms: ticked("terms"),
    overruled: [...overruled],
    warned,
  });
  const rows = () => boxes.map((box) => ({ ...JSON.parse(box.dataset.row), text: box.value }));
  const wholeText = () =>
    [
      byId("headline")?.value,
      rows()
        .map((row) => row.text && row.gap + row.text)
        .join("")
        .trim(),
    ]
      .filter(Boolean)
      .join("\n\n");
  const stored = (name) => JSON.parse(localStorage.getItem(name));

  function keep() {
    const draft = {
      basis,
      values: fields.map((field) => field.value),
      text: fields.some(isEdited) ? wholeText() : "",
      terms: ticked("terms"),
      overruled: [...overruled],
    };
    try {
      localStorage.setItem(draftName, JSON.stringify(draft));
    } catch {
      complain(texts.not_kept);
    }
  }

  function mirror(field) {
    field.classList.toggle("edited", isEdited(field));
    if (field.matches("textarea")) field.previousElementSibling.textContent = `${field.value}\u200b`;
  }

  function restore() {
    const draft = stored(draftName);
    if (draft?.basis === basis) {
      fields.forEach((field, at) => (field.value = draft.values[at] ?? field.value));
      fields.filter(isEdited).forEach(mirror);
      for (const box of all("[name=terms]")) box.checked = draft.terms.includes(box.value);
      for (const key of draft.overruled) overruled.add(key);
      byId("restored").hidden = !fields.some(isEdited);
      check();
    } else if (draft) {
      // It was typed over another text, so it is set aside for the editor to copy from.
      const kept = [draft.text !== wholeText() && draft.text, stored(`old ${draftName}`)].filter(Boolean);
      if (kept.length) localStorage.setItem(`old ${draftName}`, JSON.stringify(kept.join("\n\n———\n\n")));
      localStorage.removeItem(draftName);
    }
    byId("leftover").querySelector(".text").textContent = stored(`old ${draftName}`);
    byId("leftover").hidden = !stored(`old ${draftName}`);
  }

  async function check() {
    clearTimeout(timer);
    if (isChecking) return;
    const asked = edits;
    isChecking = true;
    byId("checking").textContent = texts.checking;
    try {
      const answer = await post("check", request());
      if (asked === edits) show(answer);
    } catch (error) {
      byId("checking").textContent = texts.unchecked;
      complain(error.message, error.canReload);
      if (error.reason === "offline") timer = setTimeout(check, 10 * CHECK_AFTER_MS);
    }
    isChecking = false;
    if (asked !== edits) check();
  }

  function show(answer) {
    const focused = document.activeElement;
    const parts = new Map(all("[data-part]").map((part) => [part.dataset.part, part]));
    for (const part of new DOMParser().parseFromString(answer, "text/html").querySelectorAll("[data-part]")) {
      if (!parts.get(part.dataset.part)?.isEqualNode(part)) parts.get(part.dataset.part)?.replaceWith(part);
    }
    for (const box of all("[name=overruled]")) box.checked = overruled.has(box.value);
    if (!focused.isConnected)
      (document.querySelector(".findings li") ?? byId("approve"))?.focus({ preventScroll: true });
    byId("checking").textContent = texts.checked.replace("{count}", all(".findings .error, .findings .doubt").length);
    if (byId("problem").dataset.reason !== "has_error") complain("");
  }

  async function warn() {
    await post("check", request()).then(show, () => {});
    warned = all(".findings .error").map((finding) => finding.dataset.key);
    document.querySelector(".findings .error:not(:has(:checked))")?.focus();
  }

  async function decide(action) {
    if (isDeciding || byId(action).ariaDisabled) return;
    isDeciding = true;
    byId("saving").textContent = texts.saving;
    for (const field of fields) field.readOnly = true;
    try {
      const { number } = JSON.parse(await post("decide", { ...request(), action }));
      localStorage.removeItem(draftName);
      remember([...recent(), { ...story, latest: number, text: number, action }]);
      location.assign(byId("next").href);
    } catch (error) {
      byId("problem").dataset.reason = error.reason;
      complain(error.message, error.canReload);
      if (error.reason === "has_error") await warn();
      byId("saving").textContent = "";
      for (const field of fields) field.readOnly = false;
      isDeciding = false;
    }
  }

  byId("article").addEventListener("input", ({ target }) => {
    if (target.name === "overruled") overruled[target.checked ? "add" : "delete"](target.value);
    if (target.id !== "shortcuts") keep();
    if (!fields.includes(target)) return;
    edits += 1;
    delete byId("problem").dataset.reason;
    mirror(target);
    clearTimeout(timer);
    timer = setTimeout(check, CHECK_AFTER_MS);
  });
  for (const name of ["focusin", "focusout"]) {
    byId("article").addEventListener(
      name,
      ({ target }) => (byId("typing").hidden = name === "focusout" || !isTyping(target)),
    );
  }
  for (const [banner, name] of [
    ["restored", draftName],
    ["leftover", `old ${draftName}`],
  ]) {
    byId(banner)
      .querySelector("button")
      .addEventListener("click", () => {
        if (!confirm(texts.discard)) return;
        localStorage.removeItem(name);
        location.reload();
      });
  }
  byId("approve")?.addEventListener("click", () => decide("approve"));
  byId("reject")?.addEventListener("click", () => decide("reject"));
  byId("undo")?.addEventListener("click", () => undo({ ...story, text: byId("undo").dataset.text }));
  byId("edit")?.addEventListener("click", () =>
    (boxes.find((box) => box.parentElement.querySelector("mark")) ?? boxes[0]).focus(),
  );
  byId("article").addEventListener("click", ({ target }) => {
    const row = target.closest(".row"),
      box = row?.querySelector("textarea");
    if (box && target.matches(".bring-back")) {
      box.value = row.querySelector(".source .text").textContent;
      box.dispatchEvent(new Event("input", { bubbles: true }));
      box.focus();
    } else if (
      box &&
      target.closest(".source") &&
      getSelection().isCollapsed &&
      matchMedia("(pointer: fine)").matches
    ) {
      box.focus(); // or what is typed next would be taken for commands
    }
  });
  let isPrepared = false;
  byId("article").addEventListener("focusin", ({ target }) => {
    if (!isPrepared && (isPrepared = fields.includes(target))) post("prepare", story).catch(() => {});
  });
  // A double click must not decide the next article too.
  for (const button of last ? all("#approve, #reject") : []) {
    button.ariaDisabled = "true";
    setTimeout(() => (button.ariaDisabled = null), UNREAD_MS);
  }
  restore();
}

// A page that the Back button takes from the browser's memory would show an outdated state.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (byId("article")) openArticle(JSON.parse(byId("article").dataset.story));
