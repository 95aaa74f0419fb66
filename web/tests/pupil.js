// A pupil at the relay's own page, who finds things by their roles and names as a screen reader does.

import { serveByRelay } from "../tools/browser.js";
import { browserTest } from "./driver.js";

const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** What the browser says of a relay or a network that is gone. */
const OUTAGE = /net::ERR_|WebSocket/;

export class Pupil {
  static async open(profile, address, options = {}) {
    const { page } = await (await profile(SMALL_PHONE, options)).visit(address);
    return Object.assign(new Pupil(), { page });
  }

  /** By the QR code's link. */
  static async join(profile, code, name, team) {
    const pupil = await Pupil.open(profile, `join#${code}`);
    await pupil.page.getByRole("radio", { name: team }).check();
    await pupil.send("Your name", name);
    await pupil.page.locator("#badge", { hasText: name }).waitFor();
    return pupil;
  }

  async send(label, text) {
    await this.page.getByLabel(label).fill(text);
    await this.page.getByLabel(label).press("Enter");
  }

  sees(text) {
    return this.page.locator("main, #line").filter({ hasText: text }).waitFor();
  }

  /** Taps a choice, and waits until the host has it. */
  async choose(name) {
    await this.page.getByRole("button", { name }).tap();
    await this.hasChosen(name);
  }

  hasChosen(name) {
    return this.page.getByRole("button", { name, pressed: true }).waitFor();
  }
}

/** A test whose site is served by `parlor-relay`. */
export function relayTest(name, body) {
  browserTest(name, body, OUTAGE, serveByRelay);
}

/** Taps Invite, and reads the code off the screen. */
export async function invite(tab) {
  await tab.tap("Invite");
  return (await tab.expect(/^\d{4} \d{4}$/)).replace(" ", "");
}
