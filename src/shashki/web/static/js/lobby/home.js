/** The home page. */

import "../start/forms.js";
import { thumbnail } from "../board/thumbnail.js";
import { embedded, find } from "../dom.js";
import { showCards } from "./cards.js";

// From the middle of a game, with a king on each side.
const PICTURE = "W:Wa1,c1,g1,d2,f2,h2,a3,e3,f4,Kc5:Bb8,d8,h8,a7,e7,g7,f6,h6,a5,Kh4";

find("#home-picture").append(thumbnail(PICTURE));

const games = embedded("open-games");
if (games.length) showCards(find("#unfinished"), games);

// The Back button may bring back a page from before the game was started.
addEventListener("pageshow", (event) => event.persisted && location.reload());
