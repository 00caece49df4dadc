// What the page remembers: for this tab, or for all of them. If the browser refuses, it does without.

class Store {
  /** @type {Map<string, string>} */
  #unsaved = new Map();
  #name;

  /** @param {"localStorage" | "sessionStorage"} name */
  constructor(name) {
    this.#name = name;
  }

  get isBlocked() {
    return this.#unsaved.size > 0;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    try {
      return JSON.parse(this.#unsaved.get(key) ?? window[this.#name].getItem(`minewire.${key}`) ?? "");
    } catch {
      return undefined;
    }
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const text = JSON.stringify(value);
    try {
      window[this.#name].setItem(`minewire.${key}`, text);
      this.#unsaved.delete(key);
    } catch {
      this.#unsaved.set(key, text);
    }
  }

  /** @param {string} key */
  remove(key) {
    this.#unsaved.delete(key);
    if (this.#savedKeys().includes(key)) window[this.#name].removeItem(`minewire.${key}`);
  }

  /** @returns {string[]} */
  keys() {
    return [...new Set([...this.#savedKeys(), ...this.#unsaved.keys()])];
  }

  /** @returns {string[]} */
  #savedKeys() {
    try {
      return Object.keys(window[this.#name]).flatMap((key) => key.match(/(?<=^minewire\.).*/s) ?? []);
    } catch {
      return [];
    }
  }
}

export const thisTab = new Store("sessionStorage");
export const allTabs = new Store("localStorage");
