// Tells the server the viewer's time zone, and corrects a page that was drawn before it knew.
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
const { lang, dataset } = document.documentElement;

if (zone && zone !== dataset.zone) {
  const format = new Intl.DateTimeFormat(lang, { dateStyle: "medium", timeStyle: "short" });
  // A day alone is a date, and no time zone moves it.
  for (const time of document.querySelectorAll("time[datetime*=T]")) {
    time.textContent = format.format(new Date(time.dateTime));
  }
  try {
    document.cookie = `zone=${encodeURIComponent(zone)}; path=/; max-age=31536000; samesite=lax`;
  } catch {
    // Then every page is corrected here.
  }
}
