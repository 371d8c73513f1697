// All tests of the web example, in one process, so that they share one build and one browser.

import "./coach.js";
import "./controls.js";
import "./full-storage.js";
import "./games.js";
import "./phones.js";
import "./records.js";
import "./settings.js";
import "./sheet.js";
import "./slips.js";
import "./storage.js";
