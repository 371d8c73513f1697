import * as stb from "shutthebox";

import { answers } from "./answers.js";
import figures from "./figures.js";

console.log(answers(stb, figures));
