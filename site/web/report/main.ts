import "./main.css";

const filter = document.querySelector<HTMLInputElement>("#scenario-filter");

/** Shows the scenarios that have every word of the query, and the headings above them. */
function show(query: string): void {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const rows = [...document.querySelectorAll<HTMLElement>(".scenario-row")];
  for (const row of rows) {
    const group = row.closest(".scenario-group")?.querySelector("h3")?.textContent ?? "";
    const text = `${row.dataset.id} ${group} ${row.textContent}`.toLowerCase();
    row.hidden = !words.every((word) => text.includes(word));
  }
  for (const section of document.querySelectorAll<HTMLElement>(".shelf, .scenario-group")) {
    section.hidden = !section.querySelector(".scenario-row:not([hidden])");
  }
  const count = rows.filter((row) => !row.hidden).length;
  const summary = count ? `${count} of ${rows.length} scenarios` : "No scenario has all of those words.";
  document.querySelector("#scenario-matches")?.replaceChildren(words.length ? summary : "");
}

if (filter) {
  filter.value = new URLSearchParams(location.search).get("q") ?? "";
  show(filter.value);
  filter.addEventListener("input", () => {
    show(filter.value);
    const query = filter.value ? `?${new URLSearchParams({ q: filter.value })}` : "";
    history.replaceState(null, "", location.pathname + query);
  });
}
