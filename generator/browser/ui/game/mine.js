// Mine: the setups that a reader has saved for a calculator, such as a character or a unit.

import { inASentence, plainName } from "../../engine/answers/games/lists.js";
import { Refusal } from "../../engine/refusal.js";
import { counted } from "../../engine/words.js";
import { followKeys, readKey, writeKeys } from "../address.js";
import { element, fill } from "../dom.js";
import { ROOT } from "../scripts.js";
import { button } from "./button.js";
import { FORMAT, addFromFile, asFile, isStored, opened, remove, save, savedSetups, setupOf } from "./saved-setups.js";
/** @import { Group } from "../../engine/answers/games/lists.js" */
/** @import { Child } from "../dom.js" */
/** @import { GameCalculator } from "./calculator.js" */
/** @import { Saved } from "./saved-setups.js" */

const NO_ROOM =
  "This browser’s storage is full or switched off, so it is kept only until you leave. Write it to a file.";

export class Mine {
  /** @type {GameCalculator[]} */
  onThePage = [];
  name = element("input", { type: "text", placeholder: "such as a character", maxlength: "60", enterkeyhint: "done" });
  saveButton = button("Save", () => this.saveNow());
  list = element("ul", { class: "setups" });
  status = element("p", { class: "note", role: "status" });
  others = element("p", { class: "note" });
  /** Above the controls, once there are any, so that a turn starts with one tap. */
  shortcuts = element("div", { class: "chips mine", role: "group", "aria-label": "My setups" });
  shortcutStatus = element("p", { class: "note", role: "status" });

  /** @param {GameCalculator} calculator */
  constructor(calculator) {
    this.calculator = calculator;
    this.key = `${calculator.spec.name}-mine`;
    this.panel = calculator.part("[data-mine]");
    this.button = calculator.part("[data-tool=mine]");
    const path = decodeURI(location.pathname.slice(new URL(ROOT || ".", location.href).pathname.length));
    const page = readKey("page") ?? path; // A site that is one file has the page in its hash.
    this.place = {
      page: page.replace(/\.html$|(?<=^|\/)index(\.html)?$/, ""), // Some hosts leave the ending off.
      calculator: calculator.spec.name,
      title: calculator.part("h2").textContent ?? "",
    };
    this.button.onclick = () => {
      writeKeys({ [this.key]: this.panel.hidden ? "1" : undefined });
      this.draw();
      this.panel.scrollIntoView({ block: "nearest" });
    };
    this.name.oninput = () => this.labelSaveButton();
    this.name.onkeydown = ({ key }) => void (key === "Enter" && this.saveNow());
  }

  /** @param {GameCalculator[]} onThePage */
  start(onThePage) {
    this.onThePage = onThePage;
    followKeys([this.key], () => this.draw());
    addEventListener("storage", () => this.draw());
  }

  /** A page or a calculator may have been renamed since. One that is gone from this page falls to the first. @param {Saved} saved @returns {boolean} */
  owns(saved) {
    const { page, calculator, title } = this.place;
    if (saved.page !== page) return saved.calculator === calculator && saved.title === title;
    const mines = this.onThePage.map(({ mine }) => mine);
    const byName = mines.find(({ place }) => place.calculator === saved.calculator);
    return this === (byName ?? mines.find(({ place }) => place.title === saved.title) ?? mines[0]);
  }

  get own() {
    return savedSetups().setups.filter((saved) => this.owns(saved));
  }

  get namesake() {
    return this.own.find(({ name }) => name === this.name.value.trim());
  }

  draw() {
    const { own, shortcuts } = this;
    const chips = own.map((saved) => button(saved.name, () => this.open(saved, this.shortcutStatus)));
    fill(shortcuts, [...chips, this.shortcutStatus]);
    if (!own.length) shortcuts.remove();
    else if (!shortcuts.isConnected) this.calculator.part("form").prepend(shortcuts);

    this.panel.hidden = readKey(this.key) === undefined;
    this.button.setAttribute("aria-expanded", String(!this.panel.hidden));
    if (this.panel.hidden) return;
    if (!this.list.isConnected) this.furnish();
    fill(
      this.list,
      own.map((saved) => this.row(saved)),
    );
    const { setups, damaged } = savedSetups();
    const elsewhere = setups.length - own.length;
    this.others.textContent = [
      "Setups stay in this browser. A file takes them to another, and is safe from clearing it.",
      elsewhere ? `It also gets ${counted(elsewhere, "setup")} of other calculators.` : "",
      damaged ? `${counted(damaged, "saved setup")} could not be read, and will be left alone.` : "",
    ].join(" ");
    this.labelSaveButton();
  }

