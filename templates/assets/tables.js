// Sorts, folds and fits tables, and keeps a checklist's ticks. The reader's other choices are kept in the address.
"use strict";

const view = {
  get: (name) => new URLSearchParams(location.search).getAll(name),
  set(name, values) {
    const url = new URL(location.href);
    url.searchParams.delete(name);
    for (const value of values) url.searchParams.append(name, value);
    // A page shown inside a sandboxed frame has no address of its own to change.
    if (url.protocol !== "about:") history.replaceState(null, "", url);
  },
};

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

{
  const FOLD_ABOVE = 45;
  const FOLD_TO = 25;
  const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

  const keyOf = (cell) => {
    if (cell.dataset.sort) return Number(cell.dataset.sort);
    const text = (cell.querySelector("summary") ?? cell).textContent.trim();
    if (text === "" || text === "–") return null;
    return /^-?[\d,]+(\.\d+)?$/.test(text) ? Number(text.replaceAll(",", "")) : text;
  };

  // Empty cells go last in either direction.
  const compare = (a, b, sign) => {
    if (a === null || b === null) return (a === null) - (b === null);
    return sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(a, b));
  };

  const fold = (table) => {
    const limit = table.dataset.folded ? FOLD_TO : Infinity;
    [...table.tBodies[0].rows].forEach((row, index) => row.classList.toggle("folded", index >= limit));
  };

  const sortable = (table) => {
    const heads = [...table.tHead.rows[0].cells];
    const rows = [...table.tBodies[0].rows];
    const parameter = `sort-${table.dataset.name}`;

    const sort = (column, order) => {
      const sign = order === "ascending" ? 1 : -1;
      const keyed = rows.map((row) => [order ? keyOf(row.cells[column]) : null, row]);
      keyed.sort(([a], [b]) => compare(a, b, sign));
      table.tBodies[0].append(...keyed.map(([, row]) => row));
      heads.forEach((head, index) => (head.ariaSort = index === column ? order : null));
      fold(table);
    };

    heads.forEach((head, column) => {
      const title = head.firstElementChild;
      if (!title.textContent) return;
      const button = element("button", { type: "button" });
      if (title.querySelector("a")) {
        Object.assign(button, { className: "apart", ariaLabel: `Sort by ${title.textContent}` });
      } else {
        button.append(...title.childNodes);
      }
      title.append(button);
      const cycle = head.matches(".name, .prose") ? ["ascending", "descending"] : ["descending", "ascending"];
      button.addEventListener("click", () => {
        const order = cycle[cycle.indexOf(head.ariaSort) + 1] ?? null;
        sort(column, order);
        view.set(parameter, order ? [`${column}-${order}`] : []);
      });
    });

    const [, column, order] = /^(\d+)-(ascending|descending)$/.exec(view.get(parameter)[0]) ?? [];
    if (heads[column]) sort(Number(column), order);
  };

  const foldable = (table) => {
    const label = `Show all ${table.tBodies[0].rows.length.toLocaleString("en")} rows`;
    const button = element("button", { type: "button", className: "button" }, label);
    button.addEventListener("click", () => {
      delete table.dataset.folded;
      fold(table);
      table.parentElement.focus({ preventScroll: true });
      button.remove();
    });
    table.parentElement.after(button);
    table.dataset.folded = "yes";
    fold(table);
  };

  // A table that is too wide first drops its minor columns. If that is not enough, its rows become a list,
  // in which each cell names its column.
  const fit = (box) => {
    for (const layout of ["", "lean"]) {
      box.dataset.layout = layout;
      if (box.scrollWidth <= box.clientWidth + 1) return;
    }
    box.dataset.layout = "stacked";
    const heads = box.querySelector("thead tr").cells;
    for (const cell of box.querySelectorAll("tbody td:not(.blank:empty)")) cell.dataset.title = heads[cell.cellIndex].textContent;
  };
  const widths = new Map();
  const resized = new ResizeObserver((changes) => {
    for (const { target } of changes) {
      if (widths.get(target) !== target.clientWidth) requestAnimationFrame(() => fit(target));
      widths.set(target, target.clientWidth);
    }
  });

  for (const table of document.querySelectorAll("table[data-name]")) {
    const { rows } = table.tBodies[0];
    if (rows.length > 2) sortable(table);
    // Rows with places belong to a filter, which decides what is shown.
    if (rows.length > FOLD_ABOVE && !rows[0].dataset.place) foldable(table);
    fit(table.parentElement);
    resized.observe(table.parentElement);
  }
}

// A link may lead into something that is folded.
{
  const reveal = () => {
    const folded = document.getElementById(location.hash.slice(1))?.closest("details");
    if (!folded) return;
    folded.closest("tr")?.classList.remove("folded");
    folded.open = true;
    folded.scrollIntoView();
  };
  addEventListener("hashchange", reveal);
  reveal();
}

try {
  for (const box of document.querySelectorAll(".checklist input")) {
    const key = `${location.pathname} ${box.parentElement.textContent}`;
    box.checked = key in localStorage;
    box.addEventListener("change", () => (box.checked ? localStorage.setItem(key, "done") : localStorage.removeItem(key)));
  }
} catch {
  // Where the browser allows no storage, ticks last until the page is left.
}
