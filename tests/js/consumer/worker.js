import { answers } from "./answers.js";
import figures from "./figures.js";
import * as stb from "./node_modules/shutthebox/dist/esm/index.js";

postMessage(answers(stb, figures));
