// The tie between every control of a page and its address.
{
  const main = document.querySelector("main");
  const controls = [...main.querySelectorAll("input[name], select[name]")];
  const ticks = (control) => control.type === "checkbox" || control.type === "radio";
  const announce = () => document.dispatchEvent(new Event("viewchange"));

  for (const control of controls) {
    const values = view.get(control.name);
    if (ticks(control)) control.checked ||= values.includes(control.value);
    else control.value = values[0] ?? "";
    if (control.selectedIndex < 0) control.selectedIndex = 0;
  }
  announce();

  const save = () => {
    for (const name of new Set(controls.map((control) => control.name))) {
      const isSet = (control) => (ticks(control) ? control.checked && !control.defaultChecked : control.value);
      view.set(name, controls.filter((control) => control.name === name && isSet(control)).map(({ value }) => value));
    }
    announce();
  };
  main.addEventListener("input", save);
  main.addEventListener("submit", (event) => event.preventDefault());
  // A form says that it is being reset before it changes its controls.
  main.addEventListener("reset", () => setTimeout(save));
}

// A row of like controls is one stop for the Tab key, and the arrow keys move within it.
for (const group of document.querySelectorAll(".chips, .matrix thead, .lifecycle")) {
  const controls = [...group.querySelectorAll("a, button, input")];
  const stopAt = (current) => controls.forEach((control) => (control.tabIndex = control === current ? 0 : -1));
  stopAt(controls[0]);
  group.addEventListener("keydown", (event) => {
    const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const usable = controls.filter((control) => !control.disabled && control.checkVisibility());
    const next = step && usable.at((usable.indexOf(event.target) + step) % usable.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
  });
  group.addEventListener("focusin", (event) => stopAt(event.target));
  group.addEventListener("focusout", () => stopAt(controls[0]));
}

// A site that was built without its address learns it where it is published.
for (const entry of location.protocol.startsWith("http") ? document.querySelectorAll("[data-lacks-address] code") : []) {
  entry.textContent = entry.textContent.replace(/}$/, () => `  url = {${new URL(".", location)}},\n}`);
}
