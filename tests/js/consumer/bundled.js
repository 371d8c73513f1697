import * as stb from "shutthebox";

import { answers } from "./answers.js";
import figures from "./figures.js";

document.querySelector("output").textContent = answers(stb, figures);
