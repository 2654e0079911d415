// Shows the table as it was left until Python has loaded, and notes the last tap made on it.
// client/play/still.py keeps the markup, and takes over.
"use strict";

window.knockShowStill = (version) => {
  const shown = document.getElementById("still");
  if (shown?.dataset.address === location.hash) return;
  const root = document.documentElement;
  if (shown) root.classList.add("has-bar");
  shown?.remove();
  let kept;
  try {
    kept = JSON.parse(localStorage.getItem("knock.still"));
  } catch {
    return;
  }
  if (kept?.made_for !== `${version} ${root.lang}`) return;
  // Reading innerWidth would lay out the home screen first.
  if (!matchMedia(`(min-width: ${kept.width - 1}px) and (max-width: ${kept.width + 1}px)`).matches) return;
  if (!["#/play", "#/play/" + kept.id].includes(location.hash)) return;
  const still = Object.assign(document.createElement("div"), { id: "still", innerHTML: kept.markup });
  still.setAttribute("aria-hidden", "true");
  Object.assign(still.dataset, { place: kept.place, address: location.hash });
  still.firstChild.classList.remove("settling", "jumping");
  for (const element of still.querySelectorAll("[data-style]")) element.style.cssText = element.dataset.style;
  still.addEventListener("click", (event) => {
    event.stopPropagation();
    const button = event.target.closest("button[data-do]");
    if (!button) return;
    still.querySelector(".tapped")?.classList.remove("tapped", "chosen");
    button.classList.add("tapped");
    button.classList.toggle("chosen", button.matches(".playable"));
  });
  root.classList.add(...kept.look);
  root.classList.remove("has-bar"); // as the router will, which would then restyle the still
  document.body.prepend(still);
  requestAnimationFrame(() => setTimeout(() => performance.mark("table-still")));
};
