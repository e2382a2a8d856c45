const articles = [...document.querySelectorAll("details")];
const filters = [...document.querySelectorAll("select")];
const valuesOf = (article, filter) => article.dataset[filter.id].split(" ").filter(Boolean);

function applyFilters() {
  for (const article of articles) {
    article.hidden = filters.some((filter) => filter.value && !valuesOf(article, filter).includes(filter.value));
  }
  const shown = articles.filter((article) => !article.hidden).length;
  document.querySelector("output").textContent = `${shown} of ${articles.length} shown`;
}

for (const filter of filters) {
  const values = new Set(articles.flatMap((article) => valuesOf(article, filter)));
  filter.append(...[...values].sort().map((value) => new Option(value)));
  filter.addEventListener("change", applyFilters);
}
applyFilters();

function lightSource(event) {
  const sentence = event.target.closest("[aria-describedby]");
  for (const lit of document.querySelectorAll(".lit")) lit.classList.remove("lit");
  if (!sentence) return;
  const ids = sentence.getAttribute("aria-describedby").split(" ").filter(Boolean);
  const source = ids.map((id) => document.getElementById(id));
  for (const part of [sentence, ...source]) part.classList.add("lit");

  // Only the source's own box scrolls, so that the sentence stays under the pointer.
  const last = source.at(-1);
  const box = last?.parentElement;
  if (box && (last.offsetTop < box.scrollTop || last.offsetTop + last.offsetHeight > box.scrollTop + box.clientHeight)) {
    box.scrollTop = last.offsetTop - box.clientHeight / 3;
  }
}
document.addEventListener("mouseover", lightSource);
document.addEventListener("focusin", lightSource);
