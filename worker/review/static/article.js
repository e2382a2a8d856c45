// A flag's link lights its marks on both sides, and goes to one of them.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-flag]");
  if (!link) return;
  const marks = `mark[data-flags~="${link.dataset.flag}"]`;
  for (const mark of document.querySelectorAll("mark.lit")) mark.classList.remove("lit");
  for (const mark of link.closest(".article").querySelectorAll(marks)) mark.classList.add("lit");

  const side = document.getElementById(link.hash.slice(1));
  const box = side.querySelector("textarea");
  if (!box) return;
  event.preventDefault();
  const before = new Range();
  before.setStart(side.querySelector(".text"), 0);
  before.setEndBefore(side.querySelector(marks) ?? side.querySelector(".text").firstChild);
  box.focus({ preventScroll: true });
  box.setSelectionRange(before.toString().length, before.toString().length);
  side.scrollIntoView({ block: "center" });
});
