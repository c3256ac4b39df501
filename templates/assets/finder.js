// The dataset finder's filters, which are those of `attackmap datasets`, and the picker that combines datasets.
if (document.getElementById("finder")) {
  const form = document.getElementById("finder");
  const { datasets, tactics, enough } = JSON.parse(document.getElementById("facts").textContent);
  const rows = [...document.querySelectorAll("#found tbody tr")];
  const together = document.getElementById("together");
  const TRAITS = ["times", "addresses", "captures"];

  for (const row of rows) {
    const name = row.cells[0].textContent;
    const box = element("input", { type: "checkbox", name: "pick", value: row.dataset.key, ariaLabel: `Combine ${name}` });
    box.setAttribute("form", form.id);
    row.cells[0].prepend(box);
    row.cells[0].append(element("small"));
  }

  // The first table that meets the conditions with enough rows, else the one with most.
  const tableFor = (dataset, chosen, attacks, needsCounts) => {
    const [unit, since, domain] = ["unit", "since", "domain"].map((name) => chosen.get(name));
    if ((unit && dataset.unit !== unit) || (since && dataset.year < Number(since))) return undefined;
    if (domain && !dataset.domains.includes(domain)) return undefined;
    const needs = [...chosen.getAll("has").filter((key) => TRAITS.includes(key)), ...(needsCounts ? ["counts"] : [])];
    const fewest = ({ rows }) => Math.min(enough, ...attacks.map((key) => (key in rows ? (rows[key] ?? enough) : 0)));
    return dataset.tables
      .filter((table) => needs.every((need) => table.has.includes(need)) && fewest(table) >= (needsCounts ? enough : 1))
      .sort((a, b) => fewest(b) - fewest(a))[0];
  };

  const command = () => {
    const quoted = (value) => (value.includes(" ") ? `"${value}"` : value);
    const options = [...form.querySelectorAll("input:checked:enabled, select")]
      .filter((control) => control.value)
      .map(({ dataset, options, value }) => (options ? `${dataset.option} ${quoted(value)}` : dataset.option));
    return ["attackmap datasets", ...options].join(" ");
  };

  const filter = (chosen) => {
    const attacks = [...chosen.getAll("has"), chosen.get("technique")].filter((key) => key && !TRAITS.includes(key));
    form.elements.enough.disabled = !attacks.length;
    const needsCounts = form.elements.enough.matches(":checked:enabled");
    const fitting = new Set();
    for (const row of rows) {
      const dataset = datasets[row.dataset.key];
      const table = tableFor(dataset, chosen, attacks, needsCounts);
      if (table) fitting.add(dataset);
      // A picked dataset stays in view, so that one can look for what to add to it.
      row.hidden = !table && !chosen.getAll("pick").includes(row.dataset.key);
      row.classList.toggle("unmatched", !table);
      row.cells[0].lastChild.textContent = table && table !== dataset.tables[0] ? ` ${table.id}` : "";
    }
    const [some, all] = [fitting.size, Object.keys(datasets).length];
    for (const section of document.querySelectorAll("#found section")) {
      section.hidden = !section.querySelector("tbody tr:not([hidden])");
      section.querySelector("tfoot").hidden = some < all;
    }
    document.getElementById("matches").textContent =
      some === all ? `All ${all} datasets` : `${some || "None"} of ${all} datasets fit${some === 1 ? "s" : ""}`;
    document.getElementById("command").textContent = command();
  };

  const combine = (ids) => {
    if (!ids.length) return together.replaceChildren(element("p", {}, "Tick datasets to see what they cover together."));
    const picked = ids.map((id) => datasets[id]);
    const theirs = tactics.filter(({ domain }) => picked.some((dataset) => dataset.domains.includes(domain)));
    const having = (standing) => theirs.filter(({ id }) => picked.some((dataset) => dataset.standings[id] === standing));
    const testable = having("testable");
    const uncounted = having("uncounted").filter((tactic) => !testable.includes(tactic));
    const strip = theirs.map((tactic) => {
      const [sign, state] = testable.includes(tactic) ? ["✓", "held"] : uncounted.includes(tactic) ? ["?", "unsure"] : ["✗", ""];
      return element("span", { className: `${tactic.stage} ${state}` }, `${sign} ${tactic.name}`);
    });

    const who = ids.length === 1 ? "This dataset" : `These ${ids.length} datasets`;
    const count = uncounted.length ? `up to ${testable.length + uncounted.length}` : testable.length;
    const doubt = uncounted.length ? ` No count is confirmed for ${uncounted.length} of them.` : "";
    const have = ids.map((id) => ` --have ${datasets[id].own ? "YOUR-FILES" : id}`).join("");
    const verdict = element("strong", {}, `${who} can test ${count} of ${theirs.length} tactics.`);
    together.replaceChildren(
      element("p", {}, verdict, `${doubt} For the rest: `, element("code", {}, `attackmap plan${have}`)),
      element("p", { className: "strip" }, ...strip),
    );
  };

  for (const part of [form, together, document.querySelector(".count")]) part.hidden = false;
  document.addEventListener("viewchange", () => {
    const chosen = new FormData(form);
    filter(chosen);
    combine([...new Set(chosen.getAll("pick"))]);
    // What has the focus must scroll clear of the bar.
    document.documentElement.style.scrollPaddingBottom = `${together.offsetHeight + 8}px`;
    if (document.activeElement.matches("tbody :focus-visible")) document.activeElement.scrollIntoView({ block: "nearest" });
  });
}
