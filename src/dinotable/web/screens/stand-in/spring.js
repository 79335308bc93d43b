/** The stand-in's spring. It is the family's house rule, so a change here counts everywhere. */

import { iconButton, wordButton } from "../../kit/controls.js";
import { openDialog } from "../../kit/dialog.js";
import { changeHouseRules } from "../../kit/house-rules.js";
import { say } from "../../kit/texts.js";
import { optionControl } from "../../table/options.js";
/** @import { DizzyLaunch, OptionOnOffer } from "../../platform/contract.js" */
/** @import { Chosen } from "../../table/options.js" */

export class Spring {
  /** @type {OptionOnOffer} */
  #option;
  #chosen;

  /** @param {{offered: OptionOnOffer[], chosen: Chosen}} houseRules */
  constructor({ offered, chosen }) {
    [this.#option] = offered.filter(({ name }) => name === "spring");
    this.#chosen = chosen;
  }

  get strength() {
    return /** @type {Required<DizzyLaunch>["spring"]} */ (
      this.#chosen.spring ?? this.#option.default
    );
  }

  /** Shows the spring, and lets one choose another. @returns {HTMLElement} */
  button() {
    const label = say("variant.spring", { value: this.strength });
    const button = iconButton(`spring-${this.strength}`, label, () => this.#choose(button));
    return button;
  }

  /** @param {HTMLElement} button */
  #choose(button) {
    const keep = () => changeHouseRules("dizzy", { spring: this.strength });
    const dialog = openDialog(
      "key",
      say("stand_in.spring"),
      optionControl(this.#option, this.#chosen, keep),
      wordButton("yes", say("stand_in.done"), () => dialog.close(), { class: "main" }),
    );
    dialog.addEventListener("close", () => {
      const renewed = this.button();
      button.replaceWith(renewed);
      renewed.focus();
    });
  }
}
