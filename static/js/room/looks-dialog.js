// The dialog in which I choose my face and the felt's colour.

import { offerFaces } from "../site/face-choice.js";
import { find } from "../lib/dom.js";
import { lazy, loadStyles } from "./lazy.js";

/** @import {Room} from "./room.js" */

/** @param {Room} room */
export async function fillLooks({ me }) {
  await lazy(loadStyles("accounts/looks"));
  // At a table, someone who has not chosen may have been given another animal than their usual one.
  if (me && !me.bot) offerFaces(me.face);
  else if (!find("#faces").children.length) offerFaces(Number(find("#looks").dataset.myFace));
}
