// Marks a source line in every column of its function, and scrolls the other columns to it.
document.addEventListener("click", ({ target }) => {
  const line = target.dataset.line;
  if (line === undefined) return;
  const columns = target.closest(".columns");
  for (const row of columns.querySelectorAll(".marked")) row.classList.remove("marked");
  for (const column of columns.querySelectorAll("pre")) {
    const rows = column.querySelectorAll(`[data-line="${line}"]`);
    for (const row of rows) row.classList.add("marked");
    if (rows.length > 0 && !column.contains(target)) column.scrollTop = rows[0].offsetTop - column.offsetTop - 40;
  }
});
