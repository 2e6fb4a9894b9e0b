// Safari before 18.3 does not close a popover on a tap outside it, and before 17 has none.
const [menu, button] = ["#menu", ".menu-button"].map((name) => document.querySelector(name));

if (!menu.togglePopover) button.addEventListener("click", () => menu.classList.toggle("open"));

document.addEventListener("pointerdown", ({ target }) => {
  if (target.closest("#menu, .menu-button")) return;
  menu.classList.remove("open");
  menu.togglePopover?.(false);
});
