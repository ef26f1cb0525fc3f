/**
 * A reader's choices. The script in the head of every page copies them to `<html data-theme …>` before
 * the first paint. A choice that is absent follows the system or the default.
 */
export type Preference = "theme" | "font" | "size" | "width";

const storageKey = "pipebook:preferences";
const names: Preference[] = ["theme", "font", "size", "width"];
const root = document.documentElement;
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function preference(name: Preference): string | undefined {
  return root.dataset[name];
}

export function setPreference(name: Preference, value: string | undefined): void {
  if (value) root.dataset[name] = value;
  else delete root.dataset[name];
  try {
    localStorage.setItem(
      storageKey,
      JSON.stringify(Object.fromEntries(names.map((n) => [n, preference(n)]))),
    );
  } catch {
    // With storage blocked, the choice lasts as long as the page.
  }
}

/** The theme that shows now, whether the reader or the system chose it. */
export function currentTheme(): "light" | "dark" {
  const chosen = preference("theme");
  if (chosen === "light" || chosen === "dark") return chosen;
  return systemIsDark.matches ? "dark" : "light";
}

/** Calls listener when the theme may have changed, until the returned function is called. */
export function onThemeChange(listener: () => void): () => void {
  const observer = new MutationObserver(listener);
  observer.observe(root, { attributeFilter: ["data-theme"] });
  systemIsDark.addEventListener("change", listener);
  return () => {
    observer.disconnect();
    systemIsDark.removeEventListener("change", listener);
  };
}
