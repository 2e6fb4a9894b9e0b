// When it becomes your move in a room, any page goes to that table.
const summons = () => document.querySelector("[data-summons]")?.getAttribute("href");

// A page that was opened on purpose while the move was waiting is left alone.
let last = summons();

document.addEventListener("live:shown", () => {
  const [before, url] = [last, summons()];
  last = url;
  // These find their own way there.
  const onItsWay = `#table[data-url="${url}"], #table[data-pause], #room`;
  if (url && url !== before && !document.querySelector(onItsWay)) location.assign(url);
});
