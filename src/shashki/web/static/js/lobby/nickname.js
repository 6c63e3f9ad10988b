/** The name that a guest chooses for friends to see. */

import { api, asProblem, becomeGuest } from "../api.js";
import { find, findAll } from "../dom.js";
import { _ } from "../i18n.js";
import { showNotice } from "../notice.js";
import { explain } from "../words.js";

/** @param {HTMLInputElement} input */
export async function saveNickname(input) {
  await becomeGuest();
  const guest = await api("POST", "/guests/me/nickname", { nickname: input.value.trim() || null });
  input.value = input.defaultValue = guest.nickname ?? "";
}

export function editNickname() {
  for (const form of findAll("form[data-nickname]")) {
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      const answer = find("[role=status]", form);
      try {
        await saveNickname(find("input", form));
        showNotice(answer, { text: _("Saved.") });
      } catch (error) {
        showNotice(answer, explain(asProblem(error)));
      }
    });
  }
}
