// Groups of parameters that are covered at a higher strength.

import { element } from "../web/dom.js";
import { checkboxes, checkedIn, field, Unfinished } from "./controls.js";
import { description } from "./model.js";
import { sentencesIn } from "./sentences.js";

const USUAL_STRENGTH = 3;

function words({ parameters, strength }) {
  const names = parameters.flatMap((name, at) => [at ? ", " : "", element("span", { class: "name" }, name)]);
  return [`Cover every combination of ${strength} among `, ...names];
}

function inset(item) {
  const chosen = item?.parameters ?? [];
  const names = description.parameters.filter(({ is_abstract: isAbstract }) => !isAbstract).map(({ name }) => name);
  const members = checkboxes("Parameters", [...new Set([...names, ...chosen])], chosen);
  const strength = field("Strength of the group", item?.strength ?? USUAL_STRENGTH, { type: "number", min: 1 });
  function read(key) {
    if (!Number.isInteger(strength.valueAsNumber))
      throw new Unfinished("Give the strength as a whole number.", strength);
    return { do: "SetGroup", key, parameters: checkedIn(members), strength: strength.valueAsNumber };
  }
  return {
    fields: [element("label", { class: "line" }, "Cover every combination of", strength, "among:"), members],
    read,
  };
}

export const groups = sentencesIn(document.getElementById("form-groups"), document.getElementById("add-group"), {
  noun: "group",
  words,
  removes: ({ key }) => ({ do: "RemoveGroup", key }),
  inset,
});
