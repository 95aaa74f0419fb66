// What the page says while the app cannot speak. The Russian and the Hebrew are model-translated.

const en = {
  loading: "Loading…",
  reload: "Reload",
  crash: "Parlor has run into a fault and stopped. Reload to go on from your last saved move.",
  noGraphics:
    "Parlor needs WebGL 2, which this browser lacks or has switched off. Turn on hardware acceleration, or try another browser.",
  tooOld:
    "This browser cannot run Parlor’s WebAssembly. Parlor needs Safari 16.4, Chrome 102, Firefox 114 or newer.",
  noDownload: "Parlor could not be downloaded. Check the connection, and reload.",
};

/** @type {typeof en} */
const ru = {
  loading: "Загрузка…",
  reload: "Перезагрузить",
  crash: "В Parlor произошёл сбой. Перезагрузите страницу, чтобы продолжить с последнего сохранённого хода.",
  noGraphics:
    "Для Parlor нужен WebGL 2, а в этом браузере его нет или он выключен. Включите аппаратное ускорение или откройте другой браузер.",
  tooOld:
    "Этот браузер не может запустить WebAssembly, на котором работает Parlor. Нужен Safari 16.4, Chrome 102, Firefox 114 или новее.",
  noDownload: "Не удалось загрузить Parlor. Проверьте подключение и перезагрузите страницу.",
};

/** @type {typeof en} */
const he = {
  loading: "טוען…",
  reload: "טעינה מחדש",
  crash: "אירעה תקלה ו־Parlor נעצר. טענו מחדש כדי להמשיך מהמהלך האחרון שנשמר.",
  noGraphics:
    "כדי להפעיל את Parlor צריך WebGL 2, ובדפדפן הזה הוא חסר או כבוי. הפעילו האצת חומרה או נסו דפדפן אחר.",
  tooOld:
    "הדפדפן הזה לא יכול להריץ את ה־WebAssembly של Parlor. צריך Safari 16.4, ‏Chrome 102, ‏Firefox 114 או גרסה חדשה יותר.",
  noDownload: "לא הצלחנו להוריד את Parlor. בדקו את החיבור וטענו מחדש.",
};

/** @typedef {keyof typeof en} Phrase */

/** @type {Map<string, typeof en>} */
const LANGUAGES = new Map(Object.entries({ en, ru, he }));

/**
 * Sets the page's language, if Parlor speaks it.
 * @param {string} tag Such as `he-IL`.
 * @returns {void}
 */
export function speak(tag) {
  const code = tag.split("-")[0] ?? "";
  if (LANGUAGES.has(code) && document.documentElement.lang !== code) {
    document.documentElement.lang = code;
    document.documentElement.dir = code === "he" ? "rtl" : "ltr";
  }
}

/**
 * @param {Phrase} phrase
 * @returns {string}
 */
export function say(phrase) {
  return (LANGUAGES.get(document.documentElement.lang) ?? en)[phrase];
}
