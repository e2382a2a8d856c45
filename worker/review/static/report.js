const articles = [...document.querySelectorAll(".article")];
const filters = [...document.querySelectorAll("select")];
const search = document.getElementById("words");
const valuesOf = (article, filter) => article.dataset[filter.id].split(" ").filter(Boolean);
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function applyFilters() {
  const words = folded(search.value).split(/\s+/);
  for (const article of articles) {
    article.hidden =
      filters.some((filter) => filter.value && !valuesOf(article, filter).includes(filter.value)) ||
      words.some((word) => !folded(article.dataset.words).includes(word));
  }
  const shown = articles.filter((article) => !article.hidden).length;
  document.querySelector("output").textContent = `${shown} of ${articles.length} shown`;
}

for (const filter of filters) {
  const values = new Set(articles.flatMap((article) => valuesOf(article, filter)));
  filter.append(...[...values].sort().map((value) => new Option(value)));
}
search.form.addEventListener("input", applyFilters);
search.form.addEventListener("submit", (event) => event.preventDefault());
applyFilters();
