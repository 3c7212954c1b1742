// A face and a colour for each seat. faces.css draws them.

import { element } from "./dom.js";
import { botNumber } from "./names.js";

/** @import {Level, State} from "./protocol.js" */

const ANIMALS = 12;
/** @type {Record<Level, number>} */
const FIRST_ROBOT = { easy: 12, medium: 14, expert: 16, master: 18 };

/** Partners share a colour; nobody else does. @param {Pick<State, "rules">} state @param {number} seat */
export const tintOf = ({ rules }, seat) => rules.sides.findIndex((side) => side.includes(seat));

/** @param {string | null} id */
const ownAnimal = (id) => parseInt(id?.slice(0, 4) ?? "", 16) % ANIMALS || 0;

/** Of people whose ids give one animal, the first id keeps it and the others take the next that are free. @param {string[]} ids */
function animalsOf(ids) {
  const owners = ids.filter((id) => !ids.some((other) => other < id && ownAnimal(other) === ownAnimal(id)));
  const animals = new Map(owners.map((id) => [id, ownAnimal(id)]));
  for (const id of ids.filter((other) => !animals.has(other)).sort()) {
    let animal = ownAnimal(id);
    while ([...animals.values()].includes(animal)) animal = (animal + 1) % ANIMALS;
    animals.set(id, animal);
  }
  return animals;
}

/** A robot's for a bot, also while it stands in. @param {Pick<State, "players">} state @param {number} seat */
export function faceNumber({ players }, seat) {
  const { id, bot, joined_after } = players[seat];
  // Nobody knows the level of the bot that a latecomer took over from.
  if (bot || (joined_after && !id)) return FIRST_ROBOT[bot ?? "medium"] + (botNumber(seat) % 2);
  return animalsOf(players.flatMap((player) => player.id ?? [])).get(id ?? "") ?? 0;
}

/** @param {Pick<State, "players" | "rules">} state @param {number} seat */
export const face = (state, seat) =>
  element("span", { class: "face", "data-face": faceNumber(state, seat), "data-tint": tintOf(state, seat) });
