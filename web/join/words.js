// What the page says. The Russian and the Hebrew are model-translated.

const en = {
  joinGame: "Join a game",
  code: "The code on the board",
  join: "Join",
  otherCode: "Type another code",
  whoAreYou: "Who are you?",
  name: "Your name",
  team: "Your team",
  anyTeam: "Wherever there is room",
  teams: "Red Team,Blue Team,Green Team,Orange Team,Purple Team,Teal Team",
  beScreen: "Make this the screen for the class",
  otherGame: "This game is played in Parlor itself",
  openHere: "Open Parlor in this browser",
  inApp: "In the Parlor app, choose Join, and type this address and code.",
  connecting: "Connecting…",
  reconnecting: "The connection is lost. Trying again…",
  hostAway: "Waiting for the teacher's device…",
  scores: "Scores",
  youPick: "Your team chooses a question",
  theyPick: "{} choose a question",
  final: "Final",
  picture: "A picture on the big screen. {}",
  yourQuestion: "Your team answers",
  theirQuestion: "Question for {}. What would you say?",
  yourAnswer: "Your answer",
  pass: "Pass",
  send: "Send",
  answerSent: "Your answer is in. You can still change it.",
  timeUp: "Time is up.",
  right: "You were right!",
  wrong: "Not this time. The answer is:",
  theAnswer: "The answer",
  youWrote: "You wrote: {}",
  getReady: "Get ready to buzz",
  buzzersOpen: "The buzzers are open!",
  buzz: "Buzz",
  buzzed: "You have buzzed",
  othersBuzz: "The other teams may buzz",
  yourStake: "What should your team stake?",
  stakeUpTo: "From 0 to {}",
  tooHigh: "The highest stake is {}.",
  stakeSent: "Your stake is in.",
  middleStake: "The team stakes the middle one of its members' stakes.",
  stakesComing: "Waiting for the stakes",
  wins: "{} wins!",
  tie: "It is a tie!",
  badCode: "A code has eight digits.",
  no_room: "No room has that code.",
  too_many_guesses: "Too many wrong codes have come from this network. Wait a minute.",
  full: "The room is full.",
  busy: "The relay is full. Try again later.",
  locked: "The teacher has locked the room.",
  removed: "The teacher has removed you from the room.",
  replaced: "The game is now open in another tab. Join again to play here.",
  closed: "The room is closed. Thanks for playing!",
  idle: "The room was closed after four hours without a move.",
  version: "This page is out of date. Reload it.",
  updateRelay: "The relay is too old for the teacher's Parlor, and must be updated.",
  updateHost: "The teacher's Parlor is too old for this relay, and must be updated.",
  name_empty: "Type a name.",
  name_taken: "Somebody here has that name. Add a letter of your surname.",
  malformed: "Something went wrong. Join again.",
};

/** @type {typeof en} */
const ru = {
  joinGame: "Вход в игру",
  code: "Код с экрана",
  join: "Войти",
  otherCode: "Ввести другой код",
  whoAreYou: "Как вас зовут?",
  name: "Ваше имя",
  team: "Ваша команда",
  anyTeam: "Туда, где меньше игроков",
  teams: "Красные,Синие,Зелёные,Оранжевые,Фиолетовые,Бирюзовые",
  beScreen: "Сделать это экраном для класса",
  otherGame: "В эту игру играют в самом Parlor",
  openHere: "Открыть Parlor в этом браузере",
  inApp: "В приложении Parlor нажмите «Войти» и введите этот адрес и код.",
  connecting: "Подключаемся…",
  reconnecting: "Связь пропала. Пробуем снова…",
  hostAway: "Ждём устройство учителя…",
  scores: "Счёт",
  youPick: "Ваша команда выбирает вопрос",
  theyPick: "Вопрос выбирают: {}",
  final: "Финал",
  picture: "Картинка на большом экране. {}",
  yourQuestion: "Отвечает ваша команда",
  theirQuestion: "Отвечают: {}. А как думаете вы?",
  yourAnswer: "Ваш ответ",
  pass: "Пас",
  send: "Отправить",
  answerSent: "Ответ принят. Его ещё можно изменить.",
  timeUp: "Время вышло.",
  right: "Верно!",
  wrong: "Не угадали. Правильный ответ:",
  theAnswer: "Правильный ответ",
  youWrote: "Вы написали: {}",
  getReady: "Приготовьтесь нажать",
  buzzersOpen: "Жмите!",
  buzz: "Кнопка",
  buzzed: "Вы нажали",
  othersBuzz: "Нажимать могут другие команды",
  yourStake: "Сколько поставит ваша команда?",
  stakeUpTo: "От 0 до {}",
  tooHigh: "Наибольшая ставка: {}.",
  stakeSent: "Ваша ставка принята.",
  middleStake: "Ставкой команды станет средняя по порядку из ставок её игроков.",
  stakesComing: "Ждём ставки",
  wins: "Победа: {}!",
  tie: "Ничья!",
  badCode: "В коде восемь цифр.",
  no_room: "Комнаты с таким кодом нет.",
  too_many_guesses: "Из этой сети пришло слишком много неверных кодов. Подождите минуту.",
  full: "В комнате нет мест.",
  busy: "На сервере нет мест. Попробуйте позже.",
  locked: "Учитель закрыл вход в комнату.",
  removed: "Учитель удалил вас из комнаты.",
  replaced: "Игра открыта в другой вкладке. Войдите снова, чтобы играть здесь.",
  closed: "Комната закрыта. Спасибо за игру!",
  idle: "Комната закрылась: четыре часа не было ни одного хода.",
  version: "Страница устарела. Обновите её.",
  updateRelay: "Сервер слишком старый для Parlor учителя, его нужно обновить.",
  updateHost: "Parlor учителя слишком старый для этого сервера, его нужно обновить.",
  name_empty: "Введите имя.",
  name_taken: "Это имя уже занято. Добавьте букву фамилии.",
  malformed: "Что-то пошло не так. Войдите снова.",
};