  furnish() {
    const picker = element("input", { type: "file", accept: ".json,application/json", hidden: "" });
    picker.onchange = async () => {
      const text = await picker.files?.[0]?.text();
      picker.value = "";
      if (text !== undefined) this.readFile(text);
    };
    const write = button("Write to a file", () => {
      const href = URL.createObjectURL(new Blob([asFile()], { type: "application/json" }));
      element("a", { href, download: "oddsbook-setups.json" }).click();
    });
    fill(this.panel, [
      element("div", { class: "naming" }, element("label", {}, "Save this setup as", this.name), this.saveButton),
      this.status,
      this.list,
      element(
        "p",
        { class: "chips" },
        write,
        button("Read a file", () => picker.click()),
        picker,
      ),
      this.others,
    ]);
  }

  /** A group can be taken by itself, so that one saved unit can face another. @param {Saved} saved */
  row(saved) {
    const { name } = saved;
    const { groups, controls } = this.calculator.spec;
    const parts = groups
      .filter(({ names }) => names.length < Object.keys(controls).length)
      .map((group) => button(`Only ${inASentence(group.heading)}`, () => this.open(saved, this.status, group)));
    return element(
      "li",
      {},
      element("span", {}, element("b", {}, name), !isStored(saved) && " (not stored)"),
      button("Open", () => this.open(saved, this.status), `Open ${name}`),
      button("✕", () => this.discard(saved), `Remove ${name}`),
      parts.length > 0 && element("div", { class: "chips", role: "group", "aria-label": name }, ...parts),
    );
  }

  labelSaveButton() {
    this.saveButton.textContent = this.namesake ? "Replace" : "Save";
  }

  saveNow() {
    const { spec, values } = this.calculator;
    const [name, old] = [this.name.value.trim(), this.namesake];
    if (!name) return this.say("Give it a name first.");
    if (old && old.format > FORMAT)
      return this.say(`A newer version of this site saved “${name}”. Choose another name.`);
    const place = { ...this.place, ...(old && { page: old.page, calculator: old.calculator }) };
    this.name.value = "";
    if (!save(setupOf(place, name, spec, values))) return this.say(`“${name}” is not saved. ${NO_ROOM}`);
    navigator.storage?.persist?.(); // Or else a browser that is short of space may clear it unasked.
    this.say(`Saved “${name}”. `, old && this.undoButton(old));
  }

  /** @param {Saved} saved */
  discard(saved) {
    remove(saved);
    this.say(`Removed “${saved.name}”. `, this.undoButton(saved));
  }

  /** @param {Saved} saved */
  undoButton(saved) {
    return button("Undo", () => this.say(save(saved) ? `“${saved.name}” is back.` : NO_ROOM));
  }

  /** @param {Saved} saved @param {HTMLElement} status @param {Group} [group] */
  open(saved, status, group) {
    const { calculator } = this;
    if (saved.format > FORMAT) {
      status.textContent = `A newer version of this site saved “${saved.name}”. Update the site to open it.`;
      return;
    }
    const { values, unused } = opened(saved, calculator.spec);
    /** @param {[string, string]} entry */
    const isTaken = ([key]) => !group || group.names.includes(plainName(key));
    const kept = Object.entries(calculator.values).filter((entry) => !isTaken(entry));
    const left = `This calculator has changed since “${saved.name}” was saved, and has no place for: ${unused.join("; ")}.`;
    status.textContent = unused.length ? left : status === this.status ? `Opened “${saved.name}”.` : "";
    calculator.touched = status.parentElement ?? undefined;
    calculator.holdingStill(() =>
      calculator.choose(Object.fromEntries([...kept, ...Object.entries(values).filter(isTaken)]), calculator.touched),
    );
  }

  /** @param {string} text */
  readFile(text) {
    try {
      const { added, known, unstored, damaged } = addFromFile(text);
      this.say(
        `Added ${counted(added, "setup")}.`,
        known > 0 && ` ${known} you had already.`,
        unstored > 0 && ` ${unstored} could not be stored: this browser’s storage is full or switched off.`,
        damaged > 0 && ` ${damaged} could not be read.`,
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.say(error.message);
    }
  }

  /** After any change to what is saved. @param {Child[]} message */
  say(...message) {
    fill(this.status, message);
    this.calculator.touched = this.panel;
    this.calculator.holdingStill(() => this.onThePage.forEach(({ mine }) => mine.draw()));
  }
}
