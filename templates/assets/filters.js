// Filters a table by its words and facets, and keeps the files under any filtered table to the rows in view.
for (const table of document.querySelectorAll("table:has([data-facet])")) {
  const rows = [...table.tBodies[0].rows];
  const textOf = (row) => [...row.cells].map((cell) => cell.textContent).join(" ").toLowerCase();
  const words = element("input", { type: "search", name: `find-${table.dataset.name}`, placeholder: "Filter", ariaLabel: "Filter the rows" });
  const facets = [...table.querySelectorAll("[data-facet]")].map(({ cellIndex, textContent: title }) => {
    const values = [...new Set(rows.map((row) => row.cells[cellIndex].textContent))].sort();
    const options = [new Option(`Any ${title.toLowerCase()}`, ""), ...values.map((value) => new Option(value))];
    return [cellIndex, element("select", { name: title.toLowerCase(), ariaLabel: title }, ...options)];
  });
  const count = element("span", { className: "quiet", role: "status" });
  table.parentElement.before(element("div", { className: "selects" }, words, ...facets.map(([, select]) => select), count));

  document.addEventListener("viewchange", () => {
    const wanted = words.value.toLowerCase().split(/\s+/);
    for (const row of rows) {
      row.hidden =
        !wanted.every((word) => textOf(row).includes(word)) ||
        facets.some(([column, { value }]) => value && row.cells[column].textContent !== value);
    }
    count.textContent = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
  });
}

for (const link of document.querySelectorAll("a[data-pieces]")) {
  const pieces = JSON.parse(link.dataset.pieces);
  const rows = [...link.closest("figure").querySelectorAll("[data-place]")];
  const whole = link.getAttribute("href");
  link.download = whole.split("/").pop();
  document.addEventListener("viewchange", () => {
    const shown = rows.filter((row) => !row.hidden).map((row) => Number(row.dataset.place));
    const kept = pieces.filter(([, places]) => !places.length || places.some((place) => shown.includes(place)));
    const text = kept.map(([text]) => text).join("");
    link.href = shown.length < rows.length ? `data:application/octet-stream,${encodeURIComponent(text)}` : whole;
  });
}
