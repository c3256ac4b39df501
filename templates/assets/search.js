// Searches the index, best matches first. A word that occurs nowhere is taken for a typing slip.
if (document.getElementById("search")) {
  const form = document.getElementById("search");
  const MOST_SHOWN = 100;
  // Like labels, names match whatever their case, accents, blanks and punctuation.
  const folded = (text) => text.normalize("NFD").toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  const wordsOf = (text) => text.split(/[^\p{L}\p{N}]+/u).map(folded).filter(Boolean);
  const entries = [...document.querySelectorAll("#index li")].map((item) => {
    const names = [item.firstChild.textContent, item.dataset.also ?? ""];
    return { item, names: names.map(folded), words: wordsOf(names.join(" ")), about: folded(item.lastChild.textContent) };
  });

  // The edits, swaps of neighbours included, that turn `word` into the beginning of `text`.
  const slips = (word, text) => {
    const rows = [Array.from({ length: text.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= word.length; i++) {
      rows[i] = [i];
      for (let j = 1; j <= text.length; j++) {
        const isSwap = i > 1 && word[i - 1] === text[j - 2] && word[i - 2] === text[j - 1];
        const replaced = rows[i - 1][j - 1] + (word[i - 1] !== text[j - 1]);
        rows[i][j] = Math.min(replaced, rows[i - 1][j] + 1, rows[i][j - 1] + 1, isSwap ? rows[i - 2][j - 2] + 1 : Infinity);
      }
    }
    return Math.min(...rows.at(-1));
  };

  // How badly an entry matches a word. Infinity is not at all.
  const asTyped = (word, { names, words, about }) => {
    if (names.some((name) => name.startsWith(word)) || words.includes(word)) return 1;
    if (names.some((name) => name.includes(word))) return 2;
    return about.includes(word) ? 3 : Infinity;
  };
  const asSlip = (word, { names, words }) => {
    const fewest = Math.min(...[...names, ...words].map((text) => slips(word, text)));
    return fewest <= Math.min(2, Math.floor(word.length / 4)) ? fewest : Infinity;
  };

  const summary = (count, slipped) => {
    if (!count) return "Nothing matches. Try fewer words, or an ATT&CK id.";
    const found = `${count.toLocaleString("en")} ${slipped ? "near " : ""}match${count === 1 ? "" : "es"}`;
    return count > MOST_SHOWN ? `The best ${MOST_SHOWN} of ${found}` : found;
  };

  form.hidden = false;
  document.addEventListener("viewchange", () => {
    const query = form.elements.q.value;
    const words = query.split(/\s+/).map(folded).filter(Boolean);
    const slipped = words.filter((word) => entries.every((entry) => asTyped(word, entry) === Infinity));
    const cost = (entry) => {
      if (entry.names.includes(folded(query))) return 0;
      return words.reduce((sum, word) => sum + (slipped.includes(word) ? asSlip : asTyped)(word, entry), 0);
    };
    const hits = (words.length ? entries : [])
      .map((entry) => [cost(entry), entry.item])
      .filter(([cost]) => cost < Infinity)
      .sort(([a], [b]) => a - b);

    document.getElementById("index").hidden = words.length > 0;
    document.getElementById("hits").textContent = words.length ? summary(hits.length, slipped.length) : "";
    document.getElementById("results").replaceChildren(
      ...hits.slice(0, MOST_SHOWN).map(([, item]) => {
        const copy = item.cloneNode(true);
        copy.append(element("small", {}, item.closest("section").firstElementChild.textContent));
        return copy;
      }),
    );
  });
}
