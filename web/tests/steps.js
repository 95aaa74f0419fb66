// What the tests of several subjects do in the games.

export const SPIN = "Spin the dreidel";

/** Two topics by two values. Every right answer is "yes". */
export const SHEET = `Topic,Value,Question,A,B,C,Answer
Cats,100,Do cats purr?,yes,never,only kittens,A
Cats,200,Do cats climb?,never,yes,only kittens,B
Dogs,100,Do dogs bark?,yes,never,only puppies,A
Dogs,200,Do dogs dream?,yes,never,only puppies,A
`;

export function spin(tab) {
  return tab.play("dreidel", () => tab.tap(SPIN));
}

export async function importSheet(tab, sheet = SHEET) {
  await tab.tap("Add questions");
  await tab.choose("Open a file", "Pets.csv", sheet);
}

export async function answer(tab, tile) {
  await tab.tap(tile, /^[A-C]: yes$/);
  await tab.tap("Continue");
}

/** The first card that can be played, or else the button that takes or ends the bout. */
export async function durakMove(tab) {
  const controls = (await tab.parts()).filter(({ isControl }) => isControl);
  const labelled = (pattern) => controls.find(({ label }) => pattern.test(label));
  const card = controls.find(({ id, description }) => id === "hand-card" && description);
  return labelled(/^Rematch$/) ?? labelled(/^(Beat |Lead$)/) ?? card ?? labelled(/^(Take|Done)$/);
}

/** Makes such moves until the game is over. */
export async function playDurak(tab) {
  // The table moves on by itself, so a tap may come too late. The next one then makes up for it.
  for (;;) {
    const part = await tab.until(() => durakMove(tab), "a turn");
    if (part.label === "Rematch") return;
    await tab.tapPart(part);
    await tab.page.waitForTimeout(600);
  }
}