/** @type {typeof en} */
const he = {
  joinGame: "הצטרפות למשחק",
  code: "הקוד שעל המסך",
  join: "הצטרפות",
  otherCode: "הקלדת קוד אחר",
  whoAreYou: "מה שמך?",
  name: "השם שלך",
  team: "הקבוצה שלך",
  anyTeam: "איפה שחסר",
  teams: "האדומים,הכחולים,הירוקים,הכתומים,הסגולים,הטורקיזים",
  beScreen: "להפוך את זה למסך הכיתה",
  otherGame: "במשחק הזה משחקים ב־Parlor עצמו",
  openHere: "פתיחת Parlor בדפדפן הזה",
  inApp: "באפליקציית Parlor בחרו ״הצטרפות״, והקלידו את הכתובת ואת הקוד האלה.",
  connecting: "מתחברים…",
  reconnecting: "החיבור נותק. מנסים שוב…",
  hostAway: "מחכים למכשיר של המורה…",
  scores: "הניקוד",
  youPick: "הקבוצה שלך בוחרת שאלה",
  theyPick: "בחירת השאלה: {}",
  final: "הגמר",
  picture: "תמונה על המסך הגדול. {}",
  yourQuestion: "הקבוצה שלך עונה",
  theirQuestion: "השאלה של {}. ומה דעתך?",
  yourAnswer: "התשובה שלך",
  pass: "לוותר",
  send: "שליחה",
  answerSent: "התשובה התקבלה. עוד אפשר לשנות אותה.",
  timeUp: "נגמר הזמן.",
  right: "צדקת!",
  wrong: "לא הפעם. התשובה היא:",
  theAnswer: "התשובה",
  youWrote: "כתבת: {}",
  getReady: "היכונו ללחוץ",
  buzzersOpen: "אפשר ללחוץ!",
  buzz: "זמזם",
  buzzed: "לחצת",
  othersBuzz: "הקבוצות האחרות יכולות ללחוץ",
  yourStake: "על כמה הקבוצה שלך תהמר?",
  stakeUpTo: "מ־0 עד {}",
  tooHigh: "ההימור הגבוה ביותר הוא {}.",
  stakeSent: "ההימור שלך התקבל.",
  middleStake: "הקבוצה מהמרת על הסכום האמצעי מבין ההצעות של חבריה.",
  stakesComing: "מחכים להימורים",
  wins: "הניצחון של {}!",
  tie: "תיקו!",
  badCode: "בקוד יש שמונה ספרות.",
  no_room: "אין חדר עם הקוד הזה.",
  too_many_guesses: "מהרשת הזאת הגיעו יותר מדי קודים שגויים. חכו דקה.",
  full: "החדר מלא.",
  busy: "שרת הממסר מלא. נסו שוב אחר כך.",
  locked: "החדר ננעל.",
  removed: "הוציאו אותך מהחדר.",
  replaced: "המשחק פתוח עכשיו בכרטיסייה אחרת. הצטרפו שוב כדי לשחק כאן.",
  closed: "החדר נסגר. תודה ששיחקתם!",
  idle: "החדר נסגר אחרי ארבע שעות בלי מהלך.",
  version: "הדף הזה לא מעודכן. טענו אותו מחדש.",
  updateRelay: "שרת הממסר ישן מדי בשביל ה־Parlor של המורה, וצריך לעדכן אותו.",
  updateHost: "ה־Parlor של המורה ישן מדי בשביל שרת הממסר, וצריך לעדכן אותו.",
  name_empty: "צריך להקליד שם.",
  name_taken: "השם הזה כבר תפוס. הוסיפו אות משם המשפחה.",
  malformed: "משהו השתבש. הצטרפו שוב.",
};

/** @type {Map<string, typeof en>} */
const LANGUAGES = new Map(Object.entries({ en, ru, he, iw: he }));

let words = en;

/**
 * Sets the page's language, if it speaks it.
 * @param {string} tag Such as `he-IL`.
 * @returns {void}
 */
export function speak(tag) {
  words = LANGUAGES.get(tag.toLowerCase().split("-")[0] || "") || en;
  document.documentElement.lang = words === he ? "he" : words === ru ? "ru" : "en";
  document.documentElement.dir = words === he ? "rtl" : "ltr";
}

/**
 * @param {keyof typeof en} phrase
 * @param {string | number} [filling] For its `{}`. It is isolated, so that it cannot turn the sentence round.
 * @returns {string}
 */
export function say(phrase, filling) {
  return words[phrase].replace("{}", () => `\u2068${filling}\u2069`);
}

/**
 * @param {string} reason That of a refusal, or none.
 * @returns {string}
 */
export function explain(reason) {
  return reason && (new Map(Object.entries(words)).get(reason) || words.malformed);
}
